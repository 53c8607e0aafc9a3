// What steering 10,000 characters costs the CPU, beside posing them as plain does. The camera faces away from
// them, since a software renderer does its drawing on the CPU too; each is still looked at for culling.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include <doctest/doctest.h>

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/crowd.hpp"

#include "support/gpu.hpp"
#include "support/places.hpp"

using namespace zoetrope;

namespace {

constexpr int character_count = 10'000;

template <class Frame>
double median_ms(Frame frame) {
  std::array<double, 31> times{};
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto start = std::chrono::steady_clock::now();
    frame(static_cast<float>(i) / 60);
    times[i] = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void measure(const std::string& file, const std::string& clip) {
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
  const double moving_ms = median_ms([&](float time_s) {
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
  const double posing_ms = median_ms([&](float time_s) {
    for (int i = 0; i < character_count; ++i)
      pose.set(source, anim::time_in_clip(time_s + i * 0.618, source.duration_s, true));
  });
  std::printf(
      "%s: moving 10,000 takes %.2f ms and %d allocations; posing them takes %.1f ms, %.0f times as long.\n",
      std::string(io::stem(file)).c_str(), moving_ms, static_cast<int>(allocations), posing_ms,
      posing_ms / moving_ms);
}

}  // namespace

TEST_CASE("moving a crowd") {
  measure(test::sample("gltf/Fox/Fox.glb"), "Walk");
  measure(test::sample("gltf/RobotExpressive/RobotExpressive.glb"), "Walking");
  measure(test::sample("gltf-characters/kaykit-knight/Knight.glb"), "Running_A");
}
