// FBX files made in code, and written as text or as binary.
#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::test::fbx {

using Id = std::int64_t;
using Doubles = std::vector<double>;
using Ints = std::vector<std::int32_t>;

/// An object's name, which the two forms write differently.
struct Name {
  std::string name;
  std::string kind;
};

/// Floats whose bits a text file writes as integers.
struct Words {
  std::vector<float> values;
};

using Value = std::variant<int, Id, double, std::string, Name, io::Bytes, Doubles, Ints, std::vector<Id>,
                           std::vector<float>, Words>;

struct Record {
  std::string name;
  std::vector<Value> values{};
  std::vector<Record> children{};
};
using Records = std::vector<Record>;

Record property(const std::string& name, const std::vector<Value>& values);
Record property(const std::string& name, glm::dvec3 value);

struct Key {
  double time_s = 0;
  float value = 0;
  int flags = 0x4;  ///< Linear.
  std::array<float, 3> data{};
};
inline constexpr int held = 0x2;
inline constexpr int cubic = 0x408;  ///< With the slopes in its data.

/// In metres, at 30 frames a second.
class Scene {
 public:
  Id add(const std::string& kind, const std::string& name, const std::string& subtype,
         Records properties = {}, Records children = {});
  void connect(Id source, Id destination, const std::string& name = "");

  Id node(const std::string& name, Id parent = 0, Records properties = {});

  /// Returns the geometry. The last corner of a polygon is `~point`.
  Id mesh(Id node, const Doubles& points, const Ints& corners, Records more = {});

  /// With its corners at 1 on each axis.
  Id triangle(Id node, Records more = {}) {
    return mesh(node, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 1, ~2}, std::move(more));
  }

  Id skin(Id geometry, Records more = {});
  void cluster(Id skin, Id bone, const Ints& points, const Doubles& weights);

  /// Each returns the layer.
  Id take(const std::string& name, double from_s, double to_s);
  Id layer(Records properties);

  /// A list of keys for each of the property's numbers, which may be empty. `more` goes into each curve.
  void animate(Id layer, Id object, const std::string& name, const std::vector<std::vector<Key>>& curves,
               const Records& more = {});

  io::Bytes text(int version = 7500) const;
  io::Bytes binary(int version = 7500, bool deflate = true) const;

  Records definitions;

 private:
  Records sections(int version) const;

  Records objects_;
  Records connections_;
  Id stack_ = 0;
};

/// Opens the first of the files, with the clips of any other FBX files.
struct Opened {
  explicit Opened(const std::vector<std::pair<std::string, io::Bytes>>& files);
  explicit Opened(const Scene& scene) : Opened({{"a.fbx", scene.binary()}}) {}

  /// A vertex in the first clip.
  glm::vec3 at(float time_s, std::size_t vertex = 0) const;

  bool warned(std::string_view part) const;

  io::Warnings warnings;
  anim::Model model;
};

}  // namespace zoetrope::test::fbx
