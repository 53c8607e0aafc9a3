// FBX's transforms, curves and layers, against their definitions.
#include <cstring>

#include <doctest/doctest.h>
#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/anim/import/fbx/euler.hpp"
#include "zoetrope/io/random.hpp"

#include "support/fbx.hpp"

using namespace zoetrope;
using namespace zoetrope::test::fbx;
using doctest::Approx;

namespace {

constexpr std::array orders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

glm::dmat4 moved(glm::dvec3 by) { return glm::translate(glm::dmat4(1), by); }

glm::dmat4 rotated(glm::dvec3 degrees, std::string_view order = "xyz") {
  glm::dmat4 matrix(1);
  for (const char name : order)
    matrix =
        glm::rotate(glm::dmat4(1), glm::radians(degrees[name - 'x']), glm::dmat3(1)[name - 'x']) * matrix;
  return matrix;
}

/// Of keys whose slopes are in their data.
double hermite(const std::vector<Key>& keys, double time_s) {
  std::size_t i = 0;
  while (i + 2 < keys.size() && keys[i + 1].time_s <= time_s) ++i;
  const double h = keys[i + 1].time_s - keys[i].time_s;
  const double t = (time_s - keys[i].time_s) / h;
  return (2 * t * t * t - 3 * t * t + 1) * keys[i].value + (t * t * t - 2 * t * t + t) * h * keys[i].data[0] +
         (3 * t * t - 2 * t * t * t) * keys[i + 1].value + (t * t * t - t * t) * h * keys[i].data[1];
}

/// A triangle that one curve moves along x, from 1.
Opened sliding(const std::vector<Key>& keys, double from_s, double to_s, const Records& more = {}) {
  Scene scene;
  const Id node = scene.node("a");
  scene.triangle(node);
  scene.animate(scene.take("slide", from_s, to_s), node, "Lcl Translation", {keys, {}, {}}, more);
  return Opened(scene);
}

float degrees_about_z(glm::vec3 point) { return glm::degrees(std::atan2(point.y, point.x)); }

}  // namespace

TEST_CASE("an FBX node follows its curves and all its pivots to a twentieth of a bake's tolerance") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    const auto vector = [&](float most) {
      return glm::dvec3{random.uniform(-most, most), random.uniform(-most, most),
                        random.uniform(-most, most)};
    };
    const int order = seed % 6;
    // Few keys far apart, or a key on every frame.
    const int pieces = seed % 4 == 0 ? 30 : random.integer(1, 4);
    const auto curves = [&](float middle, float most) {
      const float reach = pieces == 30 ? most / 40 : most;
      std::vector<std::vector<Key>> three(3);
      for (std::vector<Key>& keys : three) {
        for (int key = 0; key <= pieces; ++key)
          keys.push_back({1.0 * key / pieces,
                          middle + random.uniform(-reach, reach),
                          cubic,
                          {random.uniform(-most, most), random.uniform(-most, most)}});
      }
      return three;
    };
    const std::array fixed = {vector(1), vector(1), vector(180), vector(180),
                              vector(1), vector(1), vector(1),   vector(90)};
    const std::array names = {"RotationOffset", "RotationPivot", "PreRotation",          "PostRotation",
                              "ScalingOffset",  "ScalingPivot",  "GeometricTranslation", "GeometricRotation"};
    Records properties = {property("RotationOrder", {Value(order)})};
    for (std::size_t i = 0; i < fixed.size(); ++i) properties.push_back(property(names[i], fixed[i]));
    const std::array keyed = {curves(0, 2), curves(0, 400), curves(1, 0.4F)};

    Scene scene;
    const Id node = scene.node("a", 0, properties);
    scene.triangle(node);
    const Id layer = scene.take("all", 0, 1);
    scene.animate(layer, node, "Lcl Translation", keyed[0]);
    scene.animate(layer, node, "Lcl Rotation", keyed[1]);
    scene.animate(layer, node, "Lcl Scaling", keyed[2]);
    const Opened opened(scene);

    double worst = 0;
    for (int look = 0; look < 100; ++look) {
      const float time_s = random.uniform();
      const auto value = [&](int i) {
        return glm::dvec3(hermite(keyed[i][0], time_s), hermite(keyed[i][1], time_s),
                          hermite(keyed[i][2], time_s));
      };
      const glm::dmat4 matrix = moved(value(0)) * moved(fixed[0]) * moved(fixed[1]) * rotated(fixed[2]) *
                                rotated(value(1), orders[order]) * glm::inverse(rotated(fixed[3])) *
                                moved(-fixed[1]) * moved(fixed[4]) * moved(fixed[5]) *
                                glm::scale(glm::dmat4(1), value(2)) * moved(-fixed[5]) * moved(fixed[6]) *
                                rotated(fixed[7]);
      worst = std::max(
          worst, glm::distance(glm::dvec3(opened.at(time_s)), glm::dvec3(matrix * glm::dvec4(1, 0, 0, 1))));
    }
    constexpr double reach_of_its_pivots = 4;
    CHECK(worst < reach_of_its_pivots / 1000 / 20);
  }
}

