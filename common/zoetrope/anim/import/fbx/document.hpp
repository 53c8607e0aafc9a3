// An FBX file's objects, their properties, and the connections between them.
#pragma once

#include <unordered_map>

#include <glm/mat3x3.hpp>

#include "zoetrope/anim/import/fbx/tree.hpp"

namespace zoetrope::anim::fbx {

struct Object;

/// An entry of `Properties70`. Its values follow its name, two types and flags.
class Property {
 public:
  explicit Property(Record record = {}) : record_(record) {}

  bool exists() const { return record_.exists(); }
  double number_or(double fallback) const { return record_.number_or(fallback, first); }
  std::int64_t integer_or(std::int64_t fallback) const { return record_.integer_or(fallback, first); }
  std::string_view text() const { return record_.text(first); }

  /// A single number stands for all three.
  glm::dvec3 vector_or(glm::dvec3 fallback) const;

 private:
  static constexpr std::size_t first = 4;
  Record record_;
};

/// Among the properties of an object or of the settings, without its template's.
Property own_property(Record owner, std::string_view name);

struct Connection {
  const Object* object;
  std::string_view property;  ///< Of the connection's destination; empty if that is the object as a whole.
};

struct Object {
  using Template = std::unordered_map<std::string_view, Record>;

  Record record;
  std::string_view kind;     ///< "Model", "Geometry", "Deformer" and so on.
  std::string_view subtype;  ///< "LimbNode", "Mesh", "Skin" and so on.
  const Template* defaults = nullptr;
  std::vector<Connection> sources;       ///< What is connected to it, in the file's order.
  std::vector<Connection> destinations;  ///< What it is connected to.

  /// Its own, or else its template's.
  Property property(std::string_view name) const;

  /// Those of this kind, and of this subtype if one is given, that are connected to it as a whole.
  std::vector<const Object*> children(std::string_view of_kind, std::string_view of_subtype = {}) const;

  /// The first of those, or null.
  const Object* child(std::string_view of_kind, std::string_view of_subtype = {}) const;
};

class Document {
 public:
  /// `file` must outlive it. Throws io::Error.
  Document(io::ByteView file, std::string path);

  const Tree& tree() const { return tree_; }
  const std::string& path() const { return tree_.path(); }

  /// In the file's order.
  std::span<const Object> objects() const { return std::span(objects_).subspan(1); }
  const Object& scene() const { return objects_[0]; }

  std::string name_of(const Object& object) const;

  double seconds(std::int64_t ticks) const { return static_cast<double>(ticks) / ticks_per_s_; }
  double frame_s() const { return frame_s_; }

  double metres_in_unit() const { return metres_in_unit_; }

  /// From the file's units and axes to metres, with y up and z to the front.
  glm::dmat3 to_metres() const;

 private:
  void read_objects();

  Tree tree_;
  std::unordered_map<std::string_view, Object::Template> templates_;
  std::vector<Object> objects_;
  double ticks_per_s_;
  double frame_s_;
  double metres_in_unit_;
};

}  // namespace zoetrope::anim::fbx
