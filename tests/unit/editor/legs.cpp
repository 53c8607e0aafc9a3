#include "zoetrope/rig/legs.hpp"

#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/machine.hpp"
#include "zoetrope/rig/walker.hpp"

#include "editor/anatomy.hpp"
#include "editor/build.hpp"
#include "editor/edit.hpp"
#include "editor/gait.hpp"
#include "support/errors.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

std::vector<glm::mat4> matrices(const Rig& rig, const Posture& posture) {
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, posture, world);
  return world;
}

/// Legs of one box each, as Blockbench's mostly are.
Rig on_stilts() {
  Rig rig = starting_body(0);
  rig.faces_back = true;
  for (const float z : {-0.5F, 0.5F}) {
    mirror_part(rig, add_part(rig, {.name = "leg",
                                    .parent = 0,
                                    .pivot = {0.3F, -0.12F, z},
                                    .center = {0, -0.3F, 0},
                                    .size = {0.2F, 0.6F, 0.2F},
                                    .paw = true}));
  }
  return rig;
}

Rig centipede() {
  Rig rig = starting_body(0);
  rig.parts[0].size.z = 4;
  for (int pair = 0; pair < 5; ++pair) mirror_part(rig, add_leg(rig, 0, LegKind::sprawling));
  return rig;
}

std::vector<Rig> creatures() {
  return {test::built_in_rig(), test::built_in_rig("chick"),
          starting_body(2),     starting_body(4),
          starting_body(6),     on_stilts(),
          centipede()};
}

TEST_CASE("angles come back from their rotation, on the side that is asked for") {
  io::Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    glm::vec3 angles = test::random_vector(random, -700, 700);
    if (trial % 10 == 0) angles.y = 90;
    const glm::vec3 found = angles_of(rotation_of(angles), angles + test::random_vector(random, -5, 5));
    CHECK(std::abs(glm::dot(rotation_of(found), rotation_of(angles))) > 0.99999F);
    CHECK(glm::distance(found, angles) < 15);
  }
}

TEST_CASE("the tiger's legs run from shoulder and hip to paw") {
  const Rig rig = test::built_in_rig();
  const std::vector<Leg> legs = legs_of(rig);
  REQUIRE(legs.size() == 4);
  CHECK(rig.parts[legs[0].hip()].name == "left_arm");
  CHECK(rig.parts[legs[3].hip()].name == "right_thigh");
  CHECK(legs[3].parts.size() == 4);
  CHECK(legs[0].hinge.x < -0.99F);
  CHECK(legs[3].hinge.x > 0.99F);
}

TEST_CASE("a paw goes to any place within reach, and one that is in its place stays as it is") {
  io::Random random(2);
  for (const Rig& rig : creatures()) {
    Posture start(rig);
    start.pose = stance_of(rig);
    const std::vector<glm::mat4> world = matrices(rig, start);
    for (const Leg& leg : legs_of(rig)) {
      Posture posture = start;
      const Footing home = footing_of(leg, world);
      plant(rig, leg, home, world, posture);
      for (const int part : leg.parts)
        CHECK(glm::distance(posture.pose.rotations_deg[part], start.pose.rotations_deg[part]) < 0.3F);

      for (int trial = 0; trial < 20; ++trial) {
        Footing wanted = home;
        wanted.sole = glm::mix(home.sole, glm::vec3(world[leg.hip()][3]), 0.15F) +
                      test::random_vector(random, -0.07F, 0.07F) * leg.length;
        posture = start;
        plant(rig, leg, wanted, world, posture);
        const Footing found = footing_of(leg, matrices(rig, posture));
        CHECK(glm::distance(found.sole, wanted.sole) < 1e-3F * leg.length);
        if (leg.has_ankle()) CHECK(std::abs(glm::dot(found.rotation, home.rotation)) > 0.9999F);
      }
    }
  }
}

TEST_CASE("pinned paws stay while the body moves") {
  const Rig rig = test::built_in_rig();
  const Clip& clip = rig.clips[0];
  Key key = clip.keys[2];
  key.pose.shift += glm::vec3(0.03F, -0.15F, 0.05F);
  key.pose.rotations_deg[0] += glm::vec3(6, 8, 4);
  pin_paws(rig, clip, clip.keys[2].pose, 0, key);
  const auto shown = [&](const Pose& pose) {
    Posture posture(rig);
    posture.pose = pose;
    add_layers(rig, clip, key.time_s, posture);
    return matrices(rig, posture);
  };
  for (const Leg& leg : legs_of(rig))
    CHECK(glm::distance(footing_of(leg, shown(key.pose)).sole,
                        footing_of(leg, shown(clip.keys[2].pose)).sole) < 1e-3F);
}

