#include "zoetrope/patch/import/survey.hpp"

#include "support/animations.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

std::vector<io::Image> frames_with_small_changes() {
  io::Random random(2);
  return test::random_frames(150, 130, 12, random);
}

void check_pages_fit(const Pack& pack, int page_size) {
  for (const Level& level : pack.levels) {
    for (const io::Image& page : level.pages) CHECK(std::max(page.width, page.height) <= page_size);
    for (const io::Image& page : level.index_pages) CHECK(std::max(page.width, page.height) <= page_size);
  }
}

}  // namespace

TEST_CASE("any animation unpacks to its frames, at every level, in every layout") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    const int width = random.integer(1, 64);
    const int height = random.integer(1, 64);
    const std::vector<io::Image> frames = test::random_frames(width, height, random.integer(1, 9), random);
    const auto animation = test::load(frames);
    const PackOptions options{.page_size = random.integer(64, 200), .borderless = seed % 3 == 0};
    const Pack plain = Packer(animation, Layout::whole, options).result();
    CHECK(plain.packed_bytes() == plain.source_bytes());

    for (const Layout layout : test::all_layouts) {
      const Pack pack = Packer(animation, layout, options).result();
      check_pages_fit(pack, options.page_size);
      if (layout == Layout::cells) {
        CHECK(pack.packed_bytes() <= plain.packed_bytes());
        CHECK(pack.bytes_with_mips() <= plain.bytes_with_mips());
      }
      for (int frame = 0; frame < pack.frame_count(); ++frame) {
        io::Image expected = test::premultiplied(frames[frame]);
        for (int level = 0; level < static_cast<int>(pack.levels.size());
             ++level, expected = halve(expected)) {
          CHECK(pack.unpack(frame, level) == expected);
        }
      }
    }
  }
}

TEST_CASE("halving takes the rounded mean and repeats an odd edge") {
  io::Image image(3, 2);
  image.pixels = {{255, 0, 1, 255}, {255, 0, 0, 255}, {8, 8, 8, 8},
                  {0, 0, 1, 10},    {0, 3, 0, 20},    {0, 0, 0, 0}};
  CHECK(halve(image).pixels == std::vector<io::Rgba>{{128, 1, 1, 135}, {4, 4, 4, 4}});
}

TEST_CASE("colour hidden under alpha 0 is no change") {
  io::Image first(40, 40, {255, 0, 0, 0});
  io::Image second(40, 40, {0, 9, 0, 0});
  first.at(5, 5) = second.at(5, 5) = {1, 2, 3, 255};
  const auto animation = test::load({first, second});
  CHECK(animation->picture_count() == 1);
  CHECK(Packer(animation, Layout::rectangles).result().levels[0].frames[1].overlay.empty());
}

TEST_CASE("an overlay is the change and one pixel around it, inside the picture") {
  std::vector<io::Image> frames(3, io::Image(20, 20));
  frames[1].at(5, 7).a = frames[1].at(9, 8).a = frames[2].at(19, 0).a = 1;
  const Level level = Packer(test::load(frames), Layout::rectangles).result().levels[0];
  CHECK(level.frames[1].overlay == io::Rect{4, 6, 7, 4});
  CHECK(level.frames[2].overlay == io::Rect{18, 0, 2, 2});
}

TEST_CASE("cells are shared only where their borders agree, and empty ones are not stored") {
  io::Image image(32, 8, {9, 9, 9, 255});
  clear(image, {16, 0, 16, 8});
  CellSet borderless({8, 0});
  CHECK(borderless.add(image).pixels == std::vector<std::uint32_t>{1, 1, 0, 0});
  CellSet bordered({8, 1});
  CHECK(bordered.add(image).pixels == std::vector<std::uint32_t>{1, 2, 0, 0});
  image.at(24, 3).a = 1;
  CHECK(bordered.add(image).pixels == std::vector<std::uint32_t>{1, 2, 3, 4});
}

TEST_CASE("the analysis pass foretells each pack's size, and no cell size beats its choice") {
  const auto animation = test::load(frames_with_small_changes());
  const Costs costs = Survey(animation).result();
  CHECK(Packer(animation, Layout::rectangles).result().packed_bytes() == costs.rectangles);
  CHECK(Packer(animation, Layout::cells).result().packed_bytes() == costs.cells);
  REQUIRE(costs.trials.size() > 4);
  for (const CellTrial& trial : costs.trials) {
    CHECK(Packer(animation, Layout::cells, {.cell_size = trial.shape.size}).result().packed_bytes() ==
          trial.bytes);
    CHECK(trial.bytes >= costs.cells);
  }
}

TEST_CASE("cells spill to more pages, even for a frame larger than a page") {
  const std::vector<io::Image> frames = frames_with_small_changes();
  const Pack pack = Packer(test::load(frames), Layout::cells, {.page_size = 64}).result();
  REQUIRE(pack.layout == Layout::cells);
  CHECK(pack.levels[0].pages.size() > 4);
  check_pages_fit(pack, 64);
  CHECK(pack.unpack(11) == test::premultiplied(frames[11]));
}

