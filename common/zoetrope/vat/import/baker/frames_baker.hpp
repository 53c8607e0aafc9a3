// Bakes a simulation whose topology changes: a mesh for each frame, quantised and indexed, a frame at a time.
#pragma once

#include "zoetrope/anim/import/simulation/frames.hpp"
#include "zoetrope/anim/import/simulation/materials.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

class FramesBaker final : public io::TaskOf<Bake> {
 public:
  /// Positions always have 16 bits, so `tolerance` only decides whether it warns. 0 means a thousandth of the
  /// diagonal of all frames.
  FramesBaker(anim::Frames frames, float tolerance);

  bool step() override;
  float progress() const override;

 private:
  struct Corner;

  MeshFrame bake_frame(anim::PolygonMesh mesh);
  std::vector<Corner> quantise(const anim::PolygonMesh& mesh, bool flat, MeshFrame& frame);
  void warn_of_odd_frame();
  Bake take() override;

  anim::Frames frames_;
  anim::MaterialLibrary library_;
  Bake bake_;
  std::map<std::string, std::uint32_t> materials_;
  std::vector<std::pair<std::size_t, std::size_t>> sizes_;  ///< Each frame's points and corners.
  std::uint64_t bytes_ = 0;
};

}  // namespace zoetrope::vat
