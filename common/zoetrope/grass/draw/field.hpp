// What all of the meadow's programs read: the land, the wind, the trail and the light.
#pragma once

#include "zoetrope/gl/texture.hpp"
#include "zoetrope/grass/meadow.hpp"

namespace zoetrope::grass {

class FieldTextures;

/// One frame's meadow, ready to draw.
struct Field {
  const Settings& settings;
  const Land& land;
  const Frame& frame;
  const FieldTextures& textures;

  /// Sets the uniforms of shaders/grass/field.glsl and of all that it includes.
  void set_uniforms(const gl::Program& program) const;
};

class FieldTextures {
 public:
  explicit FieldTextures(gl::Device& device);

  /// Uploads what has changed.
  Field prepare(const Settings& settings, const Land& land, const Frame& frame);

 private:
  friend struct Field;

  gl::Device& device_;
  unsigned land_revision_ = 0;
  gl::Texture heights_;
  gl::Texture densities_;
  gl::Texture pushes_;
  PushMap push_map_;
  bool pushed_ = false;
};

}  // namespace zoetrope::grass
