// What the shaders of blades and flowers share: the ground, the LOD distance and the trail.
#pragma once

#include "zoetrope/grass/field.hpp"
#include "zoetrope/grass/push_maps.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::grass {

class PlantUniforms {
 public:
  explicit PlantUniforms(gl::Device& device);

  /// Call once for each frame. It uploads the part of the trail that is in view.
  void begin(const Field& field, const scene::Terrain& terrain);

  /// The program for the field, given set_uniforms().
  const gl::Program& prepare(scene::Variants& programs) const;

  /// Sets the uniforms of shaders/grass/plant.glsl, and those of the terrain.
  void set_uniforms(const gl::Program& program) const;

 private:
  void upload_pushes();

  gl::Device& device_;
  const Field* field_ = nullptr;
  const scene::Terrain* terrain_ = nullptr;
  PushMaps push_maps_;
  std::size_t push_levels_ = 0;  ///< Those of `pushes_` that are up to date and in use.
  gl::Texture pushes_;
  glm::vec2 push_centre_{};
};

}  // namespace zoetrope::grass
