// A glTF mesh to grow grass on.
#pragma once

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/vat/landscape.hpp"

namespace zoetrope::grass {

class TerrainMesh {
 public:
  /// Throws io::Error. `size_m` is as for resize().
  TerrainMesh(const io::FileSource& files, const std::string& path, float size_m, io::Warnings& warnings);

  /// Scales it so that its longer side is `size_m`. With 0 its units are metres, unless it is too small to
  /// walk on.
  void resize(float size_m);

  const vat::Land& land() const { return *land_; }
  const anim::Model& model() const { return *model_; }
  /// At its present size, and without its .glb.
  const TerrainFile& file() const { return file_; }
  float size_m() const { return file_.size_m; }

 private:
  std::shared_ptr<const anim::Model> model_;
  std::vector<anim::Vertex> vertices_;
  std::optional<vat::Land> land_;
  TerrainFile file_;
};

}  // namespace zoetrope::grass
