// What a game does with a map: changing tiles, drawing between layers, and crossing a world.
#include <fmt/format.h>

#include "zoetrope/tiles/tile_map.hpp"

#include "scenes.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

/// room.tmx has three layers of 8x8 cells, the second at half speed.
io::MemoryFiles room_files() {
  io::MemoryFiles files;
  files.add("tiles.png", io::encode_png(noise_art().sheets[0].image));
  std::string text = R"(<map width="8" height="8" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>)";
  io::Random random(1);
  for (const double speed : {1.0, 0.5, 1.0}) {
    text += fmt::format(R"(<layer width="8" height="8" parallaxx="{}"><data>)", speed);
    for (int cell = 0; cell < 64; ++cell)
      text += fmt::format(R"(<tile gid="{}"/>)", random.integer(0, 1) * random.integer(5, 12));
    text += "</data></layer>";
  }
  files.add("room.tmx", io::to_bytes(text + "</map>"));
  return files;
}

World row_of_rooms(io::MemoryFiles& files, int count) {
  std::string list;
  for (int room = 0; room < count; ++room) {
    list += fmt::format(R"({}{{"fileName": "room.tmx", "x": {}, "y": 0, "width": 64, "height": 64}})",
                        room == 0 ? "" : ",", room * 64);
  }
  files.add("row.world", io::to_bytes(R"({"maps": [)" + list + "]}"));
  return load_world(files, "row.world");
}

const View room_view{.centre = {40, 32}, .size_px = {200, 160}, .zoom = 2};

}  // namespace

TEST_CASE("after tiles are set, each mode draws what a new renderer draws") {
  for (const Method method : all_methods) {
    Gpu gpu;
    TileMap room(gpu.device, load_map(room_files(), "room.tmx"), method);
    const auto draw = [&] { return gpu.render(200, 160, [&] { room.draw(room_view); }); };
    const io::Image before = draw();
    io::Random random(2);
    for (int round = 0; round < 12; ++round) {
      for (int change = 0; change < 4; ++change) {
        room.set_tile(random.integer(0, 2), {random.integer(-2, 9), random.integer(-2, 9)},
                      {random.integer(0, 16) | (round > 8 ? Tile::flip_x : 0)});
      }
      Renderer fresh(gpu.device, room.map().scene, Method::plain);
      REQUIRE(difference(draw(), shot(gpu, fresh, room_view)).largest == 0);
    }
    CHECK(difference(draw(), before).share > 0.05);
  }
}

TEST_CASE("setting a tile has tuned ask for that cell alone") {
  Gpu gpu;
  Map map = load_map(room_files(), "room.tmx");
  Renderer renderer(gpu.device, map.scene);
  shot(gpu, renderer, room_view);
  const std::uint64_t asked = renderer.residency(0).asked;
  set_tile(map, 0, {3, 3}, {6});
  renderer.refresh(0, {3, 3});
  shot(gpu, renderer, room_view);
  CHECK(renderer.residency(0).asked == asked + 1);
}

TEST_CASE("ranges of layers add up to the whole, and a layer's camera finds its pixels") {
  for (const Method method : all_methods) {
    Gpu gpu;
    TileMap room(gpu.device, load_map(room_files(), "room.tmx"), method);
    const io::Image whole = gpu.render(200, 160, [&] { room.draw(room_view); });
    const io::Image in_two = gpu.render(200, 160, [&] {
      room.draw(room_view, {.end_layer = 1});
      room.draw(room_view, {.first_layer = 1});
    });
    CHECK(difference(whole, in_two).largest == 0);

    // The sheet's red and green are eight times a pixel's place in it.
    room.set_tile(1, {2, 5}, {2});
    const io::Image slow =
        gpu.render(200, 160, [&] { room.draw(room_view, {.first_layer = 1, .end_layer = 2}); });
    const glm::ivec2 at = room.camera(1, room_view).pixel_of({2 * 8 + 3.25, 5 * 8 + 6.25});
    CHECK(slow.at(at.x, at.y).r == (8 + 3) * 8);
    CHECK(slow.at(at.x, at.y).g == 6 * 8);
  }
}

