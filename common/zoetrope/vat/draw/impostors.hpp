// Animated impostors for characters a few pixels tall. A fixed number of key poses, shared by all clips, are
// drawn once from all round; a far character is then one point that blends the nearest pictures, lit anew.
#pragma once

#include "zoetrope/vat/bake/key_poses.hpp"
#include "zoetrope/vat/draw/meshes.hpp"

namespace zoetrope::vat {

class Impostors {
 public:
  /// A picture's side. Like the counts of views, it is also in shaders/crowd/impostor.glsl.
  static constexpr int side_px = 16;

  /// False where the device cannot draw points that large.
  static bool suit(const gl::Device& device) { return device.limits().point_size >= 2 * side_px; }

  /// Nothing is drawn or kept on the GPU before it is needed.
  Impostors(gl::Device& device, const GpuBake& model);

  /// For Binning.
  std::vector<ClipExtent> clip_extents() const;

  /// Starts linking all that draw() may need for this kind of frame.
  void link_all(const scene::Frame& frame, Meshes& meshes);

  /// Draws the impostors of the last selection. `paint` shows instead of their colour, by its alpha.
  void draw(const scene::Frame& frame, Binning& binning, Meshes& meshes, glm::vec4 paint);

 private:
  /// One outfit in one pose, from all round.
  struct Block {
    std::size_t outfit;
    Moment pose;
    Sphere sphere;
  };

  int blocks_across() const {
    return blocks_.size() > most_key_poses ? 8 : std::min(static_cast<int>(blocks_.size()), 5);
  }
  std::size_t lod_for(const Block& block) const;
  const gl::Program& link(const scene::Frame& frame, bool blends_views);
  gl::Texture draw_atlas(Meshes& meshes, Surfaces::Variant variant) const;
  void prepare(Meshes& meshes);
  const gl::Program& program_for(const scene::Frame& frame, bool blends_views, glm::vec4 paint);

  gl::Device& device_;
  const GpuBake& model_;
  const KeyPoses& keys_;
  std::vector<Block> blocks_;  ///< Outfit after outfit.
  float largest_radius_ = 0;
  scene::Variants programs_;
  gl::Program copy_level_;

  gl::Texture colors_;
  gl::Texture normals_;
  gl::Texture slices_;
  gl::Buffer characters_;
  gl::Buffer chosen_;
  gl::Mesh all_points_;
  gl::Mesh chosen_points_;
};

}  // namespace zoetrope::vat
