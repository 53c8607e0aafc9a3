// Folders, lists and sheets.
#include "support/animations.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;
using test::check_refused;

namespace {

io::Rgba grey(int value) { return {static_cast<std::uint8_t>(value), 0, 0, 255}; }

struct Folder {
  std::shared_ptr<io::MemoryFiles> files = std::make_shared<io::MemoryFiles>();

  void add_frame(const std::string& name, int value) const {
    files->add("in/" + name, io::encode_png(io::Image(2, 2, grey(value))));
  }
  void add_text(const std::string& name, std::string_view text) const {
    files->add("in/" + name, io::to_bytes(text));
  }

  /// Four pixels by two, numbered 1 to 8.
  void add_sheet(const std::string& name) const {
    io::Image sheet(4, 2);
    for (int i = 0; i < 8; ++i) sheet.pixels[i] = grey(i + 1);
    files->add("in/" + name, io::encode_png(sheet));
  }

  auto open(std::vector<std::string> paths = {"in"}, Grid grid = {}) const {
    return test::load_files({files, std::move(paths)}, grid);
  }
};

std::vector<int> values(const io::Image& image) {
  std::vector<int> reds;
  for (const io::Rgba pixel : image.pixels) reds.push_back(pixel.r);
  return reds;
}

std::vector<int> first_values(const std::shared_ptr<const Animation>& animation) {
  std::vector<int> reds(animation->frame_count());
  for (int frame = 0; frame < animation->frame_count(); ++frame)
    reds[frame] = animation->frame(frame).at(0, 0).r;
  return reds;
}

}  // namespace

TEST_CASE("a folder or list plays in natural order, without its strays") {
  Folder folder;
  folder.add_frame("été 10.png", 3);
  folder.add_frame("Été 2.PNG", 2);
  folder.add_frame("été 1.png", 1);
  for (const char* stray : {"._été 1.png", "Thumbs.db", "notes.txt", "broken.json", "preview.gif"}) {
    folder.add_text(stray, "junk");
  }
  folder.add_text("settings.json", R"({"frames": 3})");
  CHECK(first_values(folder.open()) == std::vector{1, 2, 3});
  CHECK(first_values(folder.open({"in/été 10.png", "in/notes.txt", "in/Été 2.PNG"})) == std::vector{2, 3});
  CHECK(folder.open()->timeline().durations_ms[0] == doctest::Approx(1000.0 / 12));
}

TEST_CASE("what is no animation is refused by name") {
  Folder folder;
  folder.add_text("notes.txt", "junk");
  check_refused([&] { folder.open(); }, {"in: holds no"});
  check_refused([&] { folder.open({"in/notes.txt"}); }, {"notes.txt", "not a PNG"});
  check_refused([&] { folder.open({"in/gone.png"}); }, {"gone.png"});
  folder.add_text("hero.aseprite", "junk");
  check_refused([&] { folder.open(); }, {"hero.aseprite", "Aseprite image"});
  folder.add_frame("1.png", 1);
  folder.add_text("2.png", "junk");
  check_refused([&] { folder.open(); }, {"2.png"});
}

TEST_CASE("a grid sheet is cut row by row, without its blank tail") {
  Folder folder;
  folder.add_sheet("sheet.png");
  CHECK(first_values(folder.open({"in"}, {2, 2})) == std::vector{1, 3, 5, 7});
  check_refused([&] { folder.open({"in"}, {3, 1}); }, {"sheet.png", "4x2", "3 columns"});

  io::Image sparse(4, 1);
  sparse.at(2, 0) = grey(9);
  folder.files->add("in/sheet.png", io::encode_png(sparse));
  CHECK(first_values(folder.open({"in"}, {4, 1})) == std::vector{0, 0, 9});
}

TEST_CASE("an Aseprite sheet keeps its order, durations and tags") {
  Folder folder;
  folder.add_sheet("hero.png");
  folder.add_text("hero.json", R"({"frames": {
      "walk": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 70},
      "idle": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 200}},
    "meta": {"image": "C:\\Users\\art\\hero.png", "frameTags": [
      {"name": "both", "from": 0, "to": 1, "direction": "pingpong"}, {"name": "not exported", "from": 2, "to": 5}]}})");
  for (const char* path : {"in", "in/hero.json", "in/hero.png"}) {
    const auto animation = folder.open({path});
    CHECK(first_values(animation) == std::vector{3, 1});
    CHECK(animation->timeline() == Timeline{{70, 200}, {{"both", 0, 1, Direction::pingpong}}});
  }
}

TEST_CASE("numbered keys that a tool has sorted as text still play in order") {
  Folder folder;
  folder.add_sheet("hero.png");
  folder.add_text("hero.json", R"({"frames": {
      "hero 10.ase": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 70},
      "hero 9.ase": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 200}}})");
  CHECK(first_values(folder.open()) == std::vector{1, 3});
}

TEST_CASE("a TexturePacker sheet is sorted, turned back and untrimmed") {
  Folder folder;
  folder.add_sheet("atlas.png");
  folder.add_text("run.json", R"({"frames": [
      {"filename": "f10", "frame": {"x": 3, "y": 1, "w": 1, "h": 1}, "trimmed": true,
       "spriteSourceSize": {"x": 1, "y": 2, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 3}},
      {"filename": "f2", "frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true}],
    "animations": {"run": ["f2", "f10"]}, "meta": {"image": "atlas.png"}})");
  const auto animation = folder.open();
  CHECK(values(animation->frame(0)) == std::vector{3, 7, 2, 6, 1, 5});
  CHECK(values(animation->frame(1)) == std::vector{0, 0, 0, 0, 0, 8});
  CHECK(animation->timeline().tags == std::vector<Tag>{{"run", 0, 1}});
}

TEST_CASE("the parts of a multipack make one animation") {
  Folder folder;
  folder.add_frame("a.png", 1);
  folder.add_frame("b.png", 2);
  const std::string box = R"("frame": {"x": 0, "y": 0, "w": 2, "h": 2})";
  folder.add_text("a.json", R"({"frames": {"f2": {)" + box + "}}}");
  folder.add_text("b.json",
                  R"({"textures": [{"image": "b.png", "frames": [{"filename": "f1", )" + box + "}]}]}");
  CHECK(first_values(folder.open()) == std::vector{2, 1});
}

TEST_CASE("a bad sheet is refused with the place") {
  Folder folder;
  const auto refused = [&](const std::string& frame, std::string_view message) {
    folder.add_text("s.json",
                    R"({"frames": {"a": {"frame": )" + frame + R"(}}, "meta": {"image": "s.png"}})");
    check_refused([&] { folder.open(); }, {"s.json", message});
  };
  refused(R"({"x": 0, "y": 0, "w": 2, "h": 2})", "its image is missing: in/s.png");
  folder.add_sheet("s.png");
  refused(R"({"x": 3, "y": 0, "w": 2, "h": 2})", "\"a\" lies outside");
  refused(R"({"x": 0, "y": 0, "w": -2, "h": 2})", "frames.a.frame.w");
  refused(R"({"x": 0, "y": 0, "w": 30000, "h": 30000})", "limit");
  refused("{", "line 1");
}
