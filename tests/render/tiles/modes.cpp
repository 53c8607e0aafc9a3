// After any sequence of scrolls, jumps, zooms and resizes, `classic` and `tuned` draw what `plain` draws.
#include "zoetrope/io/picture.hpp"

#include "scenes.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

/// Pictures 1 to 16 are 8x8, 17 is animated, and 18 and 19 are oversized and offset, and 20 has clear
/// margins.
Art mixed_art() {
  Art art = noise_art();
  art.add_grid(0, {0, 0}, {8, 8}, {4, 4});
  art.pictures[art.add(0, {0, 0}, {8, 8})].frames = {{2, 100}, {14, 150}};
  art.pictures[art.add(0, {3, 9}, {13, 20})].offset = {-4, 3};
  art.pictures[art.add(0, {8, 2}, {16, 12})].drawn_size = {11, 7};
  io::Image& inset = art.sheets.emplace_back(Sheet{"inset", io::Image(12, 16)}).image;
  io::paste(art.sheets[0].image, {0, 0, 7, 9}, inset, 1, 5);
  art.add(1, {0, 0}, {12, 16});
  return art;
}

/// A box of cells that `plain` builds quickly, round a point that a later jump reaches.
Layer random_layer(io::Random& random, Point home_px) {
  constexpr std::array speeds{0.0, 0.3, 0.5, 1.0, 1.0, -0.7, 1.5};
  Layer layer{.speed = {speeds[random.integer(0, 6)], speeds[random.integer(0, 6)]},
              .offset_px = {random.uniform(-9, 9), random.uniform(-9, 9)},
              .tint = {1, random.uniform(), 1, random.integer(0, 3) == 0 ? 0.6F : 1}};
  const bool fits = random.integer(0, 2) > 0;
  Tiling& tiling = layer.tiling;
  tiling.grid = {.orientation = static_cast<Orientation>(fits ? 0 : random.integer(0, 4)),
                 .cell_px = {8, 8},
                 .right_to_left = random.integer(0, 1) == 1,
                 .bottom_to_top = random.integer(0, 1) == 1,
                 .skew_px = {2, -1},
                 .stagger_columns = random.integer(0, 1) == 1,
                 .hex_side_px = 4};
  const Point place = tiling.grid.places_anchored_in({home_px, home_px}).min;
  const Point middle = tiling.grid.cell_of(place);
  tiling.bounds = Box{middle, middle}.grown({random.integer(2, 30), random.integer(2, 30)});
  tiling.turns = true;
  const int last = fits ? 17 : 20;
  for (int id = 1; id <= last; ++id) tiling.palette.push_back(id);

  // Patches of nothing, of opaque tiles and of anything, so that there is something to skip.
  tiling.provider = make_provider([seed = random.bits(), last](Point cell) {
    const int patch = io::Random(seed, floor_div(cell.x, 5), floor_div(cell.y, 4)).integer(0, 2);
    io::Random random(seed, cell.x, cell.y, 1);
    const auto flags = static_cast<std::uint32_t>(random.bits()) & Tile::flags;
    return Tile{patch == 0 ? 0 : random.integer(1, patch == 1 ? 8 : last) | flags};
  });
  layer.sprites = {
      {.tile = {18}, .position = home_px, .size = {20, 9}, .rotation_degrees = random.uniform(0, 360)}};
  return layer;
}

void move(View& view, io::Random& random, glm::dvec2 home) {
  switch (random.integer(0, 7)) {
    case 0: view.centre = home + glm::dvec2(random.uniform(-150, 150), random.uniform(-150, 150)); break;
    case 1: view.centre = random.integer(0, 2) == 0 ? -home : home; break;
    case 2:
      view.zoom = std::array{1.0, 2.0, 0.5, 1.9392626, double{random.uniform(0.3F, 6)}}[random.integer(0, 4)];
      break;
    case 3: view.size_px = {random.integer(1, 140), random.integer(1, 100)}; break;
    case 4: view.snap = !view.snap; break;
    default: view.centre += glm::dvec2(random.uniform(-20, 20), random.uniform(-9, 9));
  }
}

}  // namespace

