#include "zoetrope/patch/batch.hpp"

#include <doctest/doctest.h>

#include "zoetrope/patch/draw/levels.hpp"

#include "support/animations.hpp"
#include "support/gpu.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

TEST_CASE("cells draw what the classic layout draws") {
  constexpr int side = 200;
  test::Gpu gpu;
  io::Random random(1);
  const auto animation = test::load(test::random_frames(96, 80, 8, random));
  const Sprite classic(gpu.device, Packer(animation, Layout::rectangles).result());
  Batch batch(gpu.device);

  for (const bool borderless : {false, true}) {
    const Sprite cells(gpu.device, Packer(animation, Layout::cells, {.borderless = borderless}).result());
    REQUIRE(cells.layout() == Layout::cells);
    for (const double zoom : {1.4, 0.5, 0.35, 0.11}) {
      const scene::Camera2D camera{{1e9, -5}, glm::dvec2(side / 2.0), zoom};
      std::vector<Instance> instances(12);
      for (Instance& one : instances) {
        one = {.frame = random.integer(0, 7),
               .position = camera.point_at({random.uniform(0, side), random.uniform(0, side)}),
               .pivot = {48, 70},
               .scale = {random.integer(0, 1) * 2 - 1, 1},
               .clockwise_rad = random.uniform(-3, 3),
               .color = glm::vec4(random.uniform(), 1, random.uniform(), 1) * random.uniform(0.5F, 1)};
      }
      const io::Image together =
          gpu.render(side, side, [&] { batch.draw(cells, instances, camera, glm::vec2(side)); });
      const io::Image apart =
          gpu.render(side, side, [&] { batch.draw(classic, instances, camera, glm::vec2(side)); });
      CAPTURE(zoom);
      CHECK(test::difference(apart, io::Image(side, side)).share > 0.005);
      CHECK(test::difference(together, apart, 6).share < 0.002);
    }
  }
}

TEST_CASE("every layout draws its copies in one call, from any number of pages, each on its frame's pivot") {
  test::Gpu gpu;
  io::Random random(2);
  const auto animation = test::load(test::random_frames(40, 30, 23, random));
  Batch batch(gpu.device);
  for (const Layout layout : test::all_layouts) {
    for (const int page_size : {64, 100, 4096}) {
      Pack pack = Packer(animation, layout, {.page_size = page_size, .cell_size = 2}).result();
      pack.timeline.slices = {{"feet", {{5, {1, 2, 3, 3}, {}, glm::ivec2(6, 7)}}}};
      const Sprite sprite(gpu.device, pack);
      std::vector<Instance> instances;
      io::Image expected(200, 150);
      for (int frame = 0; frame < 23; ++frame) {
        const glm::ivec2 corner(frame % 5 * 40, frame / 5 * 30);
        instances.push_back({frame, corner + (frame < 5 ? glm::ivec2(0) : glm::ivec2(7, 9))});
        paste(animation->frame(frame), {0, 0, 40, 30}, expected, corner.x, corner.y);
      }
      gpu.device.reset_frame_counters();
      const io::Image drawn = gpu.render(200, 150, [&] {
        batch.draw(sprite, instances, {}, {200, 150}, true);
      });
      CHECK(gpu.device.counters().draw_calls == 1);
      CHECK(test::difference(drawn, expected).largest <= 1);
    }
  }
}

namespace {

/// Soft-edged blobs with a hole, of which the upper half changes.
std::vector<io::Image> blob_frames(io::Random& random) {
  std::vector<io::Image> frames(4, io::Image(190, 250));
  for (io::Image& frame : frames) {
    const glm::vec2 head{random.uniform(70, 120), random.uniform(60, 90)};
    for (int i = 0; i < frame.width * frame.height; ++i) {
      const glm::vec2 at = glm::ivec2(i % frame.width, i / frame.width);
      const float depth = std::min(std::max(55 - glm::distance(at, head), 92 - glm::distance(at, {95, 190})),
                                   glm::distance(at, {60, 200}) - 3);
      frame.pixels[i] = {static_cast<std::uint8_t>(at.x), static_cast<std::uint8_t>(at.y), 200,
                         static_cast<std::uint8_t>(std::clamp(depth * 30, 0.0F, 255.0F))};
    }
  }
  return frames;
}

}  // namespace

TEST_CASE("trimming, skipping and unpacking shade less, and change no pixel of a dense crowd of copies") {
  constexpr int side = 300;
  test::Gpu gpu;
  io::Random random(2);
  const Sprite sprite(gpu.device, Packer(test::load(blob_frames(random)), Layout::cells).result());
  REQUIRE(sprite.levels()[3].unpacked.width() > 0);
  Batch batch(gpu.device);
  for (const double zoom : {1.3, 0.7, 0.5, 0.3, 0.1}) {
    CAPTURE(zoom);
    const scene::Camera2D camera{{0, 0}, glm::dvec2(side / 2.0), zoom, random.uniform(-0.3F, 0.3F)};
    std::vector<Instance> instances(static_cast<std::size_t>(10 + 12 / zoom / zoom));
    for (Instance& one : instances) {
      one = {.frame = random.integer(0, 3),
             .position = camera.point_at({random.uniform(0, side), random.uniform(0, side)}),
             .pivot = {95, 125},
             .scale = {random.integer(0, 1) * 2 - 1, random.uniform(0.95F, 1.2F)},
             .clockwise_rad = random.uniform(-1, 1) * (random.integer(0, 4) == 0 ? 3 : 0.1F),
             .color = glm::vec4(random.uniform(), 1, 1, 1) * (random.integer(0, 5) == 0 ? 0.6F : 1)};
    }
    const auto draw = [&](const BatchOptions& options) {
      return gpu.render(side, side,
                        [&] { batch.draw(sprite, instances, camera, glm::vec2(side), false, options); });
    };
    const auto shaded = [&](BatchOptions options) {
      options.overdraw = true;
      double sum = 0;
      for (const io::Rgba pixel : draw(options).pixels) sum += pixel.b;
      return sum;
    };
    // A rasteriser rounds the corners, which moves the picture's own edge by a pixel here and there.
    CHECK(test::difference(draw({}), draw({.trim = false, .unpacked = false}), 6).share < 0.001);
    CHECK(test::difference(draw({}), draw({.skip_hidden = false}), 6).share < 0.001);
    if (zoom < 0.5) continue;
    CHECK(shaded({.skip_hidden = false}) < 0.9 * shaded({.trim = false}));
    CHECK(shaded({}) < 0.9 * shaded({.skip_hidden = false}));
  }
}
