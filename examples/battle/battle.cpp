// Two armies of knights and tigers, on a terrain file with grass. The knights are those of KayKit's free
// Adventurers pack, and the tiger is Zoetrope's assets/crowd/tiger.glb:
//
//   battle Knight.glb sword_1handed.gltf tiger.glb field.glb [PICTURE.png]
//
// Drag a rectangle to select red units, and right-click to send them. With PICTURE.png it fights for seven
// seconds unseen, and writes that moment.
#include <algorithm>
#include <cstdio>
#include <map>
#include <random>

#include <SDL.h>
#include <zoetrope/grass/blades.hpp>
#include <zoetrope/io/write.hpp>
#include <zoetrope/scene/shadow_map.hpp>
#include <zoetrope/vat/crowd.hpp>
#include <zoetrope/vat/landscape.hpp>

using namespace zoetrope;

namespace {

/// A crowd, and the names of its clips.
struct Kind {
  vat::Crowd crowd;
  const char *run, *fall, *cheer;
};

struct Unit {
  Kind* kind;
  const char* attack;
  int side, health;
  glm::vec2 place;
  Unit* foe = nullptr;
  std::optional<glm::vec2> goal{};
  bool selected = false;
};

constexpr std::array outfits{"guard", "champion", "duellist"};
constexpr std::array attacks{"1H_Melee_Attack_Chop", "2H_Melee_Attack_Chop", "Dualwield_Melee_Attack_Slice"};

vat::Bake load_knight(const char* knight, const char* sword) {
  return vat::load(knight, {.clips = {"Running_A", "Death_A", "Cheer", attacks[0], attacks[1], attacks[2]},
                            .hidden = {"1H_Sword", "Badge_Shield", "Rectangle_Shield", "Spike_Shield"},
                            .props = {{"handslot.r", sword}},
                            .team_parts = {"Knight_Cape", "Knight_Helmet", "Knight_Body", "Round_Shield"},
                            .outfits = {{outfits[0], {sword, "Round_Shield", "Knight_Helmet"}},
                                        {outfits[1], {"2H_Sword", "Knight_Helmet"}},
                                        {outfits[2], {sword, "1H_Sword_Offhand"}}}});
}

struct Battle {
  Battle(gl::Device& device, char** files)
      : knights{{device, load_knight(files[0], files[1])}, "Running_A", "Death_A", "Cheer"},
        tigers{{device, vat::load(files[2], {.team_parts = {"chest"}})}, "run", "seated", "idle"},
        field(device, vat::load_land(files[3])) {
    for (const char* attack : attacks) knights.crowd.add_event(attack, 0.6F, "blow");
    tigers.crowd.add_event("walk", 0.3F, "blow");
    const std::array<glm::vec4, 2> colors = {{{1, 0.08, 0.05, 1}, {0.08, 0.3, 1, 1}}};
    std::mt19937 random;
    const auto between = [&](float least, float most) {
      return std::uniform_real_distribution(least, most)(random);
    };
    for (int duel = 0; duel < 500; ++duel) {
      const glm::vec2 middle(between(-60, 60), between(-100, 16));
      const float march_m = between(4, 40);
      Unit* first = nullptr;
      for (const int side : {0, 1}) {
        const int arms = (duel + side) % 3;
        const bool is_tiger = duel % 14 == side;
        Unit unit{is_tiger ? &tigers : &knights, is_tiger ? "walk" : attacks[arms], side,
                  static_cast<int>(between(2, 10)),
                  middle + glm::vec2(side == 0 ? -march_m : march_m, between(-2, 2))};
        const auto id = unit.kind->crowd.spawn({.clip = unit.kind->run,
                                                .time_s = between(0, 1),
                                                .scale = is_tiger ? 1.7F : 1,
                                                .team_color = colors[side],
                                                .outfit = is_tiger ? "" : outfits[arms]});
        Unit& added = units[id] = unit;
        if (side == 1) std::tie(added.foe, first->foe) = std::pair(first, &added);
        first = &added;
      }
    }
  }

  void select(const scene::View& view, glm::vec2 corner_px, glm::vec2 opposite_px) {
    for (auto& [id, unit] : units) unit.selected = false;
    for (const Kind* kind : {&knights, &tigers}) {
      for (const vat::CharacterId id : kind->crowd.pick(view, corner_px, opposite_px))
        units.at(id).selected = units.at(id).side == 0;
    }
  }

  void step(double time_s, float delta_s) {
    for (Kind* kind : {&knights, &tigers}) {
      for (const vat::ClipEvent& event : kind->crowd.advance(time_s))
        units.at(event.character).foe->health -= int{event.name == "blow"};
    }
    for (auto& [id, unit] : units) {
      unit.kind->crowd.highlight(id, {1, 0.9F, 0.2F, unit.selected && unit.health > 0 ? 1 : 0});
      unit.health > 0 ? fight(id, unit, delta_s)
                      : unit.kind->crowd.play(id, unit.kind->fall, {.fade_s = 0.2F, .once = true});
      trail.push({.position_m = unit.place, .radius_m = unit.health > 0 ? 0.9F : 1.5F}, time_s);
    }
  }