TEST_CASE("tuned skips the clear rows at the top of tiles, and draws what plain draws") {
  Art art = noise_art();
  io::for_each_point({{0, 16}, {32, 32}}, [&](glm::ivec2 at) {
    if (at.y % 8 < 2 + at.x / 8) art.sheets[0].image.at(at.x, at.y).a = 0;
  });
  Scene scene = one_layer(art, [](Point cell) {
    io::Random random(1, cell.x, cell.y);
    return Tile{random.integer(0, 16) | (random.integer(0, 40) == 0 ? Tile::flip_y : Tile::flip_x)};
  });
  scene.layers[0].tiling.bounds = {{-30, -30}, {30, 30}};
  scene.layers.push_back(scene.layers[0]);
  scene.layers[1].offset_px = {21, 13};
  Gpu gpu;
  Renderer plain(gpu.device, scene, Method::plain);
  Renderer tuned(gpu.device, scene);
  io::Random random(3);
  for (int round = 0; round < 20; ++round) {
    const View view{.centre = {random.uniform(-50, 50), random.uniform(-50, 50)},
                    .size_px = {120, 90},
                    .zoom = random.uniform(0.8F, 4)};
    REQUIRE(difference(shot(gpu, tuned, view), shot(gpu, plain, view)).largest == 0);
  }

  const Scene grass = one_layer(art, [](Point) { return Tile{9}; });
  Renderer renderer(gpu.device, grass);
  const io::Image heat = shot(gpu, renderer, {.centre = {8, 8}, .size_px = {16, 16}}, {.overdraw = true});
  CHECK(heat.at(3, 9).r == 0);
  CHECK(heat.at(3, 10).r > 0);
}

TEST_CASE("below zoom 0.5, fine art is its average and takes nothing from the tile beside it in the sheet") {
  Art art{.sheets = {{"checks", io::Image(32, 32, {255, 0, 0, 255})}}};
  io::for_each_point({{8, 8}, {16, 16}}, [&](glm::ivec2 at) {
    art.sheets[0].image.at(at.x, at.y) = {0, static_cast<std::uint8_t>((at.x + at.y) % 2 * 254), 0, 255};
  });
  const Scene scene = one_layer(art, [](Point) { return Tile{6}; });
  const io::Image average(64, 64, {0, 127, 0, 255});
  for (const Method method : all_methods) {
    Gpu gpu;
    Renderer renderer(gpu.device, scene, method);
    for (const double zoom : {0.45, 0.3, 0.13}) {
      const View view{.centre = {7.3 / zoom, 1}, .size_px = {64, 64}, .zoom = zoom};
      CHECK(difference(shot(gpu, renderer, view), average).largest <= 1);
      CHECK(difference(shot(gpu, renderer, view, {.mipmaps = false}), average).largest > 100);
    }
  }
}

TEST_CASE("crossing 1,000 maps holds what crossing 10 does, and none is late") {
  const auto most_bytes = [](int count) {
    Gpu gpu;
    io::MemoryFiles files = room_files();
    const World world = row_of_rooms(files, count);
    io::Warnings warnings;
    WorldRenderer renderer(gpu.device, world, Method::tuned, &warnings);
    View view{.centre = {32, 32}, .size_px = {128, 32}};
    renderer.load_seen(view);
    std::size_t most = 0;
    for (; view.centre.x < count * 64 - 32; view.centre.x += 32) {
      renderer.follow(view, 1000);
      gpu.render(128, 32, [&] { renderer.draw(view); });
      REQUIRE(renderer.held().size() <= 7);
      REQUIRE(renderer.held().back().bounds_px.max.x >= std::min<double>(view.centre.x + 64, count * 64));
      most = std::max<std::size_t>(most, gpu.device.counters().gpu_bytes);
    }
    CHECK(warnings.empty());
    return most;
  };
  CHECK(most_bytes(1000) == most_bytes(10));
}

TEST_CASE("a world goes on without a map that cannot be loaded, and says so once") {
  Gpu gpu;
  io::MemoryFiles files = room_files();
  files.add("broken.tmx", io::to_bytes("<map"));
  files.add("two.world", io::to_bytes(R"({"maps": [
      {"fileName": "broken.tmx", "x": 0, "y": 0, "width": 64, "height": 64},
      {"fileName": "room.tmx", "x": 64, "y": 0, "width": 64, "height": 64}]})"));
  const World world = load_world(files, "two.world");
  io::Warnings warnings;
  WorldRenderer renderer(gpu.device, world, Method::tuned, &warnings);
  renderer.load_seen(room_view);
  renderer.follow(room_view);
  CHECK(renderer.held().size() == 1);
  CHECK(warnings.size() == 1);
}

TEST_CASE("a world keeps the tiles that were set in a map while that was dropped") {
  Gpu gpu;
  io::MemoryFiles files = room_files();
  const World world = row_of_rooms(files, 40);
  WorldRenderer renderer(gpu.device, world);
  const auto visit = [&](double x) {
    const View view{.centre = {x, 32}, .size_px = {64, 64}};
    renderer.load_seen(view);
    return gpu.render(64, 64, [&] { renderer.draw(view); });
  };
  const io::Image before = visit(32);
  for (int x = 0; x < 8; ++x) renderer.held()[0].tiles->set_tile(2, {x, 1}, {6});
  const io::Image edited = visit(32);
  REQUIRE((edited != before));
  for (int trip = 0; trip < 2; ++trip) {
    visit(2016);
    REQUIRE(renderer.held()[0].index > 0);
    CHECK((visit(32) == edited));
  }
}
