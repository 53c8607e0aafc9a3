// A glTF mesh to grow grass on.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::grass {

class TerrainMesh {
 public:
  /// Throws io::Error. `size_m` is as for resize().
  TerrainMesh(const io::FileSource& files, const std::string& path, float size_m, io::Warnings& warnings);

  /// Scales it so that its longer side is `size_m`. With 0 its units are metres, unless it is too small to
  /// walk on.
  void resize(float size_m);

  const anim::Model& model() const { return model_; }
  /// At its present size, and without its .glb.
  const TerrainFile& file() const { return file_; }
  float unit_m() const { return unit_m_; }
  float size_m() const { return longer_side_ * unit_m_; }

 private:
  anim::Model model_;
  std::vector<glm::vec3> positions_;
  float longer_side_ = 0;
  float unit_m_ = 1;
  TerrainFile file_;
};

}  // namespace zoetrope::grass
