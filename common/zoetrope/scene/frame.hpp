// What every 3D renderer is asked to draw: a view of an environment at a time.
#pragma once

#include "zoetrope/scene/environment.hpp"

namespace zoetrope::scene {

class ShadowMap;

/// In `depth` and `shadow`, renderers write depth and leave colour as it is. Only casters draw in `shadow`.
enum class Pass { color, depth, shadow };

struct Frame {
  /// In metres. In a large world, keep its eye near the origin and travel by `origin_m`.
  View view;
  Environment environment;
  double time_s = 0;

  /// The floating origin: the world's x and z at the origin of the view's space.
  glm::dvec2 origin_m{};

  const ShadowMap* shadows = nullptr;
  Pass pass = Pass::color;

  /// In a shadow pass, the view that the shadows are for.
  const View* camera = nullptr;

  /// The same picture, with another floating origin.
  Frame about(glm::dvec2 other_origin_m) const;

  /// Sets the uniforms of shaders/scene/frame.glsl, for a shader of your own. Define SHADOW in it to receive
  /// shadows, and then call this before each draw, since all programs share the texture units.
  void set_uniforms(const gl::Program& program) const;
};

}  // namespace zoetrope::scene
