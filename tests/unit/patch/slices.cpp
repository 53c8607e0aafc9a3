// Slices and pivots, from sheets to packs.
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/import/pack_writer.hpp"

#include "support/animations.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

Pack pack_of(const std::string& json, const LoadOptions& options = {}) {
  io::MemoryFiles files;
  files.add("hero.png", io::encode_png(io::Image(40, 20, {9, 9, 9, 255})));
  files.add("hero.json", io::to_bytes(json));
  return load(files, "hero.json", options);
}

const std::string two_frames = R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "duration": 50},
                                              {"frame": {"x": 10, "y": 0, "w": 10, "h": 20}, "duration": 50}],)";

}  // namespace

TEST_CASE("a sheet's slices come through a saved pack, and a game gets their boxes in its world") {
  const Pack pack = pack_of(two_frames + R"("meta": {"slices": [
      {"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 6, "y": 2, "w": 4, "h": 3}, "center": {"x": 1, "y": 1, "w": 2, "h": 1}}]},
      {"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 3, "y": 16, "w": 4, "h": 4}, "pivot": {"x": 2, "y": 4}}]}]}})");
  io::MemoryFiles saved;
  for (const io::OutputFile& file : PackWriter(pack).result()) saved.add(file.name, file.contents);
  CHECK((read_pack(saved, "pack.json").timeline == pack.timeline));
  CHECK(pack.timeline.slice_at("hit", 1)->centre == io::Rect{1, 1, 2, 1});
  CHECK(pack.timeline.pivot_at(1) == glm::ivec2(5, 20));

  CHECK(!slice_of(pack, {.frame = 0}, "hit"));
  CHECK(slice_of(pack, {.frame = 1, .position = {100, 50}, .scale = {-2, 1}}, "hit") ==
        io::Box<2, double>{{90, 32}, {98, 35}});
  CHECK(slice_of(pack, {.frame = 1, .pivot = {0, 0}}, "hit") == io::Box<2, double>{{6, 2}, {10, 5}});
  test::check_refused([&] { slice_of(pack, {}, "hurt"); }, {"the pack", "feet, hit"});
}

TEST_CASE("an export of one tag takes the slices of the sprite's own frames") {
  const Pack pack =
      pack_of(two_frames + R"("meta": {"frameTags": [{"name": "cut", "from": 4, "to": 5}], "slices": [
      {"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}},
                               {"frame": 5, "bounds": {"x": 7, "y": 0, "w": 1, "h": 1}}]}]}})");
  CHECK(pack.timeline.slice_at("hit", 0)->box.x == 0);
  CHECK(pack.timeline.slice_at("hit", 1)->box.x == 7);
}

TEST_CASE("a sheet's pivots stay on their pixels, whether frames are lined up by them or aligned") {
  const std::string json =
      R"({"frames": {"a1": {"frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "pivot": {"x": 0.5, "y": 1}},
                                          "a2": {"frame": {"x": 10, "y": 0, "w": 30, "h": 10}, "pivot": {"x": 0.1, "y": 1}}}})";
  const Timeline lined_up = pack_of(json).timeline;
  CHECK(lined_up.pivot_at(0) == glm::ivec2(5, 20));
  CHECK(lined_up.pivot_at(1) == glm::ivec2(5, 20));
  CHECK(lined_up.slices.at(0).keys.size() == 1);
  const Timeline aligned = pack_of(json, {.align = Align::center}).timeline;
  CHECK(aligned.pivot_at(0) == glm::ivec2(15, 20));
  CHECK(aligned.pivot_at(1) == glm::ivec2(3, 15));
}
