#include "zoetrope/scene/shadow_map.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace zoetrope::scene {
namespace {

struct Sphere {
  glm::vec3 centre;
  float radius;
};

/// Holds what a view sees between two depths. Its radius depends on the lens alone, so turning keeps it.
Sphere sphere_round(const View& view, float from, float to) {
  const glm::mat4& lens = view.clip_from_view;
  const glm::vec2 half(1 / lens[0][0], 1 / lens[1][1]);
  const auto corner_at = [&](float depth) { return glm::length(half) * (view.orthographic() ? 1 : depth); };
  const auto middle_at = [&](float depth) {
    return glm::vec3(half * (view.orthographic() ? -glm::vec2(lens[3]) : glm::vec2(lens[2]) * depth), -depth);
  };
  const float widening = corner_at(to) * corner_at(to) - corner_at(from) * corner_at(from);
  const float depth = std::min((from + to + widening / (to - from)) / 2, to);
  const glm::mat4 world_from_view = glm::inverse(view.view_from_world);
  return {world_from_view * glm::vec4(middle_at(depth), 1), std::hypot(to - depth, corner_at(to))};
}

}  // namespace

ShadowMap::ShadowMap(gl::Device& device, const ShadowOptions& options)
    : device_(device),
      most_in_use_(std::clamp(options.cascades, 1, most_cascades)),
      side_px_(std::min(options.side_px, device.limits().texture_side / std::min(most_in_use_, 2))),
      depths_(device, {.width = side_px_ * std::min(most_in_use_, 2),
                       .height = side_px_ * (most_in_use_ > 2 ? 2 : 1),
                       .format = gl::Format::depth24}) {
  const gl::Pass no_shadows(device, {.target = &depths_, .clear_depth = true});
}

void ShadowMap::cover_view(const Frame& frame) {
  float span_m = std::max(to_m - from_m, 1e-3F);
  const Sphere all = sphere_round(frame.view, from_m, from_m + span_m);
  cover_sphere(frame, all.centre, all.radius);
  for (int index = 1; index < most_in_use_; ++index) {
    span_m /= 4;
    const Sphere part = sphere_round(frame.view, from_m, from_m + span_m);
    cascades_[index] = snapped(part.centre, part.radius);
  }
  in_use_ = most_in_use_;
  covers_view_ = true;
}

void ShadowMap::cover_sphere(const Frame& frame, glm::vec3 centre, float radius) {
  constexpr float casters_radii = 5;  // How far toward the sun a caster may be.
  const glm::vec3 toward_sun = frame.environment.lighting.toward_sun;
  const glm::vec3 up = std::abs(toward_sun.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
  sun_from_world_ = glm::lookAt(glm::vec3(0), -toward_sun, up);
  sun_from_world_[3].z = -glm::dot(centre, toward_sun) - casters_radii * radius;
  depth_m_ = (casters_radii + 1.5F) * radius;
  origin_m_ = frame.origin_m;
  cascades_[0] = snapped(centre, radius);
  in_use_ = 1;
  covers_view_ = false;
}

ShadowMap::Cascade ShadowMap::snapped(glm::vec3 centre, float radius) const {
  const glm::dmat3 turn(sun_from_world_);
  const glm::dvec2 origin = turn * glm::dvec3(origin_m_.x, 0, origin_m_.y);
  const double texel_m = 2.0 * radius / side_px_;
  const glm::dvec2 texels = (origin + glm::dvec2(turn * glm::dvec3(centre))) / texel_m;
  return {glm::round(texels) * texel_m - origin, radius};
}

io::Rect ShadowMap::area_of(int index) const {
  return {index % 2 * side_px_, index / 2 * side_px_, side_px_, side_px_};
}

Frame ShadowMap::pass_of(const Frame& frame, int index) const {
  const auto [centre, radius] = cascades_[index];
  Frame pass = frame;
  pass.view = make_view(glm::translate(glm::mat4(1), glm::vec3(-centre, 0)) * sun_from_world_,
                        glm::ortho(-radius, radius, -radius, radius, 0.0F, depth_m_),
                        glm::vec2(static_cast<float>(side_px_)));
  pass.shadows = nullptr;
  pass.pass = Pass::shadow;
  pass.camera = &frame.view;
  pass.for_camera_alone = covers_view_;
  return pass;
}

bool ShadowMap::reaches(glm::vec3 centre, float radius, glm::dvec2 origin_m) const {
  const glm::vec2 step = origin_m - origin_m_;
  const glm::vec2 at = sun_from_world_ * glm::vec4(centre + glm::vec3(step.x, 0, step.y), 1);
  const glm::vec2 away = glm::abs(at - cascades_[0].centre);
  return in_use_ > 0 && std::max(away.x, away.y) < cascades_[0].radius + radius;
}

void ShadowMap::set_uniforms(const gl::Program& program, glm::dvec2 origin_m) const {
  constexpr glm::vec4 nowhere{1e9F, 1e9F, 1, 0};
  std::array<glm::vec4, most_cascades> cascades{nowhere, nowhere, nowhere};
  for (int index = 0; index < in_use_; ++index) {
    const auto [centre, radius] = cascades_[index];
    cascades[index] = {centre, 1 / radius, 2 * radius / static_cast<float>(side_px_)};
  }
  const glm::vec2 step = origin_m - origin_m_;
  const glm::vec2 texel = 1.0F / glm::vec2(depths_.width(), depths_.height());
  program.set("u_shadow", depths_.texture());
  program.set("u_shadow_from_world", glm::scale(glm::mat4(1), {1, 1, -1 / depth_m_}) *
                                         glm::translate(sun_from_world_, {step.x, 0, step.y}));
  program.set("u_cascades", cascades);
  program.set("u_shadow_sizes", glm::vec4(texel, texel * static_cast<float>(side_px_)));
  program.set("u_shadow_depth_per_m", 1 / depth_m_);
}

}  // namespace zoetrope::scene
