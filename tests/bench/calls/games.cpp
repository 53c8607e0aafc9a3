// Whole frames of what games need: outfits, trails under an army, and sorted actors. The two sides take
// turns.
#include <cstdio>

#include <doctest/doctest.h>

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/tiles/tile_map.hpp"
#include "zoetrope/vat/crowd.hpp"

#include "support/gpu.hpp"
#include "support/places.hpp"
#include "timing.hpp"

using namespace zoetrope;

namespace {

constexpr glm::ivec2 size_px{1280, 720};

/// `draw` gets the side, 0 or 1, and the time. Returns the milliseconds of the pair with the middle ratio.
template <class Draw>
std::array<double, 2> in_turns(gl::Device& device, Draw draw) {
  const gl::Target target(device, {.width = size_px.x, .height = size_px.y, .depth = true});
  std::array<std::array<double, 2>, 21> pairs{};
  for (int round = -2; round < std::ssize(pairs); ++round) {
    for (const int side : {0, 1}) {
      pairs[std::max(round, 0)][side] = test::once_ms([&] {
        const gl::Pass pass(device, {.target = &target, .clear_color = glm::vec4(0), .clear_depth = true});
        draw(side, 5 + round / 60.0);
        target.finish();
      });
    }
  }
  std::sort(pairs.begin(), pairs.end(),
            [](const auto& a, const auto& b) { return a[1] / a[0] < b[1] / b[0]; });
  return pairs[pairs.size() / 2];
}

std::string knight() { return test::sample("gltf-characters/kaykit-knight/Knight.glb"); }

const std::vector<std::string> all_but_sword_and_shield{"1H_Sword_Offhand", "2H_Sword", "Badge_Shield",
                                                        "Rectangle_Shield", "Spike_Shield"};

}  // namespace

TEST_CASE("outfits") {
  test::Gpu gpu;
  const std::vector<vat::Outfit> outfits{{"1", {"1H_Sword", "Round_Shield", "Knight_Helmet"}},
                                         {"2", {"1H_Sword", "Badge_Shield", "Knight_Helmet"}},
                                         {"3", {"1H_Sword", "Rectangle_Shield", "Knight_Helmet"}},
                                         {"4", {"1H_Sword", "Spike_Shield", "Knight_Helmet"}},
                                         {"5", {"2H_Sword", "Knight_Helmet"}},
                                         {"6", {"1H_Sword", "1H_Sword_Offhand", "Knight_Helmet"}},
                                         {"7", {"1H_Sword", "Round_Shield"}},
                                         {"8", {"2H_Sword"}}};
  for (const std::vector<std::string>& clips :
       {std::vector<std::string>{"Running_A", "Idle", "Cheer", "Block"}, {}}) {
    const auto army = [&](const vat::LoadOptions& options) {
      const std::uint64_t before = gpu.device.counters().gpu_bytes;
      vat::Crowd crowd(gpu.device, vat::load(knight(), options));
      io::Random random(1);
      for (int i = 0; i < 3000; ++i) {
        const std::string& outfit = outfits[random.integer(0, 7)].name;
        crowd.spawn({.position = glm::vec3(glm::ivec3(i % 55 - 27, 0, i / 55 - 27)) * 3.0F,
                     .heading_rad = random.uniform(0, 7),
                     .clip = std::array{"Running_A", "Idle", "Cheer", "Block"}[i % 4],
                     .time_s = random.uniform(),
                     .outfit = options.outfits.empty() ? std::string_view() : outfit});
      }
      for (const float distance : {4.0F, 500.0F})
        gpu.render(size_px.x, size_px.y, [&] {
          crowd.draw({scene::Orbit{{}, distance, 0, 0.3F}.view(size_px, 1, 999)});
        });
      return std::pair(std::move(crowd), static_cast<double>(gpu.device.counters().gpu_bytes - before) / 1e6);
    };
    auto eight = army({.clips = clips, .outfits = outfits});
    for (const char* weapon : {"1H_Sword", "2H_Sword"}) {
      std::vector<std::string> hidden = all_but_sword_and_shield;
      if (weapon[0] == '2')
        hidden = {"1H_Sword",         "1H_Sword_Offhand", "Badge_Shield",
                  "Rectangle_Shield", "Round_Shield",     "Spike_Shield"};
      auto one = army({.clips = clips, .hidden = hidden});
      std::printf(
          "3,000 knights with %zu clips take %.1f MB with %s alone, and %.1f in eight outfits (%.2f)\n",
          one.first.bake().clips.size(), one.second, weapon, eight.second, eight.second / one.second);
      for (const auto& [name, orbit] : {std::pair("from within", scene::Orbit{{0, 1, 0}, 12, 0.3F, 0.2F}),
                                        {"from an RTS camera", {{}, 70, 0.3F, 0.7F}},
                                        {"all in view", {{}, 260, 0.3F, 0.6F}}}) {
        const scene::View view = orbit.view(size_px, 1, 999);
        const auto [alone, mixed] = in_turns(gpu.device, [&](int side, double time_s) {
          (side == 0 ? one : eight).first.draw({view, {}, time_s});
        });
        std::printf("  %s: %.1f ms and %.1f (%.2f)\n", name, alone, mixed, mixed / alone);
      }
    }
  }
}

