// Two armies in one crowd. It is written for the knight and the sword of KayKit's free Adventurers pack:
//
//   battle Knight.glb sword_1handed.gltf [PICTURE.png]
//
// A click strikes a knight down. With PICTURE.png it fights for twelve seconds unseen, and writes that
// moment.
#include <algorithm>
#include <cstdio>
#include <map>
#include <random>

#include <SDL.h>
#include <zoetrope/io/write.hpp>
#include <zoetrope/scene/shadow_map.hpp>
#include <zoetrope/scene/sky.hpp>
#include <zoetrope/scene/terrain.hpp>
#include <zoetrope/vat/crowd.hpp>

using namespace zoetrope;

namespace {

constexpr const char* chop = "1H_Melee_Attack_Chop";

struct Soldier {
  vat::CharacterId id;
  int side = 0;
  glm::vec3 position{};
  int health = 3;
  Soldier* foe = nullptr;
};

class Battle {
 public:
  Battle(gl::Device& device, const char* knight, const char* sword)
      : army(device, vat::load(knight, {.clips = {"Running_A", chop, "Death_A", "Cheer"},
                                        .hidden = {"1H_Sword", "1H_Sword_Offhand", "2H_Sword", "Badge_Shield",
                                                   "Rectangle_Shield", "Spike_Shield"},
                                        .props = {{"handslot.r", sword}},
                                        .team_parts = {"Knight_Cape", "Knight_Helmet", "Round_Shield"}})) {
    army.add_event(chop, 0.6F, "blow");

    const std::array<glm::vec4, 2> colors = {{{1, 0.08, 0.05, 1}, {0.08, 0.3, 1, 1}}};
    for (int pair = 0; pair < 500; ++pair) {
      const glm::vec3 duel(between(-55, 55), 0, between(-110, 8));
      for (const int side : {0, 1}) {
        const glm::vec3 place =
            duel + glm::vec3(side == 0 ? -1 : 1, 0, between(-0.3F, 0.3F)) * between(15, 40);
        const vat::CharacterId id = army.spawn(
            {.position = place, .clip = "Running_A", .time_s = between(0, 1), .team_color = colors[side]});
        soldiers_.push_back({id, side, place, static_cast<int>(between(2, 10))});
      }
    }
    for (std::size_t i = 0; i < soldiers_.size(); ++i) soldiers_[i].foe = &soldiers_[i ^ 1U];
    for (Soldier& soldier : soldiers_) by_id_[soldier.id] = &soldier;
  }

  void wound(vat::CharacterId id, int damage) {
    Soldier& victim = *by_id_[id];
    if (victim.health > 0 && (victim.health -= damage) <= 0)
      army.play(id, "Death_A", {.fade_s = 0.15F, .once = true});
  }

  void step(double time_s, float delta_s) {
    for (const vat::ClipEvent& event : army.advance(time_s)) {
      const Soldier* foe = by_id_[event.character]->foe;
      if (event.name == "blow" && foe != nullptr) wound(foe->id, 1);
    }
    for (Soldier& soldier : soldiers_) {
      if (soldier.health > 0) fight(soldier, delta_s);
    }
  }

  long fallen() const {
    return std::count_if(soldiers_.begin(), soldiers_.end(),
                         [](const Soldier& one) { return one.health <= 0; });
  }

  vat::Crowd army;

 private:
  float between(float least, float most) { return std::uniform_real_distribution(least, most)(random_); }

  void find_foe(Soldier& soldier) {
    const auto gap_to = [&](const Soldier* other) {
      return glm::distance(other->position, soldier.position);
    };
    soldier.foe = nullptr;
    for (Soldier& other : soldiers_) {
      if (other.side == soldier.side || other.health <= 0) continue;
      if (soldier.foe == nullptr || gap_to(&other) < gap_to(soldier.foe)) soldier.foe = &other;
    }
  }

  void fight(Soldier& soldier, float delta_s) {
    if (soldier.foe != nullptr && soldier.foe->health <= 0) find_foe(soldier);
    if (soldier.foe == nullptr) return army.play(soldier.id, "Cheer", {.fade_s = 0.4F});
    const glm::vec3 way = soldier.foe->position - soldier.position;
    const bool in_reach = glm::length(way) < 2.2F;
    if (!in_reach) soldier.position += glm::normalize(way) * army.ground_speed("Running_A") * delta_s;
    army.move(soldier.id, soldier.position, std::atan2(way.x, way.z));
    army.play(soldier.id, in_reach ? chop : "Running_A", {.fade_s = 0.2F});
  }

  std::mt19937 random_;
  std::vector<Soldier> soldiers_;
  std::map<vat::CharacterId, Soldier*> by_id_;
};

SDL_Window* open_window(glm::ivec2 size) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
  SDL_Window* window = SDL_CreateWindow("Battle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                        size.y, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) throw io::Error("window", SDL_GetError());
  return window;
}

void run(const char* knight, const char* sword, const char* picture) {
  const glm::ivec2 size(1280, 720);
  SDL_Window* window = open_window(size);
  gl::Device device;
  Battle battle(device, knight, sword);
  scene::Terrain terrain(device);
  scene::Sky sky(device);
  scene::ShadowMap shadows(device);
  scene::Frame frame{scene::Orbit{{0, 2, -6}, 26, 0.25F, 0.27F}.view(size, 1, 1000)};
  frame.environment.lighting.haze_distance = 400;
  frame.environment.lighting.toward_sun = scene::toward_sky(130, 35);

  for (; picture != nullptr && frame.time_s < 12; frame.time_s += 0.02) battle.step(frame.time_s, 0.02F);
  for (Uint64 before_ms = SDL_GetTicks64();; SDL_GL_SwapWindow(window)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (event.type != SDL_MOUSEBUTTONDOWN) continue;
      if (const auto hit = battle.army.pick(frame.view.ray_through({event.button.x, event.button.y})))
        battle.wound(hit->character, 100);
    }
    const Uint64 now_ms = SDL_GetTicks64();
    const float delta_s =
        picture != nullptr ? 0 : std::min(static_cast<float>(now_ms - before_ms) / 1000, 0.05F);
    before_ms = now_ms;
    battle.step(frame.time_s += delta_s, delta_s);

    shadows.draw(frame, [&](const scene::Frame& pass) { battle.army.draw(pass); });
    frame.shadows = &shadows;
    const gl::Pass pass(device, {.clear_color = glm::vec4(0, 0, 0, 1), .clear_depth = true});
    battle.army.draw(frame);
    terrain.draw(frame);
    sky.draw(frame);
    if (picture == nullptr) continue;
    io::write_file(picture, io::encode_png(device.read_pixels(device.viewport())));
    std::printf("%ld of %zu have fallen\n", battle.fallen(), battle.army.size());
    return;
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw io::Error("battle", "needs Knight.glb and sword_1handed.gltf");
    run(argv[1], argv[2], argc > 3 ? argv[3] : nullptr);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
