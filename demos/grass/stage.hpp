// Draws the meadow, as a game would: shadows, then blades, the ground under them, and the sky.
#pragma once

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/scene/shadow_map.hpp"
#include "zoetrope/scene/sky.hpp"

#include "terrain_mesh.hpp"

namespace zoetrope::grass {

struct Subject {
  const scene::Ground& ground;
  const Settings& settings;
  BladeOptions options;
  bool grass = true;
  bool shadows = false;
};

class Stage {
 public:
  /// A `mesh` is drawn in place of the terrain. It may be null.
  Stage(gl::Device& device, const TerrainMesh* mesh);

  Drawn draw(scene::Frame frame, const Subject& subject);

 private:
  void draw_ground(const scene::Frame& frame, const scene::Turf& turf);

  gl::Device& device_;
  std::optional<vat::Landscape> landscape_;
  std::optional<scene::Terrain> hills_;  ///< Without a landscape.
  scene::Terrain& terrain_;
  Blades blades_;
  scene::Sky sky_;
  std::optional<scene::ShadowMap> shadows_;
};

}  // namespace zoetrope::grass
