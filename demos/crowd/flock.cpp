#include "flock.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"

namespace zoetrope::crowd {
namespace {

constexpr double flight_s = 0.5;
constexpr long long periods_per_clip = 4;

float wave(double cycles) { return std::sin(static_cast<float>((cycles - std::floor(cycles)) * tau)); }

/// Looks along the path, and banks into its turn.
glm::quat facing_along(glm::vec3 before, glm::vec3 here, glm::vec3 after, float apart_s) {
  constexpr float gravity = 9;
  const glm::vec3 ahead = glm::normalize((after - before) * glm::vec3(1, 0.6F, 1) + glm::vec3(0, 0, 1e-6F));
  const glm::vec3 lift = (after - 2.0F * here + before) / (apart_s * apart_s) + glm::vec3(0, gravity, 0);
  const glm::vec3 left = glm::normalize(glm::cross(lift, ahead));
  return glm::quat_cast(glm::mat3(left, glm::cross(ahead, left), ahead));
}

/// Sends a character along `path` for one period.
template <class Path>
vat::Character fly(const Path& path, double since_s) {
  constexpr double half_s = flight_s / 2;
  std::array<glm::vec3, 5> at{};
  for (std::size_t i = 0; i < at.size(); ++i) at[i] = path(since_s + (static_cast<double>(i) - 1) * half_s);
  return {.since_s = since_s,
          .move_s = flight_s,
          .from = at[1],
          .via = 2.0F * at[2] - (at[1] + at[3]) / 2.0F,
          .to = at[3],
          .facing_from = facing_along(at[0], at[1], at[2], half_s),
          .facing_to = facing_along(at[2], at[3], at[4], half_s)};
}

}  // namespace

Flock::Flock(const vat::Bake& bake, std::size_t count, unsigned seed, int only_clip)
    : Director(count, flight_s),
      bake_(bake),
      seed_(seed),
      only_clip_(only_clip),
      spread_(std::max(std::cbrt(static_cast<float>(count) / 300), 1.0F)) {}

anim::Box Flock::bounds() const {
  return {glm::vec3(-12, 0, -12) * spread_, glm::vec3(12, 10, 12) * spread_};
}

glm::vec3 Flock::leader_at(int leader, double time_s) const {
  const auto rank = static_cast<float>(leader);
  const double laps = time_s / spread_ / (15 + 1.7 * leader) + 0.36 * leader - 0.13;
  const float radius = 7.6F - 0.9F * rank + 1.1F * wave(laps * 1.37 + 0.3);
  const float height = 3.5F + 1.3F * rank + 1.0F * wave(laps * 2.21 + 0.4 * leader);
  return glm::vec3(radius * wave(laps), height, radius * wave(laps + 0.25)) * spread_;
}

void Flock::choose_clips(vat::Character& bat, std::size_t index, long long period, float pace) const {
  const auto playback = [&](long long stint) {
    io::Random random(seed_, index, stint);
    const int last = static_cast<int>(bake_.clips.size()) - 1;
    const int clip = only_clip_ >= 0 ? only_clip_ : random.uniform() < 0.65F ? 0 : random.integer(0, last);
    const double time_s = bat.since_s * pace + static_cast<double>(index) * 0.618;
    return vat::Playback{clip, anim::time_in_clip(time_s, bake_.clips[clip].duration_s, true), pace};
  };
  const long long own_period = period + static_cast<long long>(index) + periods_per_clip;
  bat.playing = playback(own_period / periods_per_clip);
  bat.previous = playback((own_period - 1) / periods_per_clip);
  if (bat.previous.clip != bat.playing.clip) bat.fade_s = 0.35F;
}

vat::Character Flock::instance(std::size_t index, long long period, double since_s) const {
  // A cell is a small band that spirals round its leader's path, a little ahead or a way behind.
  const std::size_t cell = index / vat::cell_size;
  io::Random band(seed_, cell);
  const auto leader = static_cast<int>(cell % leaders_.size());
  const float band_lag_s = band.uniform(-0.3F, 4.6F) * spread_;
  const float swirl = std::sqrt(band.uniform(0.05F, 1)) * 1.5F * spread_;
  const float swirl_phase = band.uniform();

  io::Random own(seed_, cell, index);
  const float lag_s = band_lag_s + own.uniform(-0.7F, 0.7F);
  // Braces, since arguments in parentheses are drawn in an order that differs between compilers.
  const glm::vec3 phases{own.uniform(), own.uniform(), own.uniform()};
  const glm::vec3 rates_hz{own.uniform(0.07F, 0.16F), own.uniform(0.08F, 0.2F), own.uniform(0.07F, 0.16F)};
  const auto path = [&](double time_s) {
    const glm::vec3 lead = leader_at(leader, time_s - lag_s);
    const double spirals = time_s * 0.08 / spread_ + swirl_phase;
    const glm::vec3 outward = glm::normalize(lead * glm::vec3(1, 0, 1));
    const glm::vec3 drift(wave(time_s * rates_hz.x + phases.x), wave(time_s * rates_hz.y + phases.y),
                          wave(time_s * rates_hz.z + phases.z));
    return lead + swirl * (outward * wave(spirals) + glm::vec3(0, 0.7F * wave(spirals + 0.25), 0)) +
           0.85F * drift;
  };

  constexpr std::array<glm::vec3, 4> coats = {
      glm::vec3(1, 1, 1), {0.7, 0.95, 1.1}, {1.25, 0.85, 0.85}, {0.7, 0.65, 0.85}};
  vat::Character bat = fly(path, since_s);
  bat.scale = own.uniform(0.62F, 0.95F);
  bat.tint = coats[own.integer(0, coats.size() - 1)];
  choose_clips(bat, index, period, own.uniform(0.9F, 1.3F));
  return bat;
}

std::span<const vat::Character> Flock::leaders(double time_s) {
  const double period = std::floor(time_s / flight_s);
  for (std::size_t i = 0; i < leaders_.size(); ++i) {
    vat::Character& leader = leaders_[i];
    leader = fly([&](double at_s) { return leader_at(static_cast<int>(i), at_s); }, period * flight_s);
    leader.scale = 2.7F;
    leader.tint = {1.7F, 1.25F, 0.5F};
    choose_clips(leader, i, static_cast<long long>(period), 0.6F);
  }
  return leaders_;
}

}  // namespace zoetrope::crowd
