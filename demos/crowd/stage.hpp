// Draws a Landscape round a crowd: shadows, scenery, grass, terrain and sky.
#pragma once

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/scene/shadow_map.hpp"
#include "zoetrope/scene/sky.hpp"
#include "zoetrope/vat/baselines/skinned_renderer.hpp"

#include "landscapes.hpp"

namespace zoetrope::crowd {

/// What is on the stage in one frame.
struct Subject {
  const Landscape& landscape;
  std::span<const vat::Character> characters;
  std::function<void(const scene::Frame&)> draw_characters;
  scene::Orbit orbit;  ///< In metres, like the next.
  anim::Box bounds;
  float character_radius_m = 0;
  float load = 1;  ///< As in app::Frame.
  unsigned seed = 0;
};

class Stage {
 public:
  /// `scenery` may be null; otherwise it must outlive this.
  Stage(gl::Device& device, const anim::Model* scenery);

  /// How far the ground is drawn; the far plane must be a third beyond.
  static float range_m(const scene::Orbit& orbit, const anim::Box& bounds);

  void draw(scene::Frame frame, const Subject& subject);

 private:
  bool draw_shadows(const scene::Frame& frame, const Subject& subject, const scene::Turf& turf);
  void draw_solids(const scene::Frame& frame, const Subject& subject);
  void part_grass(const scene::Frame& frame, const Subject& subject);

  gl::Device& device_;
  scene::Terrain terrain_;
  scene::Sky sky_;
  scene::ShadowMap shadows_;
  grass::Blades blades_;
  grass::Trail trail_;
  std::optional<vat::SkinnedRenderer> scenery_;
};

}  // namespace zoetrope::crowd
