#include <cmath>

#include <doctest/doctest.h>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/draw/read_back.hpp"

#include "support/animations.hpp"
#include "support/gpu.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

constexpr int side = 160;

/// A seeded animation in every layout, the plain one first, on pages small enough to spill.
struct Subject {
  test::Gpu gpu;
  Batch batch{gpu.device};
  std::vector<io::Image> frames;
  std::vector<Sprite> sprites;

  explicit Subject(std::vector<io::Image> images) : frames(std::move(images)) {
    const auto animation = test::load(frames);
    const auto add = [&](Layout layout, const PackOptions& options) {
      sprites.emplace_back(gpu.device, Packer(animation, layout, options).result());
      REQUIRE(sprites.back().layout() == layout);
    };
    for (const Layout layout : test::all_layouts) add(layout, {.page_size = 128});
    add(Layout::cells, {.cell_size = 12});
    add(Layout::cells, {.page_size = 128, .borderless = true});
  }

  io::Image draw(const Sprite& sprite, int frame, const scene::Camera2D& camera,
                 glm::vec4 color = glm::vec4(1), glm::vec4 backdrop = glm::vec4(0)) {
    const Instance one{.frame = frame, .color = color};
    return gpu.render(
        side, side,
        [&] {
          batch.draw(sprite, {&one, 1}, camera, glm::vec2(side));
        },
        backdrop);
  }
};

std::vector<io::Image> noisy_frames(int seed) {
  io::Random random(seed);
  return test::random_frames(random.integer(90, 127), random.integer(90, 127), 10, random);
}

glm::vec4 bilinear(const io::Image& image, glm::vec2 position) {
  const auto pixel = [&](glm::ivec2 at) {
    const io::Rgba p = image.at(glm::clamp(at.x, 0, image.width - 1), glm::clamp(at.y, 0, image.height - 1));
    return glm::vec4(p.r, p.g, p.b, p.a);
  };
  const glm::ivec2 first = glm::floor(position - 0.5F);
  const glm::vec2 weight = position - 0.5F - glm::vec2(first);
  return glm::mix(glm::mix(pixel(first), pixel(first + glm::ivec2(1, 0)), weight.x),
                  glm::mix(pixel(first + glm::ivec2(0, 1)), pixel(first + 1), weight.x), weight.y);
}

}  // namespace

TEST_CASE("every frame reads back as its source") {
  Subject subject(noisy_frames(1));
  for (const Sprite& sprite : subject.sprites) {
    for (int frame = 0; frame < 10; ++frame) {
      CHECK(test::difference(read_back(subject.gpu.device, subject.batch, sprite, frame),
                             test::premultiplied(subject.frames[frame]))
                .largest <= 1);
    }
  }
}

TEST_CASE("scaled, turned and shifted, every layout is within 2/255 of plain") {
  Subject subject(noisy_frames(2));
  io::Random random(3);
  for (int round = 0; round < 80; ++round) {
    const float scale = round % 4 == 0 ? random.uniform(0.05F, 1) : random.uniform(1, 8);
    CAPTURE(scale);
    const scene::Camera2D camera{{random.uniform(0, 100), random.uniform(0, 100)},
                                 glm::vec2(side / 2.0F),
                                 scale,
                                 round % 3 == 0 ? 0 : random.uniform(0, 6.3F)};
    const io::Image plain = subject.draw(subject.sprites[0], round % 10, camera);
    for (const Sprite& sprite : subject.sprites)
      CHECK(test::difference(subject.draw(sprite, round % 10, camera), plain).largest <= 2);

    // Among other copies it is trimmed, and a pixel whose centre is on its edge may fall either way.
    const std::array<Instance, 2> copies{{{.frame = round % 10}, {.position = {1e5, 0}}}};
    const auto inside_edge = [&](const Sprite& sprite) {
      io::Image image = subject.gpu.render(
          side, side, [&] { subject.batch.draw(sprite, copies, camera, glm::vec2(side)); });
      for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 point = camera.point_at(glm::dvec2(glm::ivec2(i % side, i / side)) + 0.5);
        const glm::dvec2 gap = glm::abs(glm::min(point, glm::dvec2(sprite.width(), sprite.height()) - point));
        if (std::min(gap.x, gap.y) * scale < 0.01) image.pixels[i] = {};
      }
      return image;
    };
    const io::Image whole = inside_edge(subject.sprites[0]);
    for (const Sprite& sprite : subject.sprites)
      CHECK(test::difference(inside_edge(sprite), whole).largest <= 2);
  }
}