TEST_CASE("in any gait each paw lifts, and while it is down it neither slides nor sinks") {
  io::Random random(3);
  float worst_slide = 0;
  for (const Rig& rig : creatures()) {
    for (int footfall = 0; footfall < 5; ++footfall) {
      const Gait gait{Footfall(footfall), random.uniform(0.3F, 3), random.uniform(0.1F, 0.3F),
                      random.uniform(0.5F, 3)};
      Clip clip{.bob = {0.01F, 2}};
      set_gait(rig, stance_of(rig), gait, clip);
      CHECK(clip.duration_s == doctest::Approx(1 / gait.tempo_hz));
      for (const Leg& leg : legs_of(rig)) {
        CAPTURE(rig.name);
        CAPTURE(footfall);
        CAPTURE(gait.stride);
        // Over the ground, for two cycles, so that a footfall across the seam is whole.
        constexpr int steps = 240;
        std::vector<glm::vec3> path;
        Posture posture(rig);
        for (int step = 0; step < 2 * steps; ++step) {
          const float time_s = clip.duration_s * static_cast<float>(step) / steps;
          sample(rig, clip, time_in(clip, time_s), Blending::curves, posture);
          path.push_back((footing_of(leg, matrices(rig, posture)).sole +
                          glm::vec3(0, 0, clip.speed * time_s * rig.forward())) /
                         leg.length);
        }
        // It is down between two keys that both have it on the ground.
        const int per_key = steps / count(clip.keys);
        int down = 0;
        float highest = 0;
        std::optional<glm::vec3> landed;
        for (int step = 0; step + per_key < count(path); ++step) {
          const int key = step / per_key * per_key;
          highest = std::max(highest, path[step].y);
          CHECK(path[step].y > -0.02F);
          if (std::max(path[key].y, path[key + per_key].y) > 5e-4F) {
            landed.reset();
            continue;
          }
          ++down;
          if (!landed) landed = path[step];
          worst_slide = std::max(worst_slide, glm::distance(path[step], *landed));
          REQUIRE(glm::distance(path[step], *landed) < 0.02F);
        }
        CHECK(down > 0.1F * static_cast<float>(path.size()));
        CHECK(highest > 0.7F * gait.lift);
      }
    }
  }
  MESSAGE("worst slide, as a share of the leg: ", worst_slide);
}

TEST_CASE("a gait follows the legs until one of its keys is edited") {
  const auto edited = [](const Rig& before, auto edit) {
    Rig after = before;
    edit(after);
    follow_gaits(before, after);
    return after;
  };
  const Rig hound = starting_body(4);
  const int walk = find(hound.clips, "walk");
  const Rig taller = edited(hound, [](Rig& rig) { rig.parts[0].pivot.y += 0.15F; });
  const Rig rig = edited(taller, [](Rig& own) { mirror_part(own, add_leg(own, 0, LegKind::upright)); });
  REQUIRE(legs_of(rig).size() == 6);
  for (const Leg& leg : legs_of(rig)) {
    float lowest = 1;
    float highest = -1;
    Posture posture(rig);
    for (const Key& key : rig.clips[walk].keys) {
      sample(rig, rig.clips[walk], key.time_s, Blending::curves, posture);
      const float height = footing_of(leg, matrices(rig, posture)).sole.y;
      lowest = std::min(lowest, height);
      highest = std::max(highest, height);
    }
    CHECK(std::abs(lowest) < 0.005F);
    CHECK(highest > 0.05F);
  }

  CHECK(edited(hound, [&](Rig& own) { set_duration(own.clips[walk], 2); }).clips[walk].gait->tempo_hz ==
        0.5F);
  CHECK(!edited(hound, [&](Rig& own) { own.clips[walk].keys[3].pose.shift.y += 0.1F; }).clips[walk].gait);

  // From then on, each paw keeps its height, and a new one stays out of the ground.
  const Rig keyed = edited(hound, [&](Rig& own) { delete_key(own.clips[walk], 5); });
  const Rig raised = edited(keyed, [](Rig& own) { own.parts[0].pivot.y += 0.15F; });
  const Rig longer = edited(raised, [](Rig& own) { own.parts[legs_of(own)[0].paw()].pivot.y -= 0.03F; });
  const Rig sixfold = edited(keyed, [](Rig& own) { mirror_part(own, add_leg(own, 0, LegKind::upright)); });
  const auto heights = [&](const Rig& own, float time_s) {
    Posture posture(own);
    sample(own, own.clips[walk], time_s, Blending::curves, posture);
    std::vector<float> all;
    for (const Leg& leg : legs_of(own)) all.push_back(footing_of(leg, matrices(own, posture)).sole.y);
    return all;
  };
  for (const Key& key : keyed.clips[walk].keys) {
    for (std::size_t leg = 0; leg < 4; ++leg)
      CHECK(std::abs(heights(longer, key.time_s)[leg] - heights(keyed, key.time_s)[leg]) < 0.005F);
    for (const float height : heights(sixfold, key.time_s)) CHECK(height > -0.005F);
  }
}

