#include "zoetrope/rig/walker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "zoetrope/anim/ik.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/legs.hpp"
#include "zoetrope/rig/machine.hpp"

namespace zoetrope::rig {
namespace {

constexpr glm::vec3 skyward(0, 1, 0);

/// The first state with one of these in its name, trying each word in turn.
int state_called(const Rig& rig, std::initializer_list<std::string_view> words, int otherwise) {
  for (const std::string_view word : words) {
    for (int state = 0; state < count(rig.states); ++state) {
      if (io::lower_case(rig.states[state].name).find(word) != std::string::npos) return state;
    }
  }
  return otherwise;
}

int standing_state(const Rig& rig) {
  const auto still = std::find_if(rig.states.begin(), rig.states.end(), [&](const State& state) {
    return rig.clips[state.clip].loops && rig.clips[state.clip].speed == 0;
  });
  return state_called(rig, {"idle"},
                      still == rig.states.end() ? 0 : static_cast<int>(still - rig.states.begin()));
}

}  // namespace

class WalkerBody {
 public:
  WalkerBody(const Rig& rig, float metres_per_unit);

  void advance(double delta_s, const scene::Ground& ground, glm::dvec2& position_m, float& heading_rad);
  float walk_m_s() const { return gaits_.front().speed_m_s; }

 private:
  friend class Walker;

  struct Pace {
    int state = 0;
    float speed_m_s = 0;
  };

  void turn_and_accelerate(float delta_s, float& heading_rad);
  void choose_gait();
  void place(const scene::Ground& ground, glm::dvec2 position_m, float heading_rad);
  void put_paws_down(const scene::Ground& ground, glm::dvec2 position_m);

  const Rig& rig_;
  float metres_per_unit_;
  float footprint_m_;  ///< The radius over which it feels the slope.
  float clearance_m_;
  std::vector<Leg> legs_;
  std::vector<Pace> gaits_;  ///< Slowest first; never empty.
  int standing_;
  TunedMachine machine_;

