#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/tree.hpp"

#include "editor/anatomy.hpp"
#include "editor/build.hpp"
#include "editor/edit.hpp"
#include "editor/sides.hpp"
#include "support/errors.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

Rig saved_and_opened(const Rig& rig) {
  io::Warnings warnings;
  Rig opened = read_rig(io::bytes_of(write_rig(rig)), "built", warnings);
  CHECK(warnings.empty());
  return opened;
}

std::vector<glm::mat4> matrices_at(const Rig& rig, int clip, float time_s) {
  Posture posture(rig);
  sample(rig, rig.clips[clip], time_s, Blending::curves, posture);
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, posture, world);
  return world;
}

float gap(const glm::mat4& a, const glm::mat4& b) { return glm::length((a - b) * glm::vec4(1, 2, 3, 1)); }

void random_build(Rig& rig, io::Random& random) {
  const int part = random.integer(0, count(rig.parts) - 1);
  const int other = random.integer(none, count(rig.parts) - 1);
  Clip& clip = rig.clips[random.integer(0, count(rig.clips) - 1)];
  switch (random.integer(0, 13)) {
    case 0: add_box(rig, part, Face(random.integer(0, 5))); break;
    case 1: add_leg(rig, part, LegKind(random.integer(0, 1))); break;
    case 2: add_eyes(rig, part); break;
    case 3: copy_part(rig, part); break;
    case 4:
    case 5: mirror_part(rig, part); break;
    case 6:
      rename_part(rig, part, std::array{"left", "lArm", "rArm", "x.L", "\"##"}[random.integer(0, 4)],
                  other % 2 == 0);
      break;
    case 7: reparent(rig, part, is_within(rig, other, part) ? none : other); break;
    case 8: delete_part(rig, part); break;
    case 9:
      reshape_part(rig, part, {test::random_vector(random, -1, 0), test::random_vector(random, 0, 1)});
      break;
    case 10: add_wave(rig, clip, part); break;
    case 11: clip.keys[0].pose.set_scale(part, test::random_vector(random, 0, 2)); break;
    case 12: clip.keys[0].pose.set_translation(part, test::random_vector(random, -1, 1)); break;
    default: other % 2 == 0 ? stand_on_ground(rig) : drop_unused_pictures(rig); break;
  }
}

TEST_CASE("any run of building leaves a rig that saves exactly") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    io::Random random(seed);
    Rig rig = starting_body(2 * static_cast<int>(seed % 4));
    int refused = 0;
    for (int step = 0; step < 40; ++step) {
      Rig edited = rig;
      try {
        random_build(edited, random);
        rig = edited;
      } catch (const io::Error&) {
        ++refused;
      }
    }
    CAPTURE(seed);
    CHECK(refused < 25);
    CHECK(saved_and_opened(rig) == rig);
  }
}

TEST_CASE("adding, copying and deleting parts leave the others moving as they did") {
  const Rig before = test::built_in_rig();
  Rig rig = before;
  mirror_part(rig, add_box(rig, find(rig.parts, "head"), Face::left));
  copy_part(rig, find(rig.parts, "left_arm"));
  delete_part(rig, find(rig.parts, "snout"));
  CHECK(rig.parts.size() == before.parts.size() + 4);
  const auto [was, is] = std::pair(matrices_at(before, 2, 0.21F), matrices_at(rig, 2, 0.21F));
  for (int part = 0; part < count(before.parts); ++part) {
    if (const int now = find(rig.parts, before.parts[part].name); now != none)
      CHECK(gap(was[part], is[now]) == 0);
  }
  CHECK(glm::mat3(is[find(rig.parts, "left_front_paw 2")]) ==
        glm::mat3(is[find(rig.parts, "left_front_paw")]));
  test::check_refused([&] { delete_part(rig, 0); }, {"at least one part"});
  test::check_refused([&] { mirror_part(rig, 0); }, {"middle"});
}

