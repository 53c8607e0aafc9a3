// A platformer: a Tiled level, a packed hero between its layers, and coins that vanish.
//
//   platformer art [PICTURE.png]
//
// The arrows run and Space jumps. With PICTURE.png it plays itself for four seconds unseen, and writes that
// moment.
#include <algorithm>
#include <cstdio>

#include <SDL.h>
#include <zoetrope/gl/target.hpp>
#include <zoetrope/patch/batch.hpp>
#include <zoetrope/tiles/tile_map.hpp>

#include "zoetrope/io/write.hpp"

using namespace zoetrope;

namespace {

constexpr double step_s = 1.0 / 120;

struct Game {
  Game(gl::Device& device, const std::string& folder)
      : level(device, tiles::load(folder + "/level.tmx")),
        pack(patch::load(folder + "/hero")),
        hero(device, pack),
        batch(device) {}

  const tiles::Object& start() const {
    const tiles::Object* object = tiles::find_object(level.map(), "hero");
    if (object == nullptr) throw io::Error("level.tmx", "has no object named \"hero\"");
    return *object;
  }

  tiles::Area body() const { return {feet + glm::dvec2(-4, -14), feet + glm::dvec2(4, 0)}; }

  /// Moves along one axis, and backs out of the ground. Returns whether it ran into any.
  bool move(int axis) {
    feet[axis] += velocity[axis] * step_s;
    bool blocked = false;
    for (const tiles::PlacedShape& solid :
         tiles::shapes_in(level.map(), body().grown({-0.01, -0.01}), ground)) {
      const tiles::Area box = solid.shape.bounds();
      feet[axis] += velocity[axis] > 0 ? box.min[axis] - body().max[axis] : box.max[axis] - body().min[axis];
      blocked = true;
    }
    if (blocked) velocity[axis] = 0;
    return blocked;
  }

  void step(int run, bool jump) {
    velocity.x = run * start().properties.number("speed", 100);
    velocity.y += level.map().properties.number("gravity", 900) * step_s;
    if (jump && standing) velocity.y = -start().properties.number("jump", 300);
    const bool falling = velocity.y > 0;
    move(0);
    standing = move(1) && falling;
    const glm::dvec2 size = level.map().bounds_px.size();
    feet.x = std::clamp(feet.x, 6.0, size.x - 6);
    if (feet.y > size.y + 60) {
      feet = start().position;
      velocity = {};
    }

    for (const tiles::PlacedShape& coin : tiles::shapes_in(level.map(), body(), coins)) {
      level.set_tile(coins, coin.cell, {});
      ++score;
    }
    if (run != 0) facing = static_cast<float>(run);
    player.play(!standing ? "jump" : run != 0 ? "run" : "idle");
    player.advance(step_s);
    time_s += step_s;
  }

  void draw(gl::Device& device, glm::ivec2 size_px) {
    const glm::dvec2 size = level.map().bounds_px.size();
    tiles::View view{.size_px = size_px, .zoom = std::ceil(size_px.y / size.y)};
    const double half = std::min(size_px.x / view.zoom, size.x) / 2;
    view.centre = {std::clamp(feet.x, half, size.x - half), size.y - size_px.y / view.zoom / 2};

    const io::Rgba sky = level.map().background;
    const gl::Pass pass(device, {.viewport = io::Rect{0, 0, size_px.x, size_px.y},
                                 .clear_color = glm::vec4(sky.r, sky.g, sky.b, 255) / 255.0F});
    level.draw(view, {.seconds = time_s, .end_layer = actors});
    const patch::Instance one{
        .frame = player.frame(), .position = feet, .pivot = {8, 16}, .scale = {facing, 1}};
    batch.draw(hero, {&one, 1}, level.camera(actors, view), size_px, true);
    level.draw(view, {.seconds = time_s, .first_layer = actors});
  }

  tiles::TileMap level;
  const std::size_t ground = tiles::layer_named(level.map(), "Ground");
  const std::size_t coins = tiles::layer_named(level.map(), "Coins");
  const std::size_t actors = tiles::layer_named(level.map(), "Actors");

  const patch::Pack pack;
  const patch::Sprite hero;
  patch::Batch batch;
  patch::Player player{pack.timeline};

  glm::dvec2 feet = start().position;
  glm::dvec2 velocity{};
  float facing = 1;
  bool standing = false;
  int score = 0;
  double time_s = 0;
};

SDL_Window* open_window(glm::ivec2 size) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_Window* window = SDL_CreateWindow("Platformer", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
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
    while (game.time_s < 4) game.step(1, game.time_s > 2.7);
    game.draw(device, size);
    io::write_file(picture, io::encode_png(device.read_pixels({0, 0, size.x, size.y})));
    std::printf("%d coins, at %.0f, %.0f\n", game.score, game.feet.x, game.feet.y);
    return;
  }

  double owed_s = 0;
  for (Uint64 before_ms = SDL_GetTicks64(); !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const Uint64 now_ms = SDL_GetTicks64();
    owed_s = std::min(owed_s + static_cast<double>(now_ms - before_ms) / 1000, 0.1);
    before_ms = now_ms;
    for (; owed_s >= step_s; owed_s -= step_s)
      game.step(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_SPACE] != 0);
    SDL_SetWindowTitle(window, ("Platformer: " + std::to_string(game.score) + " coins").c_str());
    SDL_GL_GetDrawableSize(window, &size.x, &size.y);
    game.draw(device, size);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw io::Error("platformer", "needs the folder of its art");
    run(argv[1], argc > 2 ? argv[2] : nullptr);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