TEST_CASE("six legs trot as two tripods, and no legs are refused") {
  const Rig rig = starting_body(6);
  Clip clip;
  set_gait(rig, rig.rest_pose(), {.footfall = Footfall::trot, .stride = 0.5F}, clip);
  Posture posture(rig);
  sample(rig, clip, clip.duration_s / 4, Blending::curves, posture);
  std::vector<std::string> down;
  for (const Leg& leg : legs_of(rig)) {
    if (footing_of(leg, matrices(rig, posture)).sole.y < 0.01F) down.push_back(rig.parts[leg.paw()].name);
  }
  CHECK(down == std::vector<std::string>{"left_paw", "left_paw 2", "right_paw 3"});
  const Rig box = starting_body(0);
  test::check_refused([&] { set_gait(box, box.rest_pose(), {}, clip); }, {"has no legs"});
}

scene::Ground slope_of(float degrees) {
  scene::Map heights(2, 2);
  heights.at(1, 0) = heights.at(1, 1) = 400 * std::tan(glm::radians(degrees));
  return scene::ground_from_heights(heights, {-200, -200}, 400);
}

TEST_CASE("on a slope of 20 degrees, and over bumps, a planted paw is within 2% of its leg from the ground") {
  scene::Ground bumps = scene::rolling_hills(5);
  bumps.size_m = glm::dvec2(50);
  float worst = 0;
  for (Rig rig : creatures()) {
    if (rig.clips.size() == 1) {
      Clip walk{.name = "walk"};
      set_gait(rig, stance_of(rig), {}, walk);
      add_clip(rig, walk);
    }
    const std::vector<Leg> legs = legs_of(rig);
    for (const scene::Ground& ground : {slope_of(20), bumps}) {
      Walker walker(rig);
      int planted = 0;
      for (int frame = 0; frame < 900; ++frame) {
        // Uphill, across and down; walking, then running, then standing.
        const float heading_rad = static_cast<float>(frame) / 100;
        walker.steer(glm::vec2(std::sin(heading_rad), std::cos(heading_rad)) *
                     (frame < 500   ? walker.walk_m_s()
                      : frame < 800 ? walker.run_m_s()
                                    : 0));
        walker.advance(1.0 / 50, ground);
        TunedMachine on_the_level = dynamic_cast<const TunedMachine&>(walker.machine());
        const std::vector<glm::mat4> level = matrices(rig, on_the_level.posture());
        const std::vector<glm::mat4> world = matrices(rig, walker.posture());
        for (const Leg& leg : legs) {
          if (std::abs(footing_of(leg, level).sole.y) > 0.005F * leg.length) continue;
          const glm::vec3 sole = walker.placement() * glm::vec4(footing_of(leg, world).sole, 1);
          const float gap =
              std::abs(sole.y - ground.height_at(walker.position_m + glm::dvec2(sole.x, sole.z))) /
              leg.length;
          CAPTURE(rig.name);
          CAPTURE(frame);
          REQUIRE(gap < 0.02F);
          worst = std::max(worst, gap);
          ++planted;
        }
      }
      CHECK(planted > 150 * count(legs));
    }
  }
  MESSAGE("worst gap, as a share of the leg: ", worst);
}

TEST_CASE("a steered creature turns, takes the gait of its speed, tilts with the slope and stops") {
  const Rig rig = test::built_in_rig();
  const scene::Ground ground = slope_of(20);
  Walker walker(rig);
  const auto after = [&](float speed_m_s) {
    walker.steer({speed_m_s, 0});
    walker.advance(4, ground);
    const glm::dvec2 start = walker.position_m;
    walker.advance(1, ground);
    CHECK(walker.position_m.x - start.x ==
          doctest::Approx(speed_m_s * std::cos(glm::radians(20.0F))).epsilon(0.02));
    return rig.clips[walker.machine().playhead().clip].name;
  };
  CHECK(after(0.9F) == "walk");
  CHECK(glm::degrees(walker.heading_rad) == doctest::Approx(90).epsilon(0.01));
  CHECK(glm::degrees(std::asin(walker.placement()[2].y)) == doctest::Approx(20).epsilon(0.01));
  CHECK(after(3) == "run");
  CHECK(after(0) == "idle");
}

TEST_CASE("a creature that faces -z and has no gait glides head first") {
  Rig rig = starting_body(0);
  rig.faces_back = true;
  add_clip(rig, {.name = "Swim", .keys = rig.clips[0].keys});
  Walker walker(rig, 2);
  walker.steer({0, 1});
  walker.advance(5, {});
  CHECK(walker.position_m.y > 4.5);
  CHECK(walker.placement()[2].z == doctest::Approx(-2));
  CHECK(walker.machine().playhead().clip == 1);
}

}  // namespace
}  // namespace zoetrope::rig