TEST_CASE("frames with nothing in common are stored whole, and repeats once") {
  io::Random random(1);
  const io::Image first = test::noise(50, 50, random);
  const Pack pack = Packer(test::load({first, test::noise(50, 50, random), first}), Layout::cells).result();
  CHECK(pack.layout == Layout::whole);
  CHECK(pack.packed_bytes() == 2 * io::image_bytes(50, 50));
}

TEST_CASE("progress never goes back and ends at 1") {
  for (const Layout layout : test::all_layouts) {
    Packer packer(test::load(frames_with_small_changes()), layout);
    for (float before = 0; packer.step(); before = packer.progress()) CHECK(packer.progress() >= before);
    CHECK(packer.progress() == doctest::Approx(1));
  }
}

TEST_CASE("a pack over the limit is refused before it is built") {
  class Blank final : public CountedSource {
    int count() const override { return 1100; }
    Frame make(int /*index*/) override { return {io::Image(512, 512), 0, "blank.png"}; }
  };
  const auto animation = Loader(std::make_unique<Blank>()).result();
  test::check_refused([&] { Packer(animation, Layout::whole).finish(); }, {"blank.png", "once packed"});
  CHECK(Packer(animation, Layout::cells).result().packed_bytes() < 20'000);
}

TEST_CASE("frames of different sizes are refused by name, or aligned") {
  const io::Rgba red{255, 0, 0, 255};
  const std::vector<io::Image> frames{io::Image(1, 1, red), io::Image(5, 3)};
  test::check_refused([&] { test::load(frames); }, {"frame 1: is 5x3", "frame 0 is 1x1", "--align"});
  CHECK(test::load(frames, {.align = Align::top_left})->frame(0).at(0, 0) == red);
  CHECK(test::load(frames, {.align = Align::center})->frame(0).at(2, 1) == red);
  CHECK(test::load(frames, {.align = Align::bottom})->frame(0).at(2, 2) == red);
  CHECK(test::load(frames, {.align = Align::right})->frame(0).at(4, 1) == red);
}

TEST_CASE("the timeline follows durations and directions") {
  const Timeline timeline{.durations_ms = {100, 300, 100, 100}};
  const auto every_tenth = [&](const Tag& tag) {
    std::string frames;
    for (int tenth = 0; tenth < 9; ++tenth) frames += std::to_string(timeline.frame_at(tenth * 0.1, tag));
    return frames;
  };
  CHECK(every_tenth(timeline.all()) == "011123011");
  CHECK(every_tenth({"", 1, 3, Direction::reverse}) == "321113211");
  CHECK(every_tenth({"", 1, 3, Direction::pingpong}) == "111232111");
  CHECK(every_tenth({"", 1, 3, Direction::pingpong_reverse}) == "321112321");
  CHECK(every_tenth({"", 2, 2, Direction::pingpong}) == "222222222");
  CHECK(timeline.frame_at(-0.05) == 3);
  CHECK(timeline.start_seconds(2, timeline.all()) == doctest::Approx(0.4));
}

TEST_CASE("redrawing only what differs gives the whole picture and its mip level") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    io::Random random(seed);
    const std::vector<io::Image> frames =
        test::random_frames(random.integer(1, 70), random.integer(1, 70), 9, random);
    const auto animation = test::load(frames);
    int shown = 0;
    io::Image image = animation->frame(shown);
    io::Image half = halve(image);
    for (int step = 0; step < 20; ++step) {
      const int next = random.integer(0, 8);
      halve_again(image, animation->redraw(image, animation->picture_of(shown), animation->picture_of(next)),
                  half);
      shown = next;
      REQUIRE(image == test::premultiplied(frames[next]));
      REQUIRE(half == halve(image));
    }
  }
}

TEST_CASE("a tolerance makes noisy frames one picture, and moves no pixel by more than it") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    io::Random random(seed);
    std::vector<io::Image> frames(6, io::Image(30, 20));
    for (std::size_t index = 0; index < frames.size(); ++index) {
      // The last three drift away by three levels a frame.
      const int middle = 100 + 3 * std::max(static_cast<int>(index) - 2, 0);
      for (io::Rgba& pixel : frames[index].pixels)
        pixel = {static_cast<std::uint8_t>(middle + random.integer(-2, 2)), 0, 0, 255};
    }
    CHECK(test::load(frames)->picture_count() == 6);
    const auto animation = test::load(frames, {.tolerance = 4});
    CHECK(animation->picture_of(2) == animation->picture_of(0));
    for (int frame = 0; frame < 6; ++frame) {
      const io::Image kept = animation->frame(frame);
      for (std::size_t at = 0; at < kept.pixels.size(); ++at)
        REQUIRE(std::abs(kept.pixels[at].r - frames[frame].pixels[at].r) <= 4);
    }
  }
}
