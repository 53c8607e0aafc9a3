// What all of the meadow's programs read: the land, the wind, the trail and the light.
#pragma once

#include <map>

#include "zoetrope/gl/texture.hpp"
#include "zoetrope/grass/meadow.hpp"

namespace zoetrope::grass {

enum class Shader { classic, blades, blossoms, plumes, covered_ground, open_ground, mountains, sky, sun };

class FieldResources;

/// One frame's meadow, ready to draw.
struct Field {
  const Settings& settings;
  const Land& land;
  const Frame& frame;
  FieldResources& resources;

  /// Built on first use, and given set_uniforms().
  const gl::Program& program(Shader shader) const;

  /// Sets the uniforms of shaders/grass/canopy.glsl and plant.glsl, and of all that they include.
  void set_uniforms(const gl::Program& program) const;

  /// How far from the eye there are blades in every direction.
  float reach_m() const;
};

class FieldResources {
 public:
  explicit FieldResources(gl::Device& device);

  /// Uploads what has changed.
  Field prepare(const Settings& settings, const Land& land, const Frame& frame);

 private:
  friend struct Field;

  /// What a frame does not use is compiled out, since a software renderer pays for a branch not taken.
  static constexpr std::array feature_defines{"DENSITY_MAP", "SHADOW", "OVERLAY", "TRAIL", "MOWN"};
  using Features = std::array<bool, feature_defines.size()>;

  void set_land(const gl::Program& program, const Field& field) const;

  gl::Device& device_;
  std::map<std::pair<Shader, Features>, gl::Program> programs_;
  unsigned land_revision_ = 0;
  gl::Texture heights_;
  gl::Texture densities_;
  gl::Texture pushes_;
  PushMap push_map_;
  bool pushed_ = false;
};

}  // namespace zoetrope::grass
