// Actors among scenery, against a painter's sort on the CPU.
#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/patch/batch.hpp"

#include "scenes.hpp"
#include "support/animations.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;

namespace {

constexpr glm::ivec2 view_px{320, 200};

struct Painted {
  double feet;
  glm::ivec2 corner;
  io::Image premultiplied;
  bool mirrored = false;
};

io::Image paint(std::vector<Painted> things, glm::ivec2 view_corner) {
  std::stable_sort(things.begin(), things.end(),
                   [](const Painted& a, const Painted& b) { return a.feet < b.feet; });
  io::Image canvas(view_px.x, view_px.y);
  for (const auto& [feet, corner, image, mirrored] : things) {
    for (int i = 0; i < image.width * image.height; ++i) {
      const glm::ivec2 at =
          corner - view_corner +
          glm::ivec2(mirrored ? image.width - 1 - i % image.width : i % image.width, i / image.width);
      if (!Box{.max = view_px}.contains(at)) continue;
      const io::Rgba over = image.pixels[i];
      io::Rgba& under = canvas.at(at.x, at.y);
      const auto blend = [&](int top, int bottom) {
        return static_cast<std::uint8_t>(top + (bottom * (255 - over.a) + 127) / 255);
      };
      under = {blend(over.r, under.r), blend(over.g, under.g), blend(over.b, under.b),
               blend(over.a, under.a)};
    }
  }
  return canvas;
}

}  // namespace

TEST_CASE("1,000 actors of every layout are sorted among tall tiles and tile objects in one call") {
  test::Gpu gpu;
  io::Random random(5);
  std::vector<patch::Pack> packs;
  std::vector<patch::Sprite> sprites;
  for (const patch::Layout layout : test::all_layouts) {
    packs.push_back(patch::Packer(test::load(test::random_frames(10, 14, 40, random)), layout).result());
    sprites.emplace_back(gpu.device, packs.back());
  }
  patch::Actors actors(gpu.device);

  for (const Orientation orientation : {Orientation::orthogonal, Orientation::isometric}) {
    Scene scene{test::noise_art()};
    const PictureId tall = scene.art.add(0, {0, 0}, {16, 32});
    const PictureId bush = scene.art.add(0, {16, 6}, {14, 20});
    scene.art.pictures[bush].feet = {0.5, 0.75};
    const auto image_of = [&](PictureId id) {
      const Picture& picture = scene.art.pictures[id];
      return test::premultiplied(crop(scene.art.sheets[0].image,
                                      {picture.corner.x, picture.corner.y, picture.size.x, picture.size.y}));
    };
    const auto has_tile = [](Point cell) { return wrap(cell.x * 5 + cell.y * 3, 7) == 0; };
    scene.layers.resize(2);
    scene.layers[0].tiling = {make_provider([=](Point cell) { return Tile{has_tile(cell) ? tall : 0}; }),
                              {orientation, {16, 8}},
                              {{-40, -40}, {40, 40}},
                              {tall}};
    scene.layers[1].offset_px = {3, -5};

    // Where Tiled puts a tile: its bottom left corner on that of its cell's box.
    std::vector<Painted> things;
    const bool is_isometric = orientation == Orientation::isometric;
    scene.layers[0].tiling.grid.in_drawing_order({{-40, -40}, {40, 40}}, [&](Point place) {
      const glm::ivec2 cell = scene.layers[0].tiling.grid.cell_of(place);
      const glm::ivec2 box = is_isometric ? glm::ivec2(8 * (cell.x - cell.y - 1), 4 * (cell.x + cell.y))
                                          : cell * glm::ivec2(16, 8);
      if (has_tile(cell))
        things.push_back({box.y + (is_isometric ? 4.0 : 8.0), box + glm::ivec2(0, 8 - 32), image_of(tall)});
    });
    const auto some_place = [&] { return glm::ivec2{random.integer(-170, 170), random.integer(-110, 120)}; };
    for (int i = 0; i < 80; ++i) {
      const glm::ivec2 corner = some_place();
      const PictureId id = i % 2 == 0 ? bush : tall;
      scene.layers[1].sprites.push_back({{id}, corner, scene.art.pictures[id].size});
      things.push_back({corner.y - 5 + (id == bush ? 15.0 : 32.0), corner + glm::ivec2(3, -5), image_of(id)});
    }
    actors.clear();
    for (int i = 0; i < 1000; ++i) {
      const glm::ivec2 feet = some_place();
      const patch::Instance one{random.integer(0, 39), feet, {5, 13}, {i % 4 == 0 ? -1 : 1, 1}};
      actors.add(sprites[i % 3], {&one, 1}, i % 2 == 0);
      things.push_back(
          {one.position.y, feet - glm::ivec2(5, 13), packs[i % 3].unpack(one.frame), i % 4 == 0});
    }

    const io::Image expected = paint(things, -view_px / 2);
    for (const Method method : test::all_methods) {
      Renderer renderer(gpu.device, scene, method);
      const DrawOptions options{.sorting = {&actors, 0, 1}};
      CHECK(test::difference(test::shot(gpu, renderer, {.size_px = view_px}, options), expected).largest <=
            4);
      gpu.render(view_px.x, view_px.y, [&] {
        gpu.device.reset_frame_counters();
        const std::uint64_t allocations = app::allocation_count();
        renderer.draw({.size_px = view_px}, options);
        CHECK(app::allocation_count() == allocations);
        CHECK(gpu.device.counters().draw_calls == 1);
      });
    }
  }
}

TEST_CASE(
    "scaled, rotated and tinted actors are drawn as a batch draws them, however often their atlas fills") {
  test::Gpu gpu({.minimum_limits = true});
  io::Random random(6);
  const patch::Sprite sprite(
      gpu.device,
      patch::Packer(test::load(test::random_frames(400, 400, 30, random)), patch::Layout::cells).result());
  const Scene scene{test::noise_art(), {Layer()}};
  Renderer renderer(gpu.device, scene);
  patch::Actors actors(gpu.device);
  patch::Batch batch(gpu.device);
  for (int frame = 0; frame < 45; ++frame) {
    const View view{.size_px = view_px, .zoom = frame < 40 ? 2 : 0.25};
    const patch::Instance one{frame % 30, {9, 4}, {200, 200}, {-1, 1}, 0.3F, {1, 0.5F, 0.2F, 1}};
    actors.clear();
    actors.add(sprite, {&one, 1});
    const io::Image alone = gpu.render(view_px.x, view_px.y, [&] {
      batch.draw(sprite, {&one, 1}, camera_of(scene, scene.layers[0], view), view_px);
    });
    CHECK(test::difference(test::shot(gpu, renderer, view, {.sorting = {&actors}}), alone).share < 0.002);
  }
  std::vector<patch::Instance> all(30, {.pivot = {0, 0}});
  for (int frame = 0; frame < 30; ++frame) all[frame].frame = frame;
  actors.add(sprite, all);
  CHECK_THROWS_AS(actors.cutouts({{0, 0}, {9, 9}}, 1), io::Error);
}
