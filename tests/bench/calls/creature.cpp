// What making, steering and drawing creatures costs the CPU. The picture is tiny, since a software renderer
// draws on the CPU too.
#include "zoetrope/rig/creature.hpp"

#include <cstdio>

#include <doctest/doctest.h>

#include "support/gpu.hpp"
#include "support/places.hpp"
#include "timing.hpp"

using namespace zoetrope;

TEST_CASE("creatures") {
  constexpr int count = 100;
  for (const std::string& file :
       {test::source("assets/tiger/chick.json"), test::source("assets/tiger/tiger.json"),
        test::sample("bbmodel/knight/knight.bbmodel")}) {
    test::Gpu gpu;
    rig::Rig rig;
    const double load_ms = test::once_ms([&] { rig = rig::load(file); });
    const scene::Ground ground = scene::rolling_hills();
    const scene::Frame frame{scene::Orbit{.distance = 30}.view({16, 16}, 1, 100)};
    std::vector<rig::Creature> creatures;
    const auto add = [&] {
      gpu.render(16, 16, [&] {
        creatures.emplace_back(creatures.empty() ? rig::Creature(gpu.device, rig) : creatures[0].clone())
            .draw(frame);
      });
    };
    const double first_ms = test::once_ms(add);
    const double more_ms = test::once_ms([&] {
      while (creatures.size() < count) add();
    });
    const double steering_ms = test::median_ms([&](float time_s) {
      for (rig::Creature& one : creatures) {
        one.walker().steer({std::sin(time_s), 1});
        one.walker().advance(1.0 / 60, ground);
      }
    });
    const double drawing_ms = test::median_ms([&](float) {
      gpu.render(16, 16, [&] {
        for (rig::Creature& one : creatures) one.draw(frame);
      });
    });
    std::printf(
        "%s loads in %.1f ms. The first creature takes %.1f ms to its first frame, and each clone %.2f. %d "
        "take %.2f ms "
        "to steer, %.2f ms to draw, and %.1f MB on the GPU.\n",
        rig.name.c_str(), load_ms, first_ms, more_ms / (count - 1), count, steering_ms, drawing_ms,
        static_cast<double>(gpu.device.counters().gpu_bytes) / 1e6);
  }
}
