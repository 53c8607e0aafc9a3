// The materials of OBJ files, from their .mtl libraries.
#pragma once

#include <map>

#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// Each frame may bring a library of its own, so a material is taken from the first frame that uses its name.
class MaterialLibrary {
 public:
  /// Both must outlive it.
  MaterialLibrary(const io::FileSource& files, io::Warnings& warnings) : files_(files), warnings_(warnings) {}

  /// It is two-sided, since the format does not say and cloth is. One that is missing is grey, with a
  /// warning.
  const Material& of(const PolygonMesh& mesh, std::size_t group);

  std::vector<io::Image> take_images() { return std::move(holder_.images); }

 private:
  void read_library(const std::string& path);
  int image_of(const std::string& library, std::string_view statement);

  const io::FileSource& files_;
  io::Warnings& warnings_;
  Model holder_;  ///< Of the images.
  std::map<std::string, Material> materials_;
  std::map<std::string, int> images_;
};

}  // namespace zoetrope::anim