  glm::vec2 wanted_m_s_{};
  float speed_m_s_ = 0;
  int gait_ = none;
  Posture posture_;
  glm::mat4 placement_{1};
  std::vector<glm::mat4> world_;
  std::vector<Footing> footings_;
};

WalkerBody::WalkerBody(const Rig& rig, float metres_per_unit)
    : rig_(rig),
      metres_per_unit_(metres_per_unit),
      footprint_m_(0.2F * rest_bounds(rig).diagonal() * metres_per_unit),
      clearance_m_(clearance_of(rig) * metres_per_unit),
      legs_(legs_of(rig)),
      standing_(standing_state(rig)),
      machine_(rig, standing_),
      posture_(rig),
      world_(rig.parts.size()),
      footings_(legs_.size()) {
  for (int state = 0; state < count(rig.states); ++state) {
    const Clip& clip = rig.clips[rig.states[state].clip];
    if (clip.loops && clip.speed > 0) gaits_.push_back({state, clip.speed * metres_per_unit});
  }
  std::stable_sort(gaits_.begin(), gaits_.end(), [](Pace a, Pace b) { return a.speed_m_s < b.speed_m_s; });
  if (gaits_.empty())
    gaits_.push_back({state_called(rig, {"walk", "run", "mov", "swim", "fly"}, standing_), 3 * footprint_m_});
}

void WalkerBody::turn_and_accelerate(float delta_s, float& heading_rad) {
  constexpr float turn_rad_s = 2.6F;
  constexpr float response_hz = 3.5F;
  float wanted_m_s = glm::length(wanted_m_s_);
  if (wanted_m_s > 0) {
    const float off_rad =
        std::remainder(std::atan2(wanted_m_s_.x, wanted_m_s_.y) - heading_rad, 2 * std::numbers::pi_v<float>);
    heading_rad += std::clamp(off_rad * 6, -turn_rad_s, turn_rad_s) * delta_s;
    // It slows down for a sharp turn, but keeps stepping.
    wanted_m_s = std::max(wanted_m_s * std::cos(off_rad), std::min(wanted_m_s, 0.8F * walk_m_s()));
  }
  speed_m_s_ += (wanted_m_s - speed_m_s_) * (1 - std::exp(-response_hz * delta_s));
}

void WalkerBody::choose_gait() {
  // The gait whose speed is nearest in ratio. The present one is favoured, so that it does not flicker
  // between two.
  int best = none;
  if (wanted_m_s_ != glm::vec2(0) || speed_m_s_ > 0.6F * walk_m_s()) {
    const auto misfit = [&](int gait) {
      return std::abs(std::log(std::max(speed_m_s_, 1e-6F) / gaits_[gait].speed_m_s)) -
             (gait == gait_ ? 0.15F : 0);
    };
    for (int gait = 0; gait < count(gaits_); ++gait) {
      if (best == none || misfit(gait) < misfit(best)) best = gait;
    }
  }
  if (best != gait_) machine_.request(best == none ? standing_ : gaits_[best].state);
  gait_ = best;
}

void WalkerBody::place(const scene::Ground& ground, glm::dvec2 position_m, float heading_rad) {
  const auto rise = [&](glm::dvec2 way) {
    way *= footprint_m_;
    return (ground.height_at(position_m + way) - ground.height_at(position_m - way)) / (2 * footprint_m_);
  };
  // On two legs it keeps nearly upright, and leaves the slope to its knees.
  const float tilt = legs_.size() == 1 || legs_.size() == 2 ? 0.35F : 1;
  const glm::vec3 up = glm::normalize(glm::vec3(-rise({1, 0}) * tilt, 1, -rise({0, 1}) * tilt));
  const glm::vec3 way = glm::vec3(std::sin(heading_rad), 0, std::cos(heading_rad)) * rig_.forward();
  const glm::vec3 ahead = glm::normalize(way - skyward * (glm::dot(way, up) / up.y));
  placement_ = glm::mat3(glm::cross(up, ahead), up, ahead) * metres_per_unit_;
  placement_[3].y = ground.height_at(position_m) + clearance_m_;
}

void WalkerBody::put_paws_down(const scene::Ground& ground, glm::dvec2 position_m) {
  if (legs_.empty()) return;
  compose(rig_, posture_, world_);
  const glm::mat3 creature_from_world = glm::inverse(glm::mat3(placement_));
  float lowest = longest_length;
  for (std::size_t i = 0; i < legs_.size(); ++i) {
    // Each paw is as high over the ground as the clip has it over y = 0.
    Footing& footing = footings_[i] = footing_of(legs_[i], world_);
    glm::vec3 under = footing.sole * glm::vec3(1, 0, 1);
    glm::dvec2 point_m{};
    for (int refinement = 0; refinement < 3; ++refinement) {
      const glm::vec3 at = placement_ * glm::vec4(under, 1);
      point_m = position_m + glm::dvec2(at.x, at.z);
      under.y += (ground.height_at(point_m) - at.y) * placement_[1].y / (metres_per_unit_ * metres_per_unit_);
    }
    footing.sole.y += under.y;
    footing.rotation =
        anim::shortest_arc(skyward, creature_from_world * ground.normal_at(point_m)) * footing.rotation;
    lowest = std::min(lowest, under.y);
  }
  // The body follows the lowest paw, so that no leg has to reach farther than in the clip.
  posture_.pose.shift.y += lowest;
  compose(rig_, posture_, world_);
  for (std::size_t i = 0; i < legs_.size(); ++i) plant(rig_, legs_[i], footings_[i], world_, posture_);
}

void WalkerBody::advance(double delta_s, const scene::Ground& ground, glm::dvec2& position_m,
                         float& heading_rad) {
  constexpr double longest_step_s = 1.0 / 30;
  while (delta_s > 0) {
    const double step_s = std::min(delta_s, longest_step_s);
    delta_s -= step_s;
    turn_and_accelerate(static_cast<float>(step_s), heading_rad);
    choose_gait();
    const float rate = gait_ == none ? 1 : std::clamp(speed_m_s_ / gaits_[gait_].speed_m_s, 0.6F, 1.8F);
    const bool glides = !rig_.clips[rig_.states[gaits_[0].state].clip].is_gait();
    const double stepped_m = machine_.advance(step_s * rate) * metres_per_unit_;
    place(ground, position_m, heading_rad);
    const glm::dvec2 ahead =
        glm::vec2(placement_[2].x, placement_[2].z) * (rig_.forward() / metres_per_unit_);
    position_m += ahead * (glides ? speed_m_s_ * step_s : stepped_m);
  }
  posture_ = machine_.posture();
  place(ground, position_m, heading_rad);
  put_paws_down(ground, position_m);
}

Walker::Walker(const Rig& rig, float metres_per_unit)
    : body_(std::make_unique<WalkerBody>(rig, metres_per_unit)) {}
Walker::Walker(Walker&&) noexcept = default;
Walker& Walker::operator=(Walker&&) noexcept = default;
Walker::~Walker() = default;

void Walker::steer(glm::vec2 velocity_m_s) { body_->wanted_m_s_ = velocity_m_s; }
void Walker::request(int state) { body_->machine_.request(state); }
void Walker::advance(double delta_s, const scene::Ground& ground) {
  body_->advance(delta_s, ground, position_m, heading_rad);
}

const Posture& Walker::posture() const { return body_->posture_; }
const glm::mat4& Walker::placement() const { return body_->placement_; }
const Machine& Walker::machine() const { return body_->machine_; }
float Walker::speed_m_s() const { return body_->speed_m_s_; }
float Walker::walk_m_s() const { return body_->walk_m_s(); }
float Walker::run_m_s() const { return body_->gaits_.back().speed_m_s; }

}  // namespace zoetrope::rig
