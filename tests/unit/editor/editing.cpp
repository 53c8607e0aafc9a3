#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/import/write.hpp"

#include "editor/document.hpp"
#include "editor/edit.hpp"
#include "editor/sides.hpp"
#include "support/errors.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

void random_edit(Rig& rig, Cursor& at, io::Random& random) {
  Clip& clip = rig.clips[at.clip];
  switch (random.integer(0, 10)) {
    case 0: at.key = set_key(rig, at.clip, random.uniform(-1, 7), test::random_pose(rig, random)); break;
    case 1: at.key = move_key(clip, at.key, random.uniform(-1, 7)); break;
    case 2: delete_key(clip, at.key); break;
    case 3: set_duration(clip, random.uniform(-1, 5)); break;
    case 4: at.clip = add_clip(rig, clip); break;
    case 5: delete_clip(rig, at.clip); break;
    case 6: rename_clip(rig, at.clip, "\"##" + std::to_string(random.bits())); break;
    case 7: clip.keys[at.key].pose = mirrored(rig, clip.keys[at.key].pose); break;
    case 8: add_state(rig, at.clip); break;
    case 9: delete_state(rig, 0); break;
    default: add_blink(rig, clip, random.uniform(-1, 7)); break;
  }
}

TEST_CASE("any run of edits leaves a rig that saves exactly, and undoes and redoes exactly") {
  for (unsigned seed = 0; seed < 8; ++seed) {
    io::Random random(seed);
    Document document(test::built_in_rig("chick"));
    std::vector<Rig> history = {document.rig()};
    for (int step = 0; step < 80; ++step) {
      document.select({random.integer(0, 5), random.integer(0, 9)});
      document.apply("edit", [&](Rig& rig, Cursor& at) { random_edit(rig, at, random); });
      if (document.rig() != history.back()) history.push_back(document.rig());
    }
    io::Warnings warnings;
    CHECK(read_rig(io::bytes_of(write_rig(document.rig())), "edited", warnings) == document.rig());
    for (auto rig = history.rbegin(); rig != history.rend(); ++rig, document.undo())
      CHECK(document.rig() == *rig);
    CHECK(document.revision() == 0);
    for (auto rig = history.begin(); rig != history.end(); ++rig, document.redo())
      CHECK(document.rig() == *rig);
  }
}

TEST_CASE("a drag is one step of undo, and a refused edit is none") {
  const Rig original = test::built_in_rig();
  Document document(original);
  document.select({2, 3});
  for (int step = 0; step < 5; ++step)
    document.apply_gesture("drag", [](Rig& rig, Cursor&) { rig.parts[0].size.x += 1; });
  document.end_gesture();
  document.select({});
  test::check_refused(
      [&] { document.apply("rename", [](Rig& rig, Cursor&) { rename_clip(rig, 0, "walk"); }); }, {"already"});
  document.undo();
  CHECK(document.rig() == original);
  CHECK(document.undo_label() == nullptr);
  CHECK(document.cursor().key == 3);
}

TEST_CASE("undo and redo show the clip that they change") {
  Document document(test::built_in_rig());
  document.select({2, 0});
  document.apply("slow", [](Rig& rig, Cursor& at) { set_duration(rig.clips[at.clip], 9); });
  for (const auto step : {&Document::undo, &Document::redo}) {
    document.select({0, 0});
    (document.*step)();
    CHECK(document.cursor().clip == 2);
  }
}

TEST_CASE("where each clip is a state, new and renamed clips are too") {
  Rig rig = test::random_rig(3, 0);
  const int added = add_clip(rig, rig.clips[0]);
  rename_clip(rig, added, "hop");
  REQUIRE(rig.states.size() == 2);
  CHECK(rig.states[1].name == "hop");
  CHECK(rig.states[1].clip == added);
}

TEST_CASE("a mirrored pose puts every part where a mirror shows its twin") {
  const Rig rig = test::built_in_rig();
  io::Random random(3);
  Posture posture(rig);
  std::vector<glm::mat4> world(rig.parts.size());
  std::vector<glm::mat4> reflected = world;
  posture.pose = test::random_pose(rig, random);
  compose(rig, posture, world);
  posture.pose = mirrored(rig, posture.pose);
  compose(rig, posture, reflected);
  CHECK(rig.parts[twin_of(rig, find(rig.parts, "left_hind_paw"))].name == "right_hind_paw");
  const glm::vec4 point(1, 2, 3, 1);
  const glm::vec4 flip(-1, 1, 1, 1);
  for (int part = 0; part < count(rig.parts); ++part) {
    CHECK(glm::distance(flip * (world[part] * point), reflected[twin_of(rig, part)] * (flip * point)) <
          1e-4F);
  }
}

}  // namespace
}  // namespace zoetrope::rig
