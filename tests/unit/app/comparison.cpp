#include "zoetrope/app/loop/comparison.hpp"

#include <doctest/doctest.h>

using namespace zoetrope;

TEST_CASE("a comparison takes each mode's median after one sample to warm up, and says what is unlike") {
  const app::DemoInfo info{.plain = "", .classic = "", .tuned = ""};
  app::Comparison comparison(
      info, {.title = "T", .input = "bat.glb", .renderer = "A GPU", .size = {8, 4}, .unit = "bats"});
  for (const float frame_ms : {9000.0F, 700.0F, 250.0F, 300.0F}) {
    CHECK(comparison.mode() == app::Mode::plain);
    comparison.record({.frame_ms = frame_ms, .cpu_ms = 1, .triangles = 1200, .drawn = 10}, frame_ms);
  }
  CHECK(comparison.mode() == app::Mode::classic);
  comparison.record({}, 30, "It has no bake.");

  int samples = 0;
  for (; comparison.running(); ++samples)
    comparison.record({.frame_ms = 0.5F, .gpu_ms = 0.25F, .draw_calls = 3, .gpu_bytes = 2000, .drawn = 99},
                      30);
  CHECK(samples == 21);
  CHECK(comparison.slowest_ms() == 300);
  CHECK(comparison.markdown() ==
        "Zoetrope T, at 8x4 without multisampling, on `A GPU`\n\n"
        "Input: `bat.glb`\n\n"
        "| Mode | Frame, ms | CPU, ms | GPU, ms | Draw calls | Triangles | GPU memory | Drawn |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|\n"
        "| plain | 300.00 | 1.00 | unavailable | 0 | 1,200 | 0 B | 10 bats |\n"
        "| tuned | 0.50 | 0.00 | 0.25 | 3 | 0 | 2.0 kB | 99 bats |\n"
        "\nclassic: It has no bake.\n");
}
