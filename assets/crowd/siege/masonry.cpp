// The wall and the tower.
#include "zoetrope/io/random.hpp"

#include "siege.hpp"

namespace zoetrope::siege {
namespace {

constexpr int frames = 108;
constexpr float course_m = 0.36F;
constexpr float stone_m = 0.64F;
constexpr float rounding_m = 0.06F;
constexpr glm::vec3 impact(0, 2.1F, 0);
constexpr int impact_frame = 5;

/// Sandstone, with moss near the ground.
glm::vec3 stone_color(io::Random& random, float height_m) {
  const glm::vec3 bare =
      glm::mix(glm::vec3(0.80F, 0.72F, 0.59F), glm::vec3(0.70F, 0.68F, 0.65F), random.uniform());
  const float moss = random.uniform() * std::max(0.75F - 0.5F * height_m, 0.0F);
  return glm::mix(bare, glm::vec3(0.42F, 0.48F, 0.30F), moss) * random.uniform(0.78F, 1.04F);
}

}  // namespace

Wall::Wall() {
  constexpr int courses = 13;
  constexpr int across = 15;
  io::Random random(7, 0);
  for (int course = 0; course < courses + 2; ++course) {
    const bool is_merlon = course >= courses;
    const int staggered = is_merlon ? 0 : 1 - course % 2;
    for (int i = is_merlon ? 1 : 0; i < across + staggered; i += is_merlon ? 2 : 1) {
      const glm::vec3 centre(stone_m * (static_cast<float>(2 * i + 1 - staggered - across) / 2),
                             course_m * (static_cast<float>(course) + 0.5F), random.uniform(-0.025F, 0.025F));
      const glm::vec3 half(stone_m / 2, course_m / 2, 0.3F);
      bodies_.push_back({centre, half - rounding_m - glm::vec3(0.004F, 0, 0), rounding_m});
      sketch_.stone(centre, bodies_.back().turn, half, stone_color(random, centre.y));
      ends_.push_back(sketch_.points().size());
    }
  }
  constexpr float r = 0.6F;
  const glm::vec3 start(0.2F, r, -3.6F);
  const glm::vec3 flight = (impact - start) / (frame_s * (impact_frame + 1));
  bodies_.push_back(
      {.position = start, .rounding = r, .inverse_mass = 0.06F, .velocity = flight, .spin = {6, 0, 0}});
  sketch_.lathe(start,
                {{0, -r},
                 {0.38F * r, -0.92F * r},
                 {0.71F * r, -0.71F * r},
                 {0.92F * r, -0.38F * r},
                 {r, 0},
                 {0.92F * r, 0.38F * r},
                 {0.71F * r, 0.71F * r},
                 {0.38F * r, 0.92F * r},
                 {0, r}},
                14, {0.25F, 0.25F, 0.28F});
  ends_.push_back(sketch_.points().size());
  at_rest_ = bodies_;
  frames_ = sketch_.points();
}

bool Wall::step() {
  if (frame_ == frames) return false;
  io::Random random(11, 0);
  // The mortar gives way in a V above the blow, which throws the stones near it.
  for (Body& body : std::span(bodies_).first(frame_ == impact_frame - 1 ? bodies_.size() - 1 : 0)) {
    const glm::vec3 away = body.position - impact;
    if (std::abs(away.x) > 0.62F * body.position.y + 0.55F + random.uniform(0, 0.35F) ||
        body.position.y < course_m * 2)
      continue;
    const float force = std::exp(-glm::dot(away, away) / 4.2F);
    body.inverse_mass = 1;
    body.velocity =
        (glm::vec3(0, 1.5F, random.uniform(3, 7.5F)) + away * 3.8F) * force + glm::vec3(0, 0, 0.6F);
    body.spin = glm::vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} * (6 * force);
  }
  tumble(bodies_);
  for (std::size_t body = 0, point = 0; body < bodies_.size(); ++body) {
    const Body& now = bodies_[body];
    for (; point < ends_[body]; ++point) {
      const glm::vec3 place = sketch_.points()[point];
      frames_.push_back(now.inverse_mass == 0 ? place
                                              : now.position + now.turn * (place - at_rest_[body].position));
    }
  }
  ++frame_;
  return true;
}

float Wall::progress() const { return static_cast<float>(frame_) / frames; }

void save_tower(io::MemoryFiles& files) {
  constexpr int courses = 20;
  constexpr int round = 17;
  constexpr float top_m = courses * course_m;
  io::Random random(3, 0);
  Sketch sketch;
  for (int course = 0; course < courses; ++course) {
    const float height_m = course_m * (static_cast<float>(course) + 0.5F);
    const float radius_m =
        tower_radius_m - 0.2F + (course >= courses - 3 ? 0.22F : std::max(0.2F - 0.17F * height_m, 0.0F));
    for (int i = 0; i < round; ++i) {
      if (i % 4 == 0 && i < 16 && course >= 11 && course <= 13 && course % 2 == 1) continue;  // Loopholes.
      const glm::quat turn =
          glm::angleAxis(3.1415927F * static_cast<float>(2 * i + course % 2) / round, glm::vec3(0, 1, 0));
      const float out_m = radius_m + random.uniform(-0.02F, 0.02F);
      sketch.stone(turn * glm::vec3(0, height_m, out_m), turn,
                   {3.15F * (radius_m + 0.2F) / round, course_m / 2, 0.2F}, stone_color(random, height_m));
    }
  }
  sketch.lathe({}, {{1.6F, 0}, {1.6F, top_m}}, 12, glm::vec3(0.1F));
  constexpr int rows = 9;
  for (int row = 0; row < rows; ++row) {
    const auto at = [](int level) {
      const float share = static_cast<float>(level) / rows;
      return glm::vec2(2.45F * std::pow(1 - share, 1.25F), glm::mix(top_m, tower_top_m, share));
    };
    sketch.lathe({}, {at(row) * glm::vec2(0.7F, 1), at(row) + glm::vec2(0.08F, -0.04F), at(row + 1)}, 20,
                 glm::vec3(0.68F, 0.27F, 0.19F) * random.uniform(0.88F, 1.05F));
  }
  sketch.save(files, "tower");
}

}  // namespace zoetrope::siege