TEST_CASE("the modes draw the same pixels") {
  Gpu gpu({.minimum_limits = true});
  int with_something = 0;
  for (int seed = 0; seed < 16; ++seed) {
    io::Random random(seed);
    const Point home =
        std::array{Point{0, 0}, Point{1 << 24, -40}, Point{-1'000'000'000, 1'000'000'000}}[seed % 3];
    Scene scene{.art = mixed_art(), .parallax_origin = home};
    for (int layer = 0; layer < 4; ++layer) scene.layers.push_back(random_layer(random, home));
    Renderer plain(gpu.device, scene, Method::plain);
    Renderer classic(gpu.device, scene, Method::classic);
    Renderer tuned(gpu.device, scene, Method::tuned);

    View view{.centre = home, .size_px = {96, 64}};
    for (int step = 0; step < 40; ++step) {
      CAPTURE(seed);
      CAPTURE(step);
      move(view, random, home);
      if (step % 7 == 6) scene.layers[random.integer(0, 3)].visible ^= true;
      const DrawOptions options{.seconds = step * 0.07};
      const io::Image expected = shot(gpu, plain, view, options);
      with_something += expected != io::Image(expected.width, expected.height) ? 1 : 0;
      CHECK(difference(shot(gpu, classic, view, options), expected).largest == 0);
      CHECK(difference(shot(gpu, tuned, view, options), expected).largest == 0);
      if (step % 4 != 0) continue;
      const io::Image whole = shot(gpu, tuned, view, {.smooth = true, .skip_hidden = false});
      CHECK(difference(shot(gpu, tuned, view, {.smooth = true}), whole).largest == 0);
    }
  }
  CHECK(with_something > 400);
}

TEST_CASE("scrolling asks for the entering edge alone, and `tuned` uploads no more than that") {
  Gpu gpu;
  const Scene scene = one_layer(noise_art(), [](Point) { return Tile{1}; });
  for (const Method method : {Method::classic, Method::tuned}) {
    Renderer renderer(gpu.device, scene, method);
    shot(gpu, renderer, {.centre = {0, 0}, .size_px = {80, 48}});
    CHECK(renderer.residency(0).asked == 11 * 7);
    const gl::Counters before = gpu.device.counters();
    shot(gpu, renderer, {.centre = {-8, 0}, .size_px = {80, 48}});
    CHECK(renderer.residency(0).asked == 11 * 7 + 7);
    CHECK(gpu.device.counters().gpu_bytes == before.gpu_bytes);
    if (method != Method::tuned) continue;
    CHECK(gpu.device.counters().uploaded_bytes - before.uploaded_bytes == 7 * 16 + 16);  // And one quad.
    CHECK(gpu.device.counters().triangles - before.triangles == 2);
  }
}

TEST_CASE("`tuned` shades nothing that is behind opaque tiles") {
  Gpu gpu;
  Scene scene = one_layer(noise_art(), [](Point) { return Tile{1}; });
  scene.layers.resize(3, Layer(scene.layers[0]));
  scene.layers[1].speed = {0.37, 0.5};
  Renderer renderer(gpu.device, scene);
  const View view{.centre = {13, 5}, .size_px = {64, 64}};
  const io::Image once = shot(gpu, renderer, view, {.overdraw = true});
  const int thrice = shot(gpu, renderer, view, {.skip_hidden = false, .overdraw = true}).at(0, 0).r;
  CHECK(once == io::Image(64, 64, once.at(0, 0)));
  CHECK(std::abs(thrice - 3 * once.at(0, 0).r) <= 2);
}

TEST_CASE("a changed world shows after a refresh, and a picture that the art lacks is nothing") {
  Gpu gpu;
  Tile tile;
  const Scene scene = one_layer(noise_art(), [&](Point) { return tile; });
  const View view{.centre = {4, 4}, .size_px = {8, 8}};
  for (const Method method : all_methods) {
    Renderer renderer(gpu.device, scene, method);
    tile = {12345};
    CHECK(shot(gpu, renderer, view) == io::Image(8, 8));
    tile = {2};
    renderer.refresh(0);
    CHECK(shot(gpu, renderer, view).at(1, 2) == scene.art.sheets[0].image.at(9, 2));
  }
}
