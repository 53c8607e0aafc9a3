// One frame's grass: how far it reaches and how it thins, for the camera at hand. No GL.
#pragma once

#include "zoetrope/grass/blades.hpp"

namespace zoetrope::grass {

/// LODs and thinning go by the *LOD distance*: how far away an ordinary lens would show a blade that small. A
/// long lens shortens it, and in an orthographic view it is the same everywhere.
struct Field {
  Field(const scene::Frame& drawn, const scene::Ground& land, const Plants& grown, const BladeOptions& how);

  /// The view that tiles are chosen for.
  const scene::View& camera() const;

  float lod_distance(float from_centre_m) const { return from_centre_m * lod_scale + lod_offset_m; }

  /// The share of blades that stand. shaders/grass/tuned.vert has the same function for each blade.
  float share_at(float lod_distance_m) const;

  bool takes_ground_color() const { return plants.ground_color > 0 && ground.colors; }

  scene::Turf turf() const;

  const scene::Frame& frame;
  const scene::Ground& ground;
  const Plants& plants;
  const BladeOptions& options;

  glm::vec3 centre;  ///< See scene::Ground::lod_centre.
  float above_m;     ///< The centre's height over the ground.
  float reach_m;     ///< How far from the centre there are blades.
  float lod_scale = 1;
  float lod_offset_m = 0;
  float full_density_m;  ///< All blades stand up to this LOD distance.
  float spread = 1;      ///< How many times farther the LOD distances run than from a camera on foot.
};

}  // namespace zoetrope::grass
