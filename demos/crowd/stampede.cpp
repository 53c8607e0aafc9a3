#include "stampede.hpp"

#include <algorithm>
#include <numeric>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::crowd {
namespace {

constexpr double stride_period_s = 1;
constexpr float run_m_s = 3.5F;  ///< The speed at which the run's paws do not slide.

// A pack is one cell: four abreast and four deep, each with a slot of its own to drift about in.
constexpr std::size_t abreast = 4;
constexpr glm::vec2 slot_m{1.7F, 4.6F};
constexpr float lane_m = abreast * slot_m.x;
constexpr float pack_m = vat::cell_size * slot_m.y / abreast;
constexpr float empty_lane_m = 2.4F;
constexpr float winding = 0.13F;  ///< Of the radius.

float swing(double cycles) { return static_cast<float>(std::sin(cycles * tau)); }

std::size_t step_coprime_to(std::size_t places) {
  std::size_t step = places * 5 / 8 + 1;
  while (std::gcd(step, places) != 1) ++step;
  return step;
}

}  // namespace

Stampede::Stampede(const vat::Bake& bake, std::size_t count, unsigned seed, scene::Ground ground)
    : Director(count, stride_period_s),
      bake_(bake),
      seed_(seed),
      ground_(std::move(ground)),
      run_clip_(static_cast<int>(anim::find_named(bake.clips, "run", "clip", bake.name))),
      lanes_(static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count)) / 8))),
      packs_in_lane_((count + lanes_ * vat::cell_size - 1) / (lanes_ * vat::cell_size)),
      pack_step_(step_coprime_to(packs_in_lane_)),
      radius_m_(static_cast<float>(static_cast<double>(packs_in_lane_) * pack_m / tau) +
                static_cast<float>(lanes_) * lane_m / 2),
      packs_((count + vat::cell_size - 1) / vat::cell_size) {
  std::iota(packs_.begin(), packs_.end(), 0);
  std::stable_sort(packs_.begin(), packs_.begin() + static_cast<std::ptrdiff_t>(count / vat::cell_size),
                   [this](std::size_t a, std::size_t b) { return a % lanes_ < b % lanes_; });
}

anim::Box Stampede::bounds() const {
  const float reach = (1 + winding) * radius_m_ + static_cast<float>(lanes_ + 1) * lane_m / 2;
  return {{-reach, 0, -reach}, {reach, bake_.bounds().max.y, reach}};
}

glm::vec3 Stampede::on_ring(double laps, float outward_m) const {
  const float radius = radius_m_ * (1 + winding * swing(3 * laps + 0.5)) + outward_m;
  return {radius * swing(laps + 0.25), 0, radius * swing(laps)};
}

scene::Orbit Stampede::ringside() const {
  constexpr float distance_m = 12;
  constexpr double laps = 0.8;  // Where the usual count of tigers comes down a hill.
  constexpr float aside_rad = 0.42F;
  const glm::vec3 eye = on_ring(laps, 0);
  const glm::vec3 downstream = on_ring(laps + 1e-3, 0) - eye;
  scene::Orbit orbit{.distance = distance_m,
                     .yaw_rad = std::atan2(downstream.x, downstream.z) + aside_rad,
                     .pitch_rad = 0.16F};
  orbit.target = (eye - orbit.eye()) * glm::vec3(1, 0, 1) + glm::vec3(0, 1.5F, 0);
  return orbit;
}

vat::Character Stampede::instance(std::size_t place, long long /*period*/, double since_s) const {
  const std::size_t pack = packs_[place / vat::cell_size];
  const std::size_t index = pack * vat::cell_size + place % vat::cell_size;

  // Lanes alternate on the two sides of the empty one. Each has its own pace, so that none runs into another.
  const std::size_t lane = pack % lanes_;
  const std::size_t from_middle = lane / 2;
  const float side = lane % 2 == 0 ? -1 : 1;
  const float lane_edge_m = empty_lane_m / 2 + static_cast<float>(from_middle) * lane_m;
  const double lap_m = tau * (radius_m_ + side * (lane_edge_m + lane_m / 2));
  io::Random of_lane(seed_, lane);
  const float pace = of_lane.uniform(1.15F, 1.4F);
  const double pack_laps =
      static_cast<double>(pack / lanes_ * pack_step_ % packs_in_lane_) / static_cast<double>(packs_in_lane_);

  io::Random own(seed_, pack, index);
  const glm::vec2 slot(index % abreast, index % vat::cell_size / abreast);
  const glm::vec2 phase{own.uniform(), own.uniform()};
  const float file_lag = io::Random(seed_ + 1, lane, index % abreast).uniform();
  const auto path = [&](double time_s) {
    const glm::vec2 drift(0.5F + 0.27F * swing(0.09 * time_s + phase.x),
                          0.3F * swing(0.05 * time_s + phase.y) + file_lag);
    const glm::vec2 at_m = (slot + drift) * slot_m;
    return on_ring(pack_laps + (time_s * run_m_s * pace + at_m.y) / lap_m, side * (lane_edge_m + at_m.x));
  };
  const auto facing = [&](double time_s) {
    const glm::vec3 here = path(time_s);
    const glm::vec3 up = ground_.normal_at({here.x, here.z});
    const glm::vec3 left = glm::normalize(glm::cross(up, path(time_s + 0.1) - here));
    return glm::quat_cast(glm::mat3(left, up, glm::cross(left, up)));
  };

  vat::Character tiger{.since_s = since_s,
                       .move_s = stride_period_s,
                       .from = path(since_s),
                       .to = path(since_s + stride_period_s),
                       .facing_from = facing(since_s),
                       .facing_to = facing(since_s + stride_period_s),
                       .scale = own.uniform(0.85F, 1.1F)};
  tiger.via = 2.0F * path(since_s + stride_period_s / 2) - (tiger.from + tiger.to) / 2.0F;
  tiger.tint = glm::vec3{1, own.uniform(0.85F, 1.2F), own.uniform(0.8F, 1.2F)};
  tiger.tint *= own.uniform(0.8F, 1.1F);
  const float speed = pace / tiger.scale;
  tiger.playing = {
      run_clip_, anim::time_in_clip(since_s * speed + own.uniform(), bake_.clips[run_clip_].duration_s, true),
      speed};
  return tiger;
}

}  // namespace zoetrope::crowd
