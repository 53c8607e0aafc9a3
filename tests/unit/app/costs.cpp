#include "zoetrope/app/loop/costs.hpp"

#include <doctest/doctest.h>

using namespace zoetrope::app;

TEST_CASE("the table of modes holds the rows of one workload, each measured in its own mode") {
  Costs costs;
  const auto& [plain, classic, tuned] = costs.by_mode;
  costs.record(Mode::plain, {.key = 300}, {.gpu_bytes = 87});
  costs.record(Mode::tuned, {.key = 300}, {.gpu_bytes = 20});
  costs.record(Mode::tuned, {.key = 300, .unmeasured = "a difference view"}, {.gpu_bytes = 107});
  costs.record(Mode::classic, {.key = 300, .unmeasured = "tuned stands in"}, {.gpu_bytes = 20});
  CHECK(plain.value_or(FrameCost()).gpu_bytes == 87);
  CHECK(tuned.value_or(FrameCost()).gpu_bytes == 20);
  CHECK_FALSE(classic.has_value());

  costs.record(Mode::tuned, {.key = 11}, {.gpu_bytes = 2});
  CHECK_FALSE(plain.has_value());
  CHECK(tuned.value_or(FrameCost()).gpu_bytes == 2);
}

TEST_CASE("a mode's time owes nothing to the mode before") {
  Costs costs;
  costs.record(Mode::plain, {}, {.frame_ms = 500});
  for (const float frame_ms : {500.0F, 16.0F}) costs.record(Mode::tuned, {}, {.frame_ms = frame_ms});
  CHECK(costs.by_mode.back().value_or(FrameCost()).frame_ms == 16);
}
