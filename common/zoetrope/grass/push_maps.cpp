#include "zoetrope/grass/push_maps.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include <glm/common.hpp>

namespace zoetrope::grass {
namespace {

constexpr double step_share = 1.0 / 8;

/// Most of a map is untouched, so it is looked at in blocks.
void fade(PushMaps::Level& level, int ticks) {
  if (level.life == 0 || ticks == 0) return;
  level.life = std::max(level.life - ticks, 0);
  level.changed = true;
  const auto by = static_cast<std::uint8_t>(ticks);
  auto* const bytes = reinterpret_cast<std::uint8_t*>(level.image.pixels.data());
  for (std::size_t first = 0; first < 4 * level.image.pixels.size(); first += 32) {
    std::array<std::uint64_t, 4> words;
    std::memcpy(words.data(), bytes + first, sizeof words);
    if ((words[0] | words[1] | words[2] | words[3]) == 0) continue;
    for (std::uint8_t& byte : std::span<std::uint8_t, 32>(bytes + first, 32)) byte -= std::min(byte, by);
  }
}

}  // namespace

void PushMaps::stamp(std::size_t number, const Trail::Mark& mark) {
  constexpr float least_radius = 1.2F;  // In texels. A smaller mark could fall between them.
  Level& level = levels_[number];
  const double per_m = 1 / texel_m(number);
  const glm::vec2 centre = (mark.pusher.position_m - level.corner_m) * per_m - 0.5;
  const auto own_radius = static_cast<float>(mark.pusher.radius_m * per_m);
  const float radius = std::max(own_radius, least_radius);
  const float off_middle = std::max(std::abs(centre.x - side / 2.0F), std::abs(centre.y - side / 2.0F));
  constexpr float left_to_finer = (served_alone - step_share) / 2 * side - 2;
  if (off_middle - radius > side / 2.0F || (number > 0 && off_middle + radius < left_to_finer)) return;

  const auto age = static_cast<int>(std::min(ticks_at(time_s_) - ticks_at(mark.time_s), 255.0));
  const float height = 255 * std::min(mark.pusher.strength, 1.0F) * std::min(0.6F + own_radius / 2, 1.0F);
  const int life = static_cast<int>(height) - age;
  if (life < 1) return;
  if (level.image.pixels.empty()) level.image = {side, side};
  level.life = std::max(level.life, life);
  level.changed = true;

  // The border stays untouched, since the GPU repeats it outward.
  const glm::ivec2 first = glm::ivec2(glm::clamp(centre - radius, 0.0F, side - 1.0F)) + 1;
  const glm::ivec2 last = glm::clamp(centre + radius, 0.0F, side - 2.0F);
  const auto raise = [&](std::uint8_t& channel, float value) {
    channel = static_cast<std::uint8_t>(std::max<int>(channel, static_cast<int>(value) - age));
  };
  const float per_texel = 1 / radius;
  for (int y = first.y; y <= last.y; ++y) {
    const float down = (static_cast<float>(y) - centre.y) * per_texel;
    const float toward_down = std::clamp(1 + 3 * down, 0.0F, 1.0F);
    const float toward_up = std::clamp(1 - 3 * down, 0.0F, 1.0F);
    for (int x = first.x; x <= last.x; ++x) {
      const float right = (static_cast<float>(x) - centre.x) * per_texel;
      const float flat = height * std::min(1.25F * (1 - right * right - down * down), 1.0F);
      if (flat <= static_cast<float>(age)) continue;
      io::Rgba& texel = level.image.at(x, y);
      raise(texel.r, flat * std::min(1 + 3 * right, 1.0F));
      raise(texel.g, flat * std::min(1 - 3 * right, 1.0F));
      raise(texel.b, flat * toward_down);
      raise(texel.a, flat * toward_up);
    }
  }
}

void PushMaps::update(const Trail& trail, glm::dvec2 centre_m, double reach_m, double time_s) {
  const float recovery_s = std::max(trail.recovery_s, 1e-3F);
  const bool goes_on = trail_ == &trail && history_ == trail.history_ && recovery_s_ == recovery_s &&
                       time_s >= time_s_ && next_mark_ <= trail.end_;
  const int ticks = goes_on ? static_cast<int>(std::min(ticks_at(time_s) - ticks_at(time_s_), 255.0)) : 255;
  trail_ = &trail;
  history_ = trail.history_;
  recovery_s_ = recovery_s;
  time_s_ = time_s;
  std::uint64_t end = trail.end_;
  while (end > trail.first_ && trail.mark(end - 1).time_s > time_s) --end;

  const std::size_t kept = goes_on ? needed_ : 0;
  for (needed_ = 1; needed_ < most_levels && served_alone * side * texel_m(needed_ - 1) < reach_m;) ++needed_;
  used_ = 0;
  for (std::size_t number = 0; number < needed_; ++number) {
    Level& level = levels_[number];
    const double side_m = side * texel_m(number);
    const glm::dvec2 corner_m = (glm::round(centre_m / (side_m * step_share)) * step_share - 0.5) * side_m;
    const bool stays = std::exchange(level.corner_m, corner_m) == corner_m && number < kept;
    level.changed = false;
    fade(level, stays ? ticks : 255);
    for (std::uint64_t mark = std::max(stays ? next_mark_ : 0, trail.first_); mark < end; ++mark)
      stamp(number, trail.mark(mark));
    for (const Trail::Mark& mark : trail.passing_) {
      if (mark.time_s <= time_s) stamp(number, mark);
    }
    if (level.life > 0) used_ = number + 1;
  }
  next_mark_ = end;
}

}  // namespace zoetrope::grass
