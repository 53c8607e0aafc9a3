// A top-down game: a gardener and a swarm of slimes, sorted among trees and fences. Her spade's hitbox is a
// slice of her sprite sheet; it squashes slimes, and digs the ground.
//
//   topdown art [PICTURE.png]
//
// The arrows walk and Space swings. With PICTURE.png it plays itself for five seconds unseen, and writes that
// moment.
#include <algorithm>
#include <cstdio>
#include <random>

#include <SDL.h>
#include <zoetrope/io/write.hpp>
#include <zoetrope/patch/batch.hpp>
#include <zoetrope/tiles/tile_map.hpp>

using namespace zoetrope;

namespace {

constexpr double step_s = 1.0 / 60;

struct Slime {
  glm::dvec2 feet;
  double heading_rad;
  double phase_s;
};

struct Game {
  Game(gl::Device& device, const std::string& folder)
      : level(device, tiles::load(folder + "/garden.tmx")),
        gardener_pack(patch::load(folder + "/gardener.json")),
        slime_pack(patch::load(folder + "/slime.json")),
        gardener(device, gardener_pack),
        slime(device, slime_pack),
        actors(device) {
    const glm::dvec2 size = level.map().bounds_px.size();
    while (slimes.size() < 200) {
      const Slime one{{between(0, size.x), between(0, size.y)}, between(0, 6.3), between(0, 1)};
      if (is_free(one.feet)) slimes.push_back(one);
    }
  }

  double between(double least, double most) { return std::uniform_real_distribution(least, most)(random); }

  /// Trunks, posts and water have collision shapes. Crowns have none.
  bool is_free(glm::dvec2 feet) const {
    const tiles::Area shoes{feet - glm::dvec2(4, 2), feet + glm::dvec2(4, 1)};
    const std::vector<tiles::PlacedShape> shapes = tiles::shapes_in(level.map(), shoes);
    return level.map().bounds_px.contains(glm::floor(feet)) &&
           std::none_of(shapes.begin(), shapes.end(),
                        [](const tiles::PlacedShape& one) { return one.collision; });
  }

  void strike(const tiles::Area& blade) {
    squashed += std::erase_if(slimes, [&](const Slime& one) {
      return blade.grown({5, 5}).contains(one.feet);
    });
    const tiles::Layer& layer = level.map().scene.layers[ground];
    const tiles::Point cell = tiles::cell_at(layer, blade.centre());
    const tiles::TileInfo* tile = tiles::info_of(level.map(), tiles::tile_in(layer, cell));
    if (tile == nullptr || tile->class_name != "lawn") return;
    level.set_tile(ground, cell, tiles::tile_named(level.map(), {"ground", 7}));
    ++holes;
  }

  void step(glm::ivec2 walk, bool swing) {
    if (player.tag().name != "swing" || player.finished()) {
      player.play(swing ? "swing" : walk != glm::ivec2(0) ? "walk" : "idle");
      if (swing) player.restart();
    }
    player.advance(step_s);
    hero.frame = player.frame();
    if (player.tag().name == "walk" && walk != glm::ivec2(0)) {
      const glm::dvec2 stride = glm::normalize(glm::dvec2(walk)) * 60.0 * step_s;
      for (const glm::dvec2 part : {glm::dvec2(stride.x, 0), glm::dvec2(0, stride.y)}) {
        if (is_free(hero.position + part)) hero.position += part;
      }
      if (walk.x != 0) hero.scale.x = static_cast<float>(walk.x);
    }
    if (const auto blade = patch::slice_of(gardener_pack, hero, "blade")) strike(*blade);

    for (Slime& one : slimes) {
      const glm::dvec2 next =
          one.feet + glm::dvec2(std::cos(one.heading_rad), std::sin(one.heading_rad)) * 12.0 * step_s;
      is_free(next) ? void(one.feet = next) : void(one.heading_rad = between(0, 6.3));
    }
    time_s += step_s;
  }

  void draw(gl::Device& device, glm::ivec2 size_px) {
    tiles::View view{.size_px = size_px, .zoom = std::ceil(size_px.y / 260.0)};
    const glm::dvec2 size = level.map().bounds_px.size();
    const glm::dvec2 half = glm::min(glm::dvec2(size_px) / view.zoom, size) / 2.0;
    view.centre = glm::clamp(hero.position, half, size - half);

    // Each sheet has a pivot at its feet, which is what they stand on and are sorted by.
    actors.clear();
    actors.add(gardener, {&hero, 1}, true);
    for (const Slime& one : slimes) {
      const auto hue = static_cast<float>(one.phase_s);
      const patch::Instance copy{.frame = slime_pack.timeline.frame_at(time_s + one.phase_s),
                                 .position = one.feet,
                                 .scale = {std::cos(one.heading_rad) < 0 ? -1 : 1, 1},
                                 .color = {0.45F + 0.55F * hue, 0.85F - 0.35F * hue, 1, 1}};
      actors.add(slime, {&copy, 1}, true);
    }
    const gl::Pass pass(
        device, {.viewport = io::Rect{0, 0, size_px.x, size_px.y}, .clear_color = glm::vec4(0, 0, 0, 1)});
    level.draw(view, {.seconds = time_s, .sorting = {&actors, fences, trees}});
  }

  tiles::TileMap level;
  const std::size_t ground = tiles::layer_named(level.map(), "Ground");
  const std::size_t fences = tiles::layer_named(level.map(), "Fences");
  const std::size_t trees = tiles::layer_named(level.map(), "Trees");

  const patch::Pack gardener_pack, slime_pack;
  const patch::Sprite gardener, slime;
  patch::Actors actors;
  patch::Player player{gardener_pack.timeline};

  patch::Instance hero{.position = glm::dvec2(level.map().bounds_px.size()) / 2.0};
  std::vector<Slime> slimes;
  std::mt19937 random;
  std::size_t squashed = 0;
  int holes = 0;
  double time_s = 0;
};

SDL_Window* open_window(glm::ivec2 size) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_Window* window = SDL_CreateWindow("Top-down", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                        size.y, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) throw io::Error("window", SDL_GetError());
  return window;
}

void run(const char* folder, const char* picture) {
  glm::ivec2 size(1280, 720);
  SDL_Window* window = open_window(size);
  gl::Device device;
  Game game(device, folder);
  if (picture != nullptr) {
    while (game.time_s < 5.2) game.step({1, 0}, std::fmod(game.time_s, 1) < 0.1);
    game.draw(device, size);
    device.reset_frame_counters();
    game.draw(device, size);
    io::write_file(picture, io::encode_png(device.read_pixels({0, 0, size.x, size.y})));
    std::printf("%d holes, %zu slimes squashed, %d draw calls\n", game.holes, game.squashed,
                static_cast<int>(device.counters().draw_calls));
    return;
  }

  double owed_s = 0;
  for (Uint64 before_ms = SDL_GetTicks64(); !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const Uint64 now_ms = SDL_GetTicks64();
    owed_s = std::min(owed_s + static_cast<double>(now_ms - before_ms) / 1000, 0.1);
    before_ms = now_ms;
    const glm::ivec2 walk(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                          keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    for (; owed_s >= step_s; owed_s -= step_s) game.step(walk, keys[SDL_SCANCODE_SPACE] != 0);
    SDL_SetWindowTitle(window, ("Top-down: " + std::to_string(game.squashed) + " slimes").c_str());
    SDL_GL_GetDrawableSize(window, &size.x, &size.y);
    game.draw(device, size);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw io::Error("topdown", "needs the folder of its art");
    run(argv[1], argc > 2 ? argv[2] : nullptr);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