TEST_CASE("Euler angles come back from a rotation in every order") {
  io::Random random(1);
  for (int round = 0; round < 120; ++round) {
    const anim::fbx::RotationOrder order = anim::fbx::rotation_order(round % 6);
    glm::dvec3 degrees{random.uniform(-179, 179), random.uniform(-179, 179), random.uniform(-179, 179)};
    degrees[order[1]] /= 2;
    CHECK(glm::distance(anim::fbx::to_euler(anim::fbx::from_euler(degrees, order), order), degrees) < 1e-6);
  }
}

TEST_CASE("an FBX curve goes on beyond its keys in the way and as often as it says") {
  const auto at = [](char type, int repetitions, float time_s) {
    const Records rule = {{"Type", {int{type}}}, {"Repetition", {repetitions}}};
    const Records more = {{"Pre-Extrapolation", {}, rule}, {"Post-Extrapolation", {}, rule}};
    return sliding({{0, 0}, {0.5, 1}, {1, 4}}, -5, 5, more).at(time_s + 5).x - 1;
  };
  CHECK(at('C', -1, 2.25F) == Approx(4));
  CHECK(at('K', -1, 2.25F) == Approx(11.5));
  CHECK(at('K', -1, -2) == Approx(-4));
  CHECK(at('R', -1, 2.25F) == Approx(0.5));
  CHECK(at('R', -1, -0.25F) == Approx(2.5));
  CHECK(at('R', 1, 2.25F) == Approx(4));
  CHECK(at('R', 1, -1.25F) == Approx(0));
  CHECK(at('M', -1, 1.25F) == Approx(2.5));
  CHECK(at('M', -1, -1.25F) == Approx(2.5));
  CHECK(at('M', 1, 3.25F) == Approx(0));
  CHECK(at('A', -1, 2.25F) == Approx(8.5));
  CHECK(at('A', -1, -0.25F) == Approx(-1.5));
  CHECK(at('A', 2, 4.5F) == Approx(12));
}

TEST_CASE("FBX keys hold, jump and ease by their weights") {
  const Opened steps = sliding({{0, 0, held}, {1, 1, 0x102}, {2, 2}, {3, 4, held}, {4, 9}}, 0, 4);
  for (const auto& [time_s, x] : {std::pair(0.999F, 0.0), {1.001F, 2}, {2.5F, 3}, {3.999F, 4}, {4, 9}})
    CHECK(steps.at(time_s).x - 1 == Approx(x));

  // Level handles of 0.8 and 0.1: halfway along the Bezier, time is (3 * 0.8 + 3 * 0.9 + 1) / 8.
  const std::uint32_t bits = 8000U | 1000U << 16U;
  Key first{0, 0, cubic | 0x3000000};
  std::memcpy(&first.data[2], &bits, sizeof bits);
  CHECK(sliding({first, {1, 1, cubic}}, 0, 1).at(0.7625F).x - 1 == Approx(0.5).epsilon(1e-4));
}

TEST_CASE("an FBX curve that creeps has no jumps, which would double a bake") {
  std::vector<Key> keys(100);
  for (int frame = 0; frame < 100; ++frame) keys[frame] = {frame / 30.0, 100 + 0.0005F * frame};
  const Opened opened = sliding(keys, 0, 3);
  CHECK(opened.model.clips[0].channels.at(0).interpolation == anim::Channel::Interpolation::linear);
}

TEST_CASE("FBX angles that wrap between two frames take the short way, but whole turns are made") {
  const auto spinning = [](const std::vector<Key>& keys) {
    Scene scene;
    const Id node = scene.node("a");
    scene.triangle(node);
    scene.animate(scene.take("spin", 0, keys.back().time_s), node, "Lcl Rotation", {{}, {}, keys});
    return Opened(scene);
  };
  for (const int flags : {0x4, 0x108}) {
    std::vector<Key> keys;
    for (const float degrees : {5, 3, 1, 359, 357, 355})
      keys.push_back({static_cast<double>(keys.size()) / 30, degrees, flags});
    const Opened wrapped = spinning(keys);
    for (float frame = 0.25F; frame < 5; frame += 0.25F)
      CHECK(std::abs(degrees_about_z(wrapped.at(frame / 30)) - (5 - 2 * frame)) < 0.01F);
  }
  for (int turns = 1; turns <= 24; ++turns)
    CHECK(degrees_about_z(spinning({{0, 0}, {1, 360.0F * turns}}).at(0.25F / turns)) ==
          Approx(90).epsilon(1e-4));
}

