// The controller on frame-times/, which are the milliseconds between animation frames that Firefox ESR gave
// an idle page at three display rates, and a page that was far too heavy for it.
#include "zoetrope/app/loop/pace.hpp"

#include <fstream>
#include <iterator>
#include <vector>

#include <doctest/doctest.h>

#include "zoetrope/app/loop/quality.hpp"

#include "support/places.hpp"

using namespace zoetrope;
using namespace zoetrope::app;

namespace {

std::vector<double> recorded(const std::string& name) {
  std::ifstream file(test::source("tests/unit/app/frame-times/" + name + ".txt"));
  std::vector<double> times_ms{std::istream_iterator<double>(file), {}};
  REQUIRE(times_ms.size() == 300);
  return times_ms;
}

const QualitySteps phone(3, true, true);

/// A frame ends on the first of the display's recorded ticks after its work is done.
struct Device {
  explicit Device(int rate_hz, std::size_t start = 0) : tick(start) { plug_in(rate_hz); }

  void plug_in(int rate_hz) {
    ticks_ms = recorded("display-" + std::to_string(rate_hz) + "hz"), period_ms = 1000.0 / rate_hz;
  }

  struct Run {
    double frames_per_s = 0;
    int deepest = 0;
    int longest_step = 0;
    int changes = 0;
  };

  /// `work_ms` is a frame's at full quality.
  Run run(double seconds, double work_ms) {
    Run result;
    for (double elapsed_ms = 0; elapsed_ms < seconds * 1000; result.frames_per_s += 1 / seconds) {
      const int before = pace.level();
      const double share = std::pow(phone.pixel_ratio(before) / 3, 2) * phone.load(before);
      double left_ms = pace.timing_display() ? 0 : work_ms * share;
      double frame_ms = 0;
      do frame_ms += ticks_ms[tick++ % ticks_ms.size()];
      while ((left_ms -= period_ms) > 0);
      pace.record(frame_ms, phone.levels());
      elapsed_ms += frame_ms;
      result.deepest = std::max(result.deepest, pace.level());
      result.longest_step = std::max(result.longest_step, std::abs(pace.level() - before));
      result.changes += int{pace.level() != before};
    }
    return result;
  }

  Pace pace;
  std::vector<double> ticks_ms;
  double period_ms = 0;
  std::size_t tick;
};

}  // namespace

TEST_CASE("a device that keeps up gives up nothing, at 30, 60 or 120 Hz") {
  for (const int rate_hz : {30, 60, 120}) {
    for (std::size_t start = 0; start < 300; start += 7) {
      CAPTURE(rate_hz);
      CAPTURE(start);
      CHECK(Device(rate_hz, start).run(60, 6).deepest == 0);
    }
  }
}

TEST_CASE("a display that drops to 30 Hz to save power is not taken for a slow device") {
  Device device(60);
  device.run(10, 12);
  device.plug_in(30);
  CHECK(device.run(60, 12).deepest == 0);
}

TEST_CASE("a device that makes 30 frames a second on a display of 60 Hz is brought to 60, and no further") {
  Device device(60);
  CHECK(device.run(15, 30).longest_step <= Pace::levels_per_halving);
  const Device::Run steady = device.run(300, 30);
  CHECK(steady.frames_per_s > 56);
  CHECK(steady.deepest <= 4);
  CHECK(steady.changes < 20);
}

TEST_CASE("quality comes back, a level at a time, when there is room") {
  Device device(60);
  device.run(30, 300);
  REQUIRE(phone.load(device.pace.level()) < 1);
  CHECK(device.run(60, 5).longest_step == 1);
  CHECK(device.pace.level() == 0);
}

TEST_CASE("120 frames a second are worth surplus pixels, but not a smaller scene") {
  Device device(120);
  device.run(60, 120);
  CHECK(phone.pixel_ratio(device.pace.level()) < 1.2F);
  CHECK(phone.load(device.pace.level()) == 1);
}

TEST_CASE("one stall changes nothing, and a page that stays too slow gives up all that it may") {
  Device device(60);
  device.run(5, 6);
  device.pace.record(60'000, phone.levels());
  CHECK(device.run(5, 6).deepest == 0);

  for (const double frame_ms : recorded("overloaded")) device.pace.record(frame_ms, phone.levels());
  CHECK(device.pace.level() == phone.levels().most);
  CHECK(phone.load(device.pace.level()) == doctest::Approx(0.125));
}
