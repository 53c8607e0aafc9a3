// Maps and heights.
#include <doctest/doctest.h>

#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/io/random.hpp"

#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

using scene::Map, scene::map_side;

scene::Ground ground_of(const Land& land, const Map& heights = {}) {
  SettingsFile file{{{}, {}, land}};
  if (!heights.pixels.empty()) file.height_map.values = std::make_shared<scene::HeightMap>(heights);
  return file.ground();
}

Map random_map(io::Random& random) {
  Map map(random.integer(1, 90), random.integer(1, 90));
  for (float& value : map.pixels) value = random.uniform();
  return map;
}

}  // namespace

TEST_CASE("a map is centred on the origin with its top row toward -z, and mirrors beyond its edges") {
  Map map(4, 2);
  map.pixels = {0, 0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F};
  const scene::Ground land = ground_of({.relief_m = 10, .map_size_m = 40}, map);
  CHECK(land.height_at({-15, -5}) == doctest::Approx(0));
  CHECK(land.height_at({15, -5}) == doctest::Approx(3));
  CHECK(land.height_at({-15, 5}) == doctest::Approx(4));
  CHECK(land.height_at({0, 0}) == doctest::Approx(3.5));
  CHECK(land.height_at({35, -5}) == doctest::Approx(2));
  CHECK(land.height_at({5 + 80e6, -5}) == doctest::Approx(2));
}

TEST_CASE("no relief makes level ground at height 0") {
  CHECK(ground_of({.relief_m = 0}).height_at({123.4, -56.7}) == 0);
}

TEST_CASE("the hills have no step anywhere along a line through their seams") {
  const scene::Ground land = ground_of({});
  float steepest = 0;
  for (int step = -8000; step < 8000; ++step) {
    const glm::dvec2 point = glm::dvec2(0.1, 0.07) * double(step);
    steepest = std::max(steepest, std::abs(land.height_at(point + 0.1) - land.height_at(point)));
  }
  CHECK(steepest > 0.01F);
  CHECK(steepest < 0.15F);
}

TEST_CASE("a square's height range holds every point of it") {
  io::Random random(7);
  int strays = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Map map = trial > 3 ? random_map(random) : Map();
    const scene::Ground land = ground_of({.map_size_m = random.uniform(16, 300)}, map);
    for (int square = 0; square < 60; ++square) {
      const glm::dvec2 corner(random.uniform(-900, 900), random.uniform(-900, 900));
      const double size = 1 << random.integer(0, 8);
      const glm::vec2 range = land.height_range(corner, size);
      for (int point = 0; point < 30; ++point) {
        const float y = land.height_at(corner + size * glm::dvec2(random.uniform(), random.uniform()));
        strays += int{y < range[0] - 1e-3F || y > range[1] + 1e-3F};
      }
    }
  }
  CHECK(strays == 0);
}

TEST_CASE("a ray meets the ground where the height says") {
  const scene::Ground land = ground_of({});
  const glm::dvec2 scroll(1e5, -40);
  const glm::vec3 eye(0, land.height_at(scroll) + 4, 0);
  const glm::vec3 hit = land.hit({eye, {0, -0.6F, -0.8F}}, scroll, 0.5F, 50).value_or(eye);
  CHECK(std::abs(hit.y - 0.5F - land.height_at(scroll + glm::dvec2(hit.x, hit.z))) < 0.01F);
  CHECK_FALSE(land.hit({eye, {0, 1, 0}}, scroll, 0.5F, 50));
}

TEST_CASE("a map is brightness times alpha, and a large one is averaged down") {
  io::Image image(3, 1);
  image.pixels = {{255, 255, 255, 255}, {255, 0, 0, 255}, {255, 255, 255, 51}};
  const Map small = decode_map(io::encode_png(image), "small.png");
  CHECK(small.at(0, 0) == 1);
  CHECK(small.at(1, 0) == doctest::Approx(1.0 / 3));
  CHECK(small.at(2, 0) == doctest::Approx(0.2));

  io::Image stripes(2 * map_side, 1, {0, 0, 0, 255});
  for (int x = 0; x < stripes.width; x += 2) stripes.at(x, 0) = {255, 255, 255, 255};
  CHECK(decode_map(io::encode_png(stripes), "stripes.png") == Map(map_side, 1, 0.5F));

  test::check_refused([] { decode_map(io::bytes_of(std::string("no picture")), "hills.png"); },
                      {"hills.png"});
}