TEST_CASE("trails") {
  test::Gpu gpu;
  vat::Crowd army(gpu.device,
                  vat::load(knight(), {.clips = {"Walking_A"}, .hidden = all_but_sword_and_shield}));
  scene::Terrain terrain(gpu.device);
  std::array blades{grass::Blades(gpu.device), grass::Blades(gpu.device)};
  grass::Trail trail;
  const auto place_of = [](int i, double time_s) {
    return glm::dvec2(glm::ivec2(i % 100 - 50, i / 100 - 80)) * 2.5 +
           glm::dvec2(std::sin(i), std::cos(i)) * (1.5 * time_s);
  };
  const auto tread = [&](double time_s) {
    for (int i = 0; i < 10'000; ++i) trail.push({place_of(i, time_s), 0.5F}, time_s);
  };
  for (int i = 0; i < 10'000; ++i)
    army.spawn({.position = {place_of(i, 5).x, 0, place_of(i, 5).y}, .heading_rad = static_cast<float>(i)});
  for (int frame = 0; frame < 298; ++frame) tread(frame / 60.0);
  double pushing_ms = 0;
  const auto [without, with] = in_turns(gpu.device, [&](int side, double time_s) {
    const scene::Frame frame{
        scene::Orbit{{10 * (time_s - 5), 0, 0}, 50, 0, 0.6F}.view(size_px, 1, 900), {}, time_s};
    if (side == 1) pushing_ms = test::once_ms([&] { tread(time_s); });
    army.draw(frame);
    blades[side].draw(frame, terrain, {}, {.trail = side == 1 ? &trail : nullptr});
    terrain.draw(frame, grass::turf_under(frame, terrain.ground()));
  });
  std::printf(
      "10,000 knights in grass: %.1f ms without trails, and %.1f with (%.3f); the pushes take %.2f, and keep "
      "%d marks\n",
      without, with, with / without, pushing_ms, trail.marks_at(5.3));
}

TEST_CASE("sorting") {
  test::Gpu gpu;
  tiles::TileMap level(gpu.device, tiles::load(test::source("examples/topdown/art/garden.tmx")));
  const patch::Sprite sprite(gpu.device, patch::load(test::source("examples/topdown/art/gardener.json")));
  patch::Batch batch(gpu.device);
  patch::Actors actors(gpu.device);
  const tiles::View view{{384, 256}, size_px, 2};
  io::Random random(1);
  for (const std::size_t count : {1000, 10'000}) {
    std::vector<patch::Instance> all(count);
    for (patch::Instance& one : all)
      one = {random.integer(0, 8), {random.uniform(64, 704), random.uniform(76, 460)}};
    const auto [apart, sorted] = in_turns(gpu.device, [&](int side, double /*time_s*/) {
      gpu.device.reset_frame_counters();
      actors.clear();
      if (side == 1) actors.add(sprite, all, true);
      level.draw(view, {.sorting = {side == 1 ? &actors : nullptr, 1, 2}});
      if (side == 0) batch.draw(sprite, all, level.camera(1, view), size_px, true);
    });
    std::printf("%zu actors: %.1f ms over the map, and %.1f sorted into it (%.2f), in %d draw calls\n", count,
                apart, sorted, sorted / apart, static_cast<int>(gpu.device.counters().draw_calls));
  }
}