TEST_CASE("the picture is the source filtered on the CPU, times the colour") {
  Subject subject(noisy_frames(4));
  const io::Image source = test::premultiplied(subject.frames[7]);
  const glm::vec4 color(0.5F, 0.25F, 0.125F, 0.5F);
  const scene::Camera2D camera{{45.3F, 44.6F}, glm::vec2(side / 2.0F), 2.7F, 0.4F};
  io::Image expected(side, side);
  for (int i = 0; i < side * side; ++i) {
    const glm::vec3 centre = glm::vec3(glm::ivec2(i % side, i / side), 0.5F) + 0.5F;
    const glm::vec<4, std::uint8_t> p = glm::round(bilinear(source, camera.point_at(centre)) * color);
    expected.pixels[i] = {p.r, p.g, p.b, p.a};
  }
  for (const Sprite& sprite : subject.sprites) {
    CHECK(test::difference(subject.draw(sprite, 7, camera, color), expected).largest <= 2);
  }
}

TEST_CASE("at a quarter size, a fine pattern is flat grey with no seam, and stays so from frame to frame") {
  io::Random random(5);
  std::vector<io::Image> frames(8, io::Image(120, 120, {0, 0, 0, 255}));
  for (io::Image& frame : frames) {
    for (int i = 0; i < 120 * 120; i += 2) frame.pixels[i] = {255, 255, 255, 255};
    paste(test::noise(8, 8, random), {0, 0, 8, 8}, frame, 100, 100);
  }
  Subject subject(frames);
  for (const Sprite& sprite : subject.sprites) {
    for (int frame = 0; frame < 8; ++frame) {
      const glm::vec2 drift(0.11F * static_cast<float>(frame));
      const io::Image still = crop(subject.draw(sprite, frame, {{}, drift, 0.25F}), {1, 1, 22, 22});
      CHECK(test::difference(still, io::Image(22, 22, {128, 128, 128, 255})).largest == 0);
    }
  }
}

TEST_CASE("a white disc on transparent black has no dark fringe") {
  std::vector<io::Image> frames(6, io::Image(100, 100));
  for (int i = 0; i < 100 * 100; ++i) {
    if (std::hypot(i % 100 - 50, std::floor(i / 100.0) - 50) > 30) continue;
    for (io::Image& frame : frames) frame.pixels[i] = {255, 255, 255, 255};
  }
  Subject subject(frames);
  for (const Sprite& sprite : subject.sprites) {
    for (const float scale : {0.3F, 1.57F}) {
      const io::Image on_white =
          subject.draw(sprite, 0, {{50, 50}, {80.3F, 80}, scale, 0.3F}, glm::vec4(1), glm::vec4(1));
      CHECK(test::difference(on_white, io::Image(side, side, {255, 255, 255, 255})).largest <= 1);
    }
  }
}

TEST_CASE("a frame is one draw of two triangles, and the GPU holds the pack and its small levels unpacked") {
  test::Gpu gpu({.minimum_limits = true});
  Batch batch(gpu.device);
  io::Random random(6);
  const std::vector<io::Image> frames = test::random_frames(2100, 40, 6, random);
  const Pack pack = Packer(test::load(frames), Layout::cells, {.page_size = 2048}).result();
  const std::uint64_t before = gpu.device.counters().gpu_bytes;
  const Sprite sprite(gpu.device, pack);
  const std::uint64_t held = gpu.device.counters().gpu_bytes - before;
  CHECK(held >= pack.bytes_with_mips());
  CHECK(held <= pack.bytes_with_mips() + pack.packed_bytes() / 5);

  const Instance one{.frame = 3};
  gpu.render(8, 8, [&] { batch.draw(sprite, {&one, 1}, {}, {8, 8}); });
  CHECK(gpu.device.counters().draw_calls == 1);
  CHECK(gpu.device.counters().triangles == 2);
  CHECK(test::difference(read_back(gpu.device, batch, sprite, 3), test::premultiplied(frames[3])).largest <=
        1);
}