  void fight(vat::CharacterId id, Unit& unit, float delta_s) {
    vat::Crowd& crowd = unit.kind->crowd;
    const auto gap_to = [&](const Unit& other) {
      return other.side == unit.side || other.health <= 0 ? 1e9F : glm::distance(other.place, unit.place);
    };
    const auto is_nearer = [&](const auto& a, const auto& b) { return gap_to(a.second) < gap_to(b.second); };
    if (unit.foe->health <= 0) unit.foe = &std::min_element(units.begin(), units.end(), is_nearer)->second;
    if (gap_to(*unit.foe) == 1e9F) return crowd.play(id, unit.kind->cheer, {.fade_s = 0.4F});
    const glm::vec2 way = unit.goal.value_or(unit.foe->place) - unit.place;
    const bool is_there = glm::length(way) < 2.4F;
    if (is_there) unit.goal.reset();
    if (!is_there)
      unit.place += glm::normalize(way) * std::min(crowd.ground_speed(unit.kind->run), 6.0F) * delta_s;
    crowd.move(id, {unit.place.x, field.terrain().height_at(unit.place), unit.place.y},
               std::atan2(way.x, way.y));
    crowd.play(id, is_there ? unit.attack : unit.kind->run, {.fade_s = 0.2F});
  }

  void draw(const scene::Frame& frame) {
    for (Kind* kind : {&knights, &tigers}) kind->crowd.draw(frame);
    field.draw(frame);
  }

  Kind knights, tigers;
  vat::Landscape field;
  grass::Trail trail;
  std::map<vat::CharacterId, Unit> units;
};

void run(char** files, const char* picture) {
  const glm::ivec2 size(1280, 720);
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_Window* window = SDL_CreateWindow("Battle", 80, 80, size.x, size.y, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) throw io::Error("window", SDL_GetError());
  gl::Device device;
  Battle battle(device, files);
  grass::Blades blades(device);
  const grass::Plants plants{.flowers = 0, .plumes = 0, .ground_color = 0.85F};
  scene::ShadowMap shadows(device);
  const scene::Lighting lighting{
      .toward_sun = scene::toward_sky(-125, 35), .sun = {1.3, 1.15, 0.9}, .haze_distance = 350};
  scene::Frame frame{scene::Orbit{{0, 2, -4}, 30, 0.3F, 0.42F}.view(size, 1, 600), {lighting}};

  for (; picture != nullptr && frame.time_s < 7; frame.time_s += 0.02) battle.step(frame.time_s, 0.02F);
  if (picture != nullptr) battle.select(frame.view, {100, 330}, {700, 700});
  glm::vec2 pressed_px{};
  for (Uint64 before_ms = SDL_GetTicks64();; SDL_GL_SwapWindow(window)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const glm::vec2 pixel(event.button.x, event.button.y);
      if (event.type == SDL_QUIT) return;
      if (event.type == SDL_MOUSEBUTTONDOWN) pressed_px = pixel;
      if (event.type != SDL_MOUSEBUTTONUP) continue;
      if (event.button.button == SDL_BUTTON_LEFT) battle.select(frame.view, pressed_px - 6.0F, pixel + 6.0F);
      const auto goal = battle.field.terrain().ground().hit(frame.view.ray_through(pixel), {}, 0, 600);
      for (auto& [id, unit] : battle.units) {
        if (event.button.button == SDL_BUTTON_RIGHT && goal && unit.selected) unit.goal = {goal->x, goal->z};
      }
    }
    const float delta_s = std::min(static_cast<float>(SDL_GetTicks64() - before_ms) / 1000, 0.05F);
    before_ms = SDL_GetTicks64();
    battle.step(frame.time_s += delta_s, delta_s);

    shadows.draw(frame, [&](const scene::Frame& pass) { battle.draw(pass); });
    frame.shadows = &shadows;
    const gl::Pass pass(device, {.clear_color = glm::vec4(0.8F, 0.87F, 0.92F, 1), .clear_depth = true});
    blades.draw(frame, battle.field.terrain(), plants, {.trail = &battle.trail});
    battle.draw(frame);
    if (picture == nullptr) continue;
    io::write_file(picture, io::encode_png(device.read_pixels(device.viewport())));
    const auto has_fallen = [](const auto& entry) { return entry.second.health <= 0; };
    std::printf("%td of 1000 have fallen\n",
                std::count_if(battle.units.begin(), battle.units.end(), has_fallen));
    return;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 5) throw io::Error("battle", "needs Knight.glb, sword_1handed.gltf, tiger.glb and field.glb");
  run(argv + 1, argc > 5 ? argv[5] : nullptr);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
