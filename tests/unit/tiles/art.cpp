// Opacity, animation, the atlas, and the cover that opaque tiles make.
#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/atlas.hpp"
#include "zoetrope/tiles/cover.hpp"

#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;

namespace {

/// Three pictures of 4x4: opaque, opaque but for one step of alpha in one pixel, and clear.
Art three_pictures() {
  Art art{.sheets = {{"three.png", io::Image(12, 4)}}};
  io::for_each_point({.max = {8, 4}}, [&](Point at) { art.sheets[0].image.at(at.x, at.y) = {9, 9, 9, 255}; });
  art.sheets[0].image.at(7, 3).a = 254;
  art.add_grid(0, {0, 0}, {4, 4}, {3, 1});
  return art;
}

}  // namespace

TEST_CASE("opacity is found from the pixels of all frames") {
  Art art = three_pictures();
  using enum Opacity;
  CHECK(find_opacities(art) == std::vector{clear, opaque, partial, clear});
  art.pictures[1].frames = {{1, 100}, {3, 100}};
  art.pictures[3].frames = {{1, 100}};
  CHECK(find_opacities(art) == std::vector{clear, partial, partial, opaque});
}

TEST_CASE("an animation loops, before time 0 too") {
  Art art = three_pictures();
  art.pictures[1].frames = {{2, 150}, {3, 50}};
  CHECK(art.frame_at(1, 0.149) == 2);
  CHECK(art.frame_at(1, 0.15) == 3);
  CHECK(art.frame_at(1, 2e6) == 2);
  CHECK(art.frame_at(1, -0.01) == 3);
  CHECK(art.frame_at(2, 5) == 2);
}

TEST_CASE("every picture is whole in the atlas, on as many pages as it takes") {
  io::Random random(3);
  Art art{.sheets = {{"noise.png", io::Image(64, 64)}}};
  for (io::Rgba& pixel : art.sheets[0].image.pixels)
    pixel = {static_cast<std::uint8_t>(random.bits()), 0, 0, 255};
  for (int count = 0; count < 80; ++count) {
    art.add(0, {random.integer(0, 32), random.integer(0, 32)},
            {random.integer(1, 32), random.integer(1, 32)});
  }
  const Atlas atlas = build_atlas(art, {.most_side = 64});
  CHECK(atlas.pages.size() > 1);
  int wrong = 0;
  for (std::size_t id = 1; id < art.pictures.size(); ++id) {
    const Picture& picture = art.pictures[id];
    const AtlasCell cell = atlas.cells[id];
    io::for_each_point({.max = picture.size}, [&](Point at) {
      const io::Rgba packed = atlas.pages[cell.page].at(cell.corner.x + at.x, cell.corner.y + at.y);
      wrong += packed == art.sheets[0].image.at(picture.corner.x + at.x, picture.corner.y + at.y) ? 0 : 1;
    });
  }
  CHECK(wrong == 0);
  test::check_refused([&] { build_atlas(art, {.most_side = 16}); }, {"noise.png", "end at 16"});
  test::check_refused([&] { build_atlas(art, {.most_side = 64, .most_pages = 2}); },
                      {"noise.png", "2 atlas pages"});
}

TEST_CASE("opaque art can have an atlas page of its own") {
  const Art art = three_pictures();
  CHECK(build_atlas(art, {}).pages.size() == 1);
  const Atlas atlas = build_atlas(art, {.opaque_apart = true});
  CHECK(atlas.cells[1].page != atlas.cells[2].page);
}

TEST_CASE("the cover keeps each pixel that shows exactly once, and none that is empty") {
  constexpr int width = 150;
  constexpr int height = 40;
  Cover cover;
  std::vector<ScreenBox> shown;
  shown.reserve(1000);
  for (int seed = 0; seed < 30; ++seed) {
    io::Random random(seed);
    io::Raster<int> covered(width, height);
    cover.reset({width, height});
    int wrong = 0;
    for (int layer = 0; layer < 4; ++layer) {
      io::Raster<Opacity> content(width, height);
      shown.clear();
      for (int top = 0, bottom = 0; top < height; top = bottom) {
        bottom = std::min(top + random.integer(0, 12), height);
        for (int left = 0, right = 0; left < width; left = right) {
          right = std::min(left + random.integer(0, 90), width);
          const auto kind = static_cast<Opacity>(random.integer(0, 2));
          if (kind != Opacity::clear) cover.add_run(left, right, kind == Opacity::opaque);
          io::for_each_point({{left, top}, {right, bottom}},
                             [&](Point at) { content.at(at.x, at.y) = kind; });
        }
        REQUIRE(cover.end_row(top, bottom, shown));
      }

      io::Raster<int> drawn(width, height);
      for (const ScreenBox& box : shown)
        io::for_each_point({box.min, box.max}, [&](Point at) { ++drawn.at(at.x, at.y); });
      for (std::size_t at = 0; at < drawn.pixels.size(); ++at) {
        const int most = content.pixels[at] == Opacity::clear ? 0 : 1;
        wrong += drawn.pixels[at] > most || (covered.pixels[at] == 0 && drawn.pixels[at] < most) ? 1 : 0;
        covered.pixels[at] |= content.pixels[at] == Opacity::opaque ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a full layer is one quad, and leaves nothing of the layer behind it") {
  Cover cover;
  cover.reset({128, 30});
  for (const std::size_t quads : {1, 0}) {
    std::vector<ScreenBox> shown;
    shown.reserve(8);
    for (int top = 0; top < 30; top += 10) {
      cover.add_run(0, 128, true);
      cover.end_row(top, top + 10, shown);
    }
    CHECK(shown.size() == quads);
  }
}
