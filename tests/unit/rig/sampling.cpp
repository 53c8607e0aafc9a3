#include "zoetrope/anim/pose.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/import/export.hpp"
#include "zoetrope/rig/skin.hpp"

#include "editor/aim.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

using doctest::Approx;

/// One part, whose x angle has these values a second apart.
Clip clip_of(Curve curve, std::initializer_list<float> angles, float duration_s, bool loops) {
  Clip clip{.duration_s = duration_s, .loops = loops};
  for (const float angle : angles)
    clip.keys.push_back({float(clip.keys.size()), curve, {{}, {{angle, 0, 0}}}});
  return clip;
}

float angle_at(const Clip& clip, float time_s, Blending blending = Blending::curves) {
  Pose pose{{}, {{}}};
  sample_keys(clip, time_in(clip, time_s), blending, pose);
  return pose.rotations_deg[0].x;
}

std::vector<glm::mat4> world_at(const Rig& rig, const Clip& clip, float time_s,
                                Blending blending = Blending::curves) {
  Posture posture(rig);
  sample(rig, clip, time_s, blending, posture);
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, posture, world);
  return world;
}

TEST_CASE("each curve has its shape, and linear blending ignores it") {
  const std::pair<Curve, float> quarters[] = {{Curve::step, 0},     {Curve::linear, 100},
                                              {Curve::ease_in, 25}, {Curve::ease_out, 175},
                                              {Curve::ease, 62.5F}, {Curve::smooth, 62.5F}};
  for (const auto& quarter : quarters) {
    const Clip clip = clip_of(quarter.first, {0, 400}, 1, false);
    CHECK(angle_at(clip, 0.25F) == Approx(quarter.second));
    CHECK(angle_at(clip, 0.25F, Blending::linear) == Approx(100));
    CHECK(angle_at(clip, 5) == 400);
  }
}

TEST_CASE("a loop blends from its last key to its first, or spins on if its last key is at its end") {
  CHECK(angle_at(clip_of(Curve::linear, {10, 30}, 3, true), 2) == Approx(20));
  const Clip spin = clip_of(Curve::smooth, {0, 360}, 1, true);
  for (const float time_s : {0.1F, 0.5F, 0.9F}) CHECK(angle_at(spin, 2 + time_s) == Approx(360 * time_s));
}

TEST_CASE("the spline passes its keys without a corner or an overshoot") {
  const Clip clip = clip_of(Curve::smooth, {0, 10, 90, 90, 40}, 5, true);
  constexpr float moment_s = 1e-3F;
  for (const Key& key : clip.keys) {
    const float at = angle_at(clip, key.time_s);
    CHECK(at == key.pose.rotations_deg[0].x);
    CHECK(std::abs(angle_at(clip, key.time_s + moment_s) + angle_at(clip, key.time_s - moment_s) - 2 * at) <
          1e-3F);
  }
  for (int step = 0; step < 500; ++step) CHECK(std::abs(angle_at(clip, 0.01F * step) - 45) <= 45);
}

TEST_CASE("angles turn about x, then y, then z") {
  CHECK(glm::distance(rotation_of({90, 90, 0}) * glm::vec3(0, 1, 0), glm::vec3(1, 0, 0)) < 1e-6F);
  CHECK(glm::distance(rotation_of({0, 90, 90}) * glm::vec3(0, 0, 1), glm::vec3(0, 1, 0)) < 1e-6F);
}

TEST_CASE("the bob reaches the neck and then the head late") {
  const Rig rig = test::built_in_rig();
  const Clip clip{.keys = {{.pose = rig.rest_pose()}}, .bob = {0.1F, 1, 0}};
  const Clip still{.keys = clip.keys};
  for (const auto& peak : {std::pair{"body", 0.25F}, {"hips", 0.25F}, {"neck", 0.33F}, {"head", 0.41F}}) {
    const int part = find(rig.parts, peak.first);
    CHECK(world_at(rig, clip, peak.second)[part][3].y - world_at(rig, still, 0)[part][3].y == Approx(0.1));
  }
}

TEST_CASE("planted paws keep still on the moving ground") {
  for (const char* name : {"tiger", "chick"}) {
    const Rig rig = test::built_in_rig(name);
    for (const Clip& clip : rig.clips) {
      for (int part = 0; part < count(rig.parts) && clip.is_gait(); ++part) {
        if (!rig.parts[part].paw) continue;
        // From the first key at which a paw is down to the last, over two cycles.
        const float sole = rig.parts[part].size.y / 2 - rig.parts[part].center.y;
        const auto place = [&](float time_s) {
          return glm::vec3(world_at(rig, clip, time_in(clip, time_s))[part][3]) +
                 glm::vec3(0, -sole, clip.speed * time_s);
        };
        const float gap_s = clip.duration_s / count(clip.keys);
        int planted = 0;
        float slide = 0;
        anim::Box print;
        for (int key = 0; key < 2 * count(clip.keys); ++key) {
          if (std::max(place(key * gap_s).y, place((key + 1) * gap_s).y) > 0.002F) {
            print = {};
            continue;
          }
          ++planted;
          for (int step = 0; step <= 8; ++step) print.add(place((key + step / 8.0F) * gap_s));
          slide = std::max(slide, print.diagonal());
        }
        INFO(rig.name, " ", clip.name, " ", rig.parts[part].name);
        CHECK(planted >= 2 * count(clip.keys) / 5);
        CHECK(slide < 0.01F * clip.speed * clip.duration_s);
      }
    }
  }
}

TEST_CASE("an exported clip stays within the tolerance through steps and whole turns") {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Rig rig = test::random_rig(9, seed);
    const Blending blending = seed < 3 ? Blending::curves : Blending::linear;
    const anim::Model model = Exporter(rig, {.blending = blending}).result();
    const Skin skin = build_skin(rig);
    anim::Pose played(model);
    io::Random random(seed);
    float worst = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const float time_s = trial < 7 ? rig.clips[0].keys[trial].time_s : random.uniform(0, 3);
      played.set(model.clips[0], time_s);
      const std::vector<glm::vec3> exact =
          posed_positions(skin, world_at(rig, rig.clips[0], time_s, blending));
      for (std::size_t i = 0; i < exact.size(); ++i)
        worst = std::max(worst, glm::distance(exact[i], played.position(i)));
    }
    CHECK(worst < 0.002F * rest_bounds(rig).diagonal());
  }
}

TEST_CASE("a picked part follows the pointer, round past 180 degrees") {
  Rig rig{.parts = {{.name = "hand", .center = {0, 1, 0}, .size = {0.1F, 2, 0.1F}}}};
  const scene::View view = scene::Orbit{.distance = 20}.view({800, 800}, 0.1F, 100);
  Posture posture(rig);
  std::vector<glm::mat4> world(1, glm::mat4(1));
  CHECK(pick(rig, world, view.ray_through({100, 100})).part == none);
  const Hit held = pick(rig, world, view.ray_through(view.pixel_of({0, 1.5F, 0})));
  REQUIRE(held.part == 0);
  for (int step = 0; step <= 600; ++step) {
    const glm::vec3 goal = rotation_of({0, 0, std::min(step, 540) / 2.0F}) * held.point;
    posture.pose.rotations_deg[0] += turn_toward(rig, posture.pose, world, held, view, view.pixel_of(goal));
    compose(rig, posture, world);
  }
  CHECK(posture.pose.rotations_deg[0].z == Approx(270).epsilon(0.01));
}

}  // namespace
}  // namespace zoetrope::rig