TEST_CASE("FBX layers add, replace and blend by their weights, unless muted") {
  const auto layered = [](const char* name, int mode, const Records& more = {}, bool fades = false) {
    Scene scene;
    const Id node = scene.node("a");
    scene.triangle(node);
    const auto constant = [&](float value) {
      const std::vector<Key> keys = {{0, value}};
      return name == std::string_view("Lcl Rotation") ? std::vector<std::vector<Key>>{{}, {}, keys}
                                                      : std::vector<std::vector<Key>>{keys, {}, {}};
    };
    scene.animate(scene.take("both", 0, 1), node, name, constant(4));
    Records properties = more;
    properties.push_back(property("BlendMode", {Value(mode)}));
    properties.push_back(property("Weight", {Value(50.0)}));
    const Id layer = scene.layer(properties);
    scene.animate(layer, node, name, constant(16));
    if (fades) scene.animate(layer, layer, "Weight", {{{0, 0}, {1, 100}}});
    return Opened(scene).at(0.25F);
  };
  CHECK(layered("Lcl Translation", 0).x - 1 == Approx(12));
  CHECK(layered("Lcl Translation", 1).x - 1 == Approx(16));
  CHECK(layered("Lcl Translation", 2).x - 1 == Approx(10));
  CHECK(layered("Lcl Translation", 0, {}, true).x - 1 == Approx(8));
  CHECK(layered("Lcl Translation", 0, {property("Mute", {Value(1)})}).x - 1 == Approx(4));
  CHECK(layered("Lcl Scaling", 0).x == Approx(16));
  CHECK(layered("Lcl Scaling", 2).x == Approx(8));
  CHECK(layered("Lcl Scaling", 0, {property("ScaleAccumulationMode", {Value(1)})}).x == Approx(12));
  CHECK(degrees_about_z(layered("Lcl Rotation", 0)) == Approx(12));
  CHECK(degrees_about_z(layered("Lcl Rotation", 2)) == Approx(10));
}

TEST_CASE("a joint keeps its inherit mode in a clip from another FBX file") {
  for (const auto& [mode, tip] : {std::pair(0, glm::vec3(3, 3, 0)), {1, {3, 1, 0}}, {2, {3, 1, 0}}}) {
    const auto file = [mode = mode](bool is_clip) {
      Scene scene;
      const Id arm = scene.node("arm");
      const Id hand = scene.node(
          "hand", arm,
          {property("Lcl Translation", glm::dvec3(1, 0, 0)), property("Lcl Rotation", glm::dvec3(0, 0, 90)),
           property("InheritType", {Value(mode)})});
      if (is_clip) scene.animate(scene.take("reach", 0, 1), arm, "Lcl Scaling", {{{0, 1}, {1, 3}}, {}, {}});
      if (!is_clip) scene.triangle(hand);
      return scene.binary();
    };
    const Opened opened({{"a.fbx", file(false)}, {"b.fbx", file(true)}});
    CHECK(glm::distance(opened.at(1), tip) < 1e-5F);
    CHECK(opened.at(1, 1).x == Approx(mode == 1 ? 0 : 2));
  }
}

TEST_CASE("a T-pose take gives way to the clips of other FBX files, and a named pose stays") {
  const auto file = [](const char* take, float degrees) {
    Scene scene;
    const Id node = scene.node("hips");
    scene.triangle(node);
    scene.animate(scene.take(take, 0, 1), node, "Lcl Rotation", {{{0, 0}, {1, degrees}}, {}, {}});
    return scene.binary();
  };
  const Opened posed({{"hero.fbx", file("mixamo.com", 0)}, {"jump.fbx", file("mixamo.com", 40)}});
  REQUIRE(posed.model.clips.size() == 1);
  CHECK(posed.model.clips[0].name == "jump");
  CHECK(Opened({{"hero.fbx", file("guard", 0)}, {"jump.fbx", file("mixamo.com", 40)}}).model.clips.size() ==
        2);
}

TEST_CASE("keys show and hide an FBX mesh, through its parents too") {
  Scene scene;
  const Id hand = scene.node("hand", 0, {property("Visibility", {Value(0.0)})});
  scene.triangle(scene.node("sword", hand));
  scene.triangle(scene.node("ring", hand, {property("Visibility Inheritance", {Value(0)})}));
  scene.triangle(scene.node("collider", 0, {property("Visibility", {Value(0.0)})}));
  scene.animate(scene.take("draw", 0, 1), hand, "Visibility", {{{0, 0, held}, {0.5, 1, held}}});
  const Opened opened(scene);
  REQUIRE(opened.model.parts.size() == 2);
  CHECK(opened.at(0.49F).x == 0);
  CHECK(opened.at(0.51F).x == Approx(1));
  CHECK(opened.at(0.49F, 3).x == Approx(1));
}

TEST_CASE("what would change the picture of an FBX file and is not read is named") {
  Scene scene;
  const Id node = scene.node("a");
  scene.triangle(node, {{"Smoothness", {2}}});
  scene.add("Constraint", "", "Parent-Child");
  scene.add("Geometry", "", "NurbsSurface");
  scene.connect(scene.node("target"), node, "LookAtProperty");
  scene.animate(scene.take("fade", 0, 1), scene.add("Material", "", ""), "DiffuseFactor", {{{0, 0}, {1, 1}}});
  const Opened opened(scene);
  for (const char* word : {"subdivision", "constraints", "NURBS", "look-at", "keys on materials"})
    CHECK_MESSAGE(opened.warned(word), word);
}
