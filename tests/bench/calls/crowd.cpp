// What a game's calls of a crowd cost the CPU.
#include "zoetrope/vat/crowd.hpp"

#include <algorithm>
#include <cstdio>

#include <doctest/doctest.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/random.hpp"

#include "support/gpu.hpp"
#include "support/places.hpp"
#include "timing.hpp"

using namespace zoetrope;

namespace {

constexpr int character_count = 10'000;

/// Beside posing them as plain does. The camera faces away from them, since a software renderer does its
/// drawing on the CPU too; each is still looked at for culling.
void time_moves(const std::string& file, const std::string& clip) {
  test::Gpu gpu;
  vat::Crowd crowd(gpu.device, vat::load(file));
  const float size = crowd.bake().bounds().diagonal();
  io::Random random(1);
  std::vector<std::pair<vat::CharacterId, glm::vec3>> characters(character_count);
  for (auto& [id, place] : characters) {
    // Above and below the view, in any order, so that no block of them is culled at once.
    place = size *
            glm::vec3{random.uniform(-50, 50), random.uniform() < 0.5F ? -90 : 90, random.uniform(-50, 50)};
    id = crowd.spawn({.position = place, .clip = clip});
  }
  scene::Frame frame{scene::Orbit{}.view({1280, 720}, size, 100 * size)};
  crowd.draw(frame);
  const std::uint64_t before = app::allocation_count();
  const double moving_ms = test::median_ms([&](float time_s) {
    crowd.advance(frame.time_s = time_s);
    for (const auto& [id, place] : characters) {
      crowd.move(id, place + time_s, time_s + place.x);
      crowd.play(id, clip);
    }
    crowd.draw(frame);
  });
  const std::uint64_t allocations = app::allocation_count() - before;

  io::Warnings warnings;
  const anim::Model model = anim::read_model(io::DiskFiles(), file, warnings);
  const anim::Clip& source = *std::find_if(model.clips.begin(), model.clips.end(),
                                           [&](const anim::Clip& one) { return one.name == clip; });
  anim::Pose pose(model);
  const double posing_ms = test::median_ms([&](float time_s) {
    for (int i = 0; i < character_count; ++i)
      pose.set(source, anim::time_in_clip(time_s + i * 0.618, source.duration_s, true));
  });
  std::printf(
      "%s: moving 10,000 takes %.2f ms and %d allocations; posing them takes %.1f ms, %.0f times as long.\n",
      std::string(io::stem(file)).c_str(), moving_ms, static_cast<int>(allocations), posing_ms,
      posing_ms / moving_ms);
}

/// From within a square of them, through random pixels.
void time_picks(const std::string& file, const std::string& clip) {
  constexpr int rays = 20;
  test::Gpu gpu;
  const auto bake = std::make_shared<const vat::Bake>(vat::load(file));
  for (const int side : {10, 100}) {
    vat::Crowd crowd(gpu.device, bake);
    const glm::vec3 size = bake->clips[anim::find_named(bake->clips, clip, "clip", file)].bounds.size();
    const float spacing = std::max(size.x, size.z);
    io::Random random(1);
    for (int i = 0; i < side * side; ++i) {
      const glm::vec3 place(glm::ivec3(i % side - side / 2, 0, i / side - side / 2));
      crowd.spawn({.position = spacing * place, .clip = clip, .time_s = random.uniform()});
    }
    const scene::View view = scene::Orbit{.distance = 8 * spacing, .yaw_rad = 0.35F, .pitch_rad = 0.2F}.view(
        {1280, 720}, spacing / 10, 1000 * spacing);
    int hits = 0;
    const double ms = test::median_ms([&](float) {
      for (int i = 0; i < rays; ++i)
        hits += int{
            crowd.pick(view.ray_through({random.uniform(0, 1280), random.uniform(200, 720)})).has_value()};
    });
    std::printf("%s: a pick among %d takes %.3f ms; %d hit.\n", std::string(io::stem(file)).c_str(),
                side * side, ms / rays, hits);
  }
}

}  // namespace

TEST_CASE("crowds") {
  for (const auto time : {time_moves, time_picks}) {
    time(test::sample("gltf/Fox/Fox.glb"), "Walk");
    time(test::sample("gltf/RobotExpressive/RobotExpressive.glb"), "Walking");
    time(test::sample("gltf-characters/kaykit-knight/Knight.glb"), "Running_A");
  }
}
