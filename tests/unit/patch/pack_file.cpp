#include "zoetrope/patch/pack_file.hpp"

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/pack_writer.hpp"

#include "support/animations.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

Pack some_pack(Layout layout) {
  io::Random random(4);
  Pack pack = Packer(test::load(test::random_frames(70, 50, 8, random)), layout, {.page_size = 80}).result();
  pack.timeline.durations_ms[2] = 12.5;
  pack.timeline.tags = {{"wave \"é\"", 1, 4, Direction::pingpong}};
  return pack;
}

std::shared_ptr<io::MemoryFiles> saved(const Pack& pack) {
  auto files = std::make_shared<io::MemoryFiles>();
  for (io::OutputFile& file : PackWriter(pack).result())
    files->add("out/" + file.name, std::move(file.contents));
  return files;
}

}  // namespace

TEST_CASE("a pack reads back as it was written, and opens as input") {
  for (const Layout layout : test::all_layouts) {
    const Pack pack = some_pack(layout);
    REQUIRE(pack.layout == layout);
    const auto files = saved(pack);
    CHECK(read_pack(*files, "out") == pack);
    CHECK(Packer(test::load_files({files, {"out"}}), layout, {.page_size = 80}).result() == pack);
  }
}

TEST_CASE("a pack that points outside itself is refused") {
  const auto refused = [](Layout layout, const char* pointer, const io::Json& value,
                          std::string_view message) {
    const auto files = saved(some_pack(layout));
    io::Json json = io::parse_json(files->read("out/pack.json"), "");
    json[io::Json::json_pointer(pointer)] = value;
    files->add("out/pack.json", io::to_bytes(json.dump()));
    test::check_refused([&] { test::load_files({files, {"out"}}); }, {"out/", message});
  };
  refused(Layout::cells, "/version", 2, "version");
  refused(Layout::cells, "/layout", "hexagons", "layout");
  refused(Layout::cells, "/levels/0/cell_size", 0, "cell_size");
  refused(Layout::cells, "/levels/0/cell_size", 60, "do not hold");
  refused(Layout::cells, "/levels/0/pages/0", "gone.png", "gone.png");
  refused(Layout::cells, "/levels/0/frames/1/x", 5000, "outside its page");
  refused(Layout::cells, "/levels/1/width", 7, "half the size");
  refused(Layout::cells, "/levels", io::Json::array(), "levels");
  refused(Layout::whole, "/durations_ms", {40}, "as many as");
  refused(Layout::whole, "/durations_ms/0", 0, "durations_ms[0]");
  refused(Layout::whole, "/levels/0/frames/0/page", 99, "page");
  refused(Layout::rectangles, "/levels/0/frames/1/overlay/2", 71, "overlay[2]");
  refused(Layout::rectangles, "/levels/0/base/y", 79, "outside its page");
}