TEST_CASE("a mirrored limb is where a mirror shows it, and a part with a new parent stays put") {
  Rig rig = starting_body(0);
  const int arm = add_box(rig, 0, Face::left);
  rig.parts[arm].rest_deg = {20, 30, 40};
  rig.parts[add_box(rig, arm, Face::top)].rest_deg = {-50, 10, 5};
  rig.clips[0].keys[0].pose.rotations_deg[arm] = {7, 8, 9};
  mirror_part(rig, arm);
  const std::vector<glm::mat4> world = matrices_at(rig, 0, 0);
  const glm::vec4 point(1, 2, 3, 1);
  const glm::vec4 flip(-1, 1, 1, 1);
  CHECK(glm::distance(flip * (world[find(rig.parts, "left_box 2")] * point),
                      world[find(rig.parts, "right_box 2")] * (flip * point)) < 1e-5F);

  const glm::mat4 at_rest = rest_matrices(rig)[find(rig.parts, "left_box 2")];
  const int moved = reparent(rig, find(rig.parts, "left_box 2"), find(rig.parts, "right_box 2"));
  CHECK(rig.parts[rig.parts[moved].parent].name == "right_box 2");
  CHECK(gap(at_rest, rest_matrices(rig)[moved]) < 2e-3F);

  rename_part(rig, find(rig.parts, "right_box"), "horn", true);
  CHECK(rig.parts[twin_of(rig, find(rig.parts, "right_horn"))].name == "left_horn");
}

TEST_CASE("a deeper head keeps its eyes on its face") {
  Rig rig = test::built_in_rig();
  const int head = find(rig.parts, "head");
  const glm::vec3 eyes = rig.parts[find(rig.parts, "eyes")].pivot;
  reshape_part(rig, head, bounds(rig.parts[head]).grown({0, 0, 0.5F}));
  CHECK(glm::distance(rig.parts[find(rig.parts, "eyes")].pivot, eyes + glm::vec3(0, 0, 0.5F)) < 1e-5F);
}

TEST_CASE("a rig is saved as version 1 until it uses something new") {
  const auto version = [](const Rig& rig) {
    return write_rig(rig).find("\"version\": 1,") != std::string::npos ? 1 : 2;
  };
  Rig rig = test::built_in_rig();
  add_eyes(rig, add_box(rig, 0, Face::top));
  CHECK(version(rig) == 1);
  Pose& pose = rig.clips[0].keys[0].pose;
  pose.set_scale(3, {1, 2, 1});
  CHECK(version(rig) == 2);
  CHECK(read_pose(rig, write_pose(rig, pose), "clipboard") == pose);
  pose.set_scale(3, {1, 1, 1});
  CHECK(version(rig) == 1);
  rig.parts[1].rest_deg.x = 1;
  CHECK(version(rig) == 2);
}

TEST_CASE("keys move and scale a part, and a key added to a Bézier curve leaves its shape") {
  Rig rig = starting_body(0);
  Clip& clip = rig.clips[0];
  Pose far = rig.rest_pose();
  far.set_translation(0, {2, 0, 0});
  far.set_scale(0, {3, 1, 1});
  clip.keys = {{0, Curve::linear, rig.rest_pose()}, {4, Curve::linear, far}};
  CHECK((matrices_at(rig, 0, 1)[0] * glm::vec4(1, 0, 0, 1)).x == doctest::Approx(0.5 + 1.5));

  clip.keys[0] = {0, Curve::bezier, rig.rest_pose(), {far, rig.rest_pose()}};
  const Rig whole = rig;
  Pose between = rig.rest_pose();
  sample_keys(clip, 1.3F, Blending::curves, between);
  set_key(rig, 0, 1.3F, between);
  for (const float time_s : {0.4F, 1.0F, 2.0F, 3.5F})
    CHECK(gap(matrices_at(rig, 0, time_s)[0], matrices_at(whole, 0, time_s)[0]) < 1e-3F);
}

}  // namespace
}  // namespace zoetrope::rig
