// A material's textures: where they lie on the mesh, and finding their images.
#pragma once

#include <map>

#include "zoetrope/anim/import/fbx/document.hpp"
#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim::fbx {

/// The names of a mesh's UV sets.
using UvSets = std::vector<std::string_view>;

struct Placement {
  std::size_t uv_set = 0;
  glm::mat3 transform{1, 0, 0, 0, -1, 0, 0, 1, 1};  ///< From the file's UVs to ours, whose v runs down.

  bool operator==(const Placement&) const = default;
};

/// A texture that names no set of these takes the first.
Placement placement_of(const Object& texture, const UvSets& uv_sets);

class Textures {
 public:
  Textures(const Document& document, const io::FileSource& files, io::Warnings& warnings);

  /// Its index among images(), or -1 with a warning: a model is worth seeing without its texture.
  int image_of(const Object& texture);

  /// The image `color`, or white if that is -1, with the image `opacity` as its alpha. `to_opacity` leads
  /// from the one's UVs to the other's.
  int with_opacity(int color, int opacity, const glm::mat3& to_opacity);

  /// Moves the images that its parts use into the model.
  void give_to(Model& model) &&;

  /// Whether it is mostly see-through where it shows, as a veil is and hair is not.
  bool is_translucent(int image) const;

 private:
  io::Bytes embedded(Record content) const;

  const Document& document_;
  const io::FileSource& files_;
  io::Warnings& warnings_;
  Model holder_;                                 ///< Of the images.
  std::map<std::string_view, Record> contents_;  ///< Of embedded files, by name.
  std::map<std::string_view, int> by_name_;
  std::map<std::pair<int, int>, int> with_opacity_;  ///< Where the two share their UVs.
};

}  // namespace zoetrope::anim::fbx
