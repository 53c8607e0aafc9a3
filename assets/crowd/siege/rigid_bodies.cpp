// Position-based rigid bodies: each short step moves them freely, pushes overlaps apart, and takes their
// speeds from how far they went.
#include <algorithm>

#include "siege.hpp"

namespace zoetrope::siege {
namespace {

constexpr int substeps = 20;
constexpr float step_s = frame_s / substeps;
constexpr float friction = 0.65F;

/// A body in the middle of a step.
struct Moving {
  Body& body;
  Body before = body;
  float inverse_inertia =
      body.inverse_mass / (0.3F * glm::dot(body.half + body.rounding, body.half + body.rounding));

  float give(glm::vec3 point, glm::vec3 direction) const {
    const glm::vec3 lever = glm::cross(point - body.position, direction);
    return body.inverse_mass + inverse_inertia * glm::dot(lever, lever);
  }
  void rotate(glm::vec3 angles) const { body.turn = glm::normalize(glm::quat(1, angles / 2.0F) * body.turn); }
  void push(glm::vec3 point, glm::vec3 impulse) const {
    if (body.inverse_mass == 0) return;
    rotate(inverse_inertia * glm::cross(point - body.position, impulse));
    body.position += impulse * body.inverse_mass;
  }
  /// How far its point that is here has come in this step.
  glm::vec3 travel(glm::vec3 point) const {
    return point - before.position - before.turn * (glm::conjugate(body.turn) * (point - body.position));
  }
};

/// Pushes `a` along the normal and `b` against it, and holds back their sliding.
void separate(const Moving& a, const Moving& b, glm::vec3 point, glm::vec3 normal, float depth) {
  const glm::vec3 relative = a.travel(point) - b.travel(point);
  const float approach = -glm::dot(relative, normal);
  // An old overlap is undone slowly, or it would throw them apart.
  const float pressure = std::min(depth, std::max(approach + 0.2F * step_s, 0.0F)) /
                         (a.give(point, normal) + b.give(point, normal));
  const glm::vec3 slip = relative + normal * approach;
  const glm::vec3 along = slip / (glm::length(slip) + 1e-12F);
  const float grip =
      std::min(glm::length(slip) / (a.give(point, along) + b.give(point, along)), friction * pressure);
  a.push(point, normal * pressure - along * grip);
  b.push(point, along * grip - normal * pressure);
}

/// Visits a box's corners and the middles of its edges and sides, or a ball's centre.
template <class Visit>
void each_probe(const Body& body, Visit visit) {
  const glm::mat3 axes = glm::mat3_cast(body.turn);
  const glm::vec3 centre = body.position;
  for (int i = 0; i < 27; ++i) {
    if ((i == 13) == (body.half.x == 0))
      visit(centre + axes * (glm::vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1) * body.half));
  }
}

void collide(const Moving& a, const Moving& box) {
  const glm::mat3 axes = glm::mat3_cast(box.body.turn);
  const float reach = a.body.rounding + box.body.rounding;
  const auto gap_to = [&](glm::vec3 point) {
    const glm::vec3 local = (point - box.body.position) * axes;
    return local - glm::clamp(local, -box.body.half, box.body.half);
  };
  if (glm::length(gap_to(a.body.position)) > reach + glm::length(a.body.half)) return;
  each_probe(a.body, [&](glm::vec3 probe) {
    const glm::vec3 gap = gap_to(probe);
    if (glm::dot(gap, gap) >= reach * reach || gap == glm::vec3(0)) return;
    const glm::vec3 normal = axes * glm::normalize(gap);
    separate(a, box, probe - normal * a.body.rounding, normal, reach - glm::length(gap));
  });
}

}  // namespace

void tumble(std::span<Body> bodies) {
  std::vector<Moving> all;
  for (Body& body : bodies) all.push_back({body});
  std::vector<std::pair<const Moving*, const Moving*>> pairs;
  for (const Moving& a : all) {
    for (const Moving& b : all) {
      const float reach = glm::length(a.body.half) + glm::length(b.body.half) + a.body.rounding +
                          b.body.rounding + glm::distance(a.body.velocity, b.body.velocity) * frame_s;
      if (&a != &b && b.body.half.x > 0 && a.body.inverse_mass + b.body.inverse_mass > 0 &&
          glm::distance(a.body.position, b.body.position) < reach)
        pairs.emplace_back(&a, &b);
    }
  }

  Body earth{.rounding = 1};
  const Moving ground{earth};
  for (int substep = 0; substep < substeps; ++substep) {
    for (Moving& one : all) {
      one.before = one.body;
      if (one.body.inverse_mass == 0) continue;
      one.body.position += (one.body.velocity + glm::vec3(0, -9.81F * step_s, 0)) * step_s;
      one.rotate(one.body.spin * step_s);
      if (one.body.position.y > glm::length(one.body.half) + one.body.rounding) continue;
      each_probe(one.body, [&](glm::vec3 probe) {
        if (probe.y >= one.body.rounding) return;
        separate(one, ground, {probe.x, 0, probe.z}, {0, 1, 0}, one.body.rounding - probe.y);
      });
    }
    for (const auto& [a, b] : pairs) collide(*a, *b);
    for (const Moving& one : all) {
      const float kept =
          1 - step_s * (one.body.position.y < 1.2F * one.body.rounding + one.body.half.y ? 3.0F : 0.1F);
      const glm::quat turned = one.body.turn * glm::conjugate(one.before.turn);
      one.body.velocity = (one.body.position - one.before.position) * (kept / step_s);
      one.body.spin = glm::vec3(turned.x, turned.y, turned.z) * (2 * kept / step_s);
    }
  }
}

}  // namespace zoetrope::siege
