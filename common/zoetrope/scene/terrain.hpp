// Ground on the GPU. Grass reads it to find its roots; a game that draws its own ground need never draw this.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/scene/frame.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::scene {

/// How terrain is painted. The default is a mown field; grass::turf_under gives what suits its blades.
struct Turf {
  glm::vec3 lush{0.05F, 0.18F, 0.035F};  ///< Linear, like the next.
  glm::vec3 dry{0.26F, 0.31F, 0.07F};

  /// How far blades shade the ground, from 0 to 1, and where they stand in the view's space.
  float cover = 0;
  glm::vec3 centre{};
  float reach_m = 1;
  float ground_color = 0;  ///< As grass::Plants::ground_color.
};

/// Holds GL objects and a Ground: after a lost context, make another.
class Terrain {
 public:
  explicit Terrain(gl::Device& device, const Ground& ground = {});
  ~Terrain();

  /// Uploads only the maps that differ, so it may be called on every frame.
  void set_ground(const Ground& ground);
  const Ground& ground() const { return ground_; }

  float height_at(glm::dvec2 point_m) const { return ground_.height_at(point_m); }
  glm::vec3 normal_at(glm::dvec2 point_m) const { return ground_.normal_at(point_m); }

  /// It fades into the haze by this distance, and from half of it hills sink to the horizon. Keep the far
  /// plane a third beyond it.
  float range_m = 660;

  /// Give the shadow pass the same turf as the colour pass, since the blades' reach also sets the LOD.
  void draw(const Frame& frame, const Turf& turf = {});

  /// Sets the uniforms of shaders/scene/ground.glsl and turf.glsl.
  void set_uniforms(const gl::Program& program, const Frame& frame, const Turf& turf) const;

 private:
  struct Patches;

  gl::Device& device_;
  Ground ground_;
  gl::Texture heights_;
  gl::Texture densities_;
  gl::Texture colors_;
  std::unique_ptr<Patches> patches_;  ///< Made when first drawn.
};

}  // namespace zoetrope::scene
