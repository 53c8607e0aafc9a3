// Animated impostors for characters a few pixels tall: each clip is drawn once from all round, at several
// moments, and a far character is then one point that shows the nearest picture, lit anew.
#pragma once

#include "zoetrope/vat/draw/gpu_bake.hpp"

namespace zoetrope::vat {

class Impostors {
 public:
  /// An impostor's side. Like the counts of views, it is also in shaders/crowd/impostor.glsl.
  static constexpr int side_px = 32;

  /// False where the device cannot draw points that large, or the clips would take too much memory.
  static bool suit(const gl::Device& device, const Bake& bake);

  /// `characters` holds PackedCharacter. Both must outlive this.
  Impostors(gl::Device& device, GpuBake& model, const gl::Buffer& characters);

  /// Draws a clip's impostors unless that is done.
  void prepare(std::size_t clip);

  /// Call before a series of draw().
  const gl::Program& begin(const scene::Frame& frame);
  void draw(int first_character, int count);

 private:
  gl::Device& device_;
  GpuBake& model_;
  gl::Texture atlas_;  ///< A layer for each clip.
  std::vector<bool> prepared_;
  scene::Variants programs_;
  const gl::Program* program_ = nullptr;
  gl::DrawState state_;
  gl::Mesh points_;
};

}  // namespace zoetrope::vat
