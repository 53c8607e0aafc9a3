#include "zoetrope/scene/frame.hpp"

#include <cmath>
#include <numbers>

#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/scene/noise.hpp"
#include "zoetrope/scene/shadow_map.hpp"

namespace zoetrope::scene {

namespace {

/// The std140 block of shaders/scene/block.glsl.
struct FrameBlock {
  glm::mat4 clip_from_world;
  glm::vec3 eye;
  float orthographic;
  glm::vec3 forward;
  float haze_density;
  glm::vec3 toward_sun;
  float exposure;
  glm::vec3 sun;
  float linear_output;
  glm::vec3 from_above;
  float cloud_cover;
  glm::vec3 from_below;
  float cloud_darkness;
  glm::vec3 zenith;
  float wind;
  glm::vec3 horizon;
  float sway_phase;
  glm::vec4 cloud_place;
  glm::vec4 gust_axes;
  glm::vec2 gust_origin;
  glm::vec2 wind_direction;
};
static_assert(sizeof(FrameBlock) == 15 * sizeof(glm::vec4));

FrameBlock block_of(const Frame& frame) {
  constexpr double cloud_speed_m_s = 4;
  constexpr double gust_speed_m_s = 4.5;
  constexpr glm::dvec2 gust_size_m{4.5, 11};
  constexpr double sway_rad_s = 2.6;
  const Environment& environment = frame.environment;
  const Lighting& light = environment.lighting;
  const Wind& wind = environment.wind;

  const glm::dvec2 under_clouds_m =
      frame.origin_m - cloud_speed_m_s * wind.shift.cloud_travel_s(wind.heading_deg, frame.time_s);
  // Gusts are noise in the wind's own axes, long across it so that they come as fronts.
  const glm::dvec2 along = along_heading(wind.heading_deg);
  const glm::dvec2 in_gusts_m = wind.shift.in_wind_axes(wind.heading_deg, frame.origin_m) -
                                glm::dvec2(gust_speed_m_s * frame.time_s, 0);
  return {.clip_from_world = frame.view.clip_from_world,
          .eye = frame.view.eye,
          .orthographic = frame.view.orthographic() ? 1.0F : 0.0F,
          .forward = frame.view.forward(),
          .haze_density = 1 / light.haze_distance,
          .toward_sun = light.toward_sun,
          .exposure = environment.exposure,
          .sun = light.sun,
          .linear_output = environment.output == ColorSpace::linear ? 1.0F : 0.0F,
          .from_above = light.from_above,
          .cloud_cover = environment.clouds.cover,
          .from_below = light.from_below,
          .cloud_darkness = environment.clouds.darkness,
          .zenith = light.zenith,
          .wind = wind.strength,
          .horizon = light.horizon,
          .sway_phase = static_cast<float>(std::fmod(sway_rad_s * frame.time_s, 2 * std::numbers::pi)),
          .cloud_place = {noise_place(under_clouds_m, environment.clouds.size_m), 0},
          .gust_axes = {along / gust_size_m.x, glm::dvec2(-along.y, along.x) / gust_size_m.y},
          .gust_origin = noise_place(in_gusts_m / gust_size_m, 1),
          .wind_direction = along};
}

}  // namespace

Frame Frame::about(glm::dvec2 other_origin_m) const {
  Frame moved = *this;
  if (other_origin_m == origin_m) return moved;
  const glm::vec2 step = other_origin_m - origin_m;
  moved.origin_m = other_origin_m;
  moved.view =
      make_view(glm::translate(view.view_from_world, {step.x, 0, step.y}), view.clip_from_view, view.size_px);
  moved.camera = nullptr;
  return moved;
}

void Frame::set_uniforms(const gl::Program& program) const {
  const FrameBlock block = block_of(*this);
  program.keep_block("SceneFrame", io::bytes_of(std::span(&block, 1)));
  if (shadows != nullptr && pass == Pass::color) shadows->set_uniforms(program, origin_m);
}

}  // namespace zoetrope::scene
