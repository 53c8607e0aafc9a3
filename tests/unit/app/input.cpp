#include "zoetrope/app/input.hpp"

#include <array>

#include <doctest/doctest.h>

#include "zoetrope/app/allocations.hpp"
#include "zoetrope/app/clock.hpp"
#include "zoetrope/app/options.hpp"
#include "zoetrope/app/pace.hpp"

using namespace zoetrope::app;
using Raw = RawInput::Kind;
using Kind = Event::Kind;

namespace {

std::vector<Event> drain(Input& input, bool over_panel = false) {
  std::vector<Event> all;
  while (input.pending()) {
    for (const Event& event : input.take_batch(over_panel, over_panel)) all.push_back(event);
  }
  return all;
}

RawInput finger(Raw kind, int id, float x) { return {kind, RawInput::Pointer::finger, id, {x, 0}}; }

}  // namespace

TEST_CASE("a long frame counts as a twentieth of a second") {
  Clock clock{.speed = 2};
  clock.advance(30);
  CHECK(clock.time_s == doctest::Approx(0.1));
  clock.step(-1);
  clock.advance(0.01);
  CHECK(clock.time_s == 0);
}

TEST_CASE("a click within one frame reaches the panels as two") {
  Input input;
  input.queue() = {{Raw::pointer_down}, {Raw::pointer_up}};
  CHECK(input.next_batch().size() == 1);
}

TEST_CASE(
    "a drag that began in the scene goes on over the panel, and one that began on the panel is not the "
    "scene's") {
  Input input;
  input.queue() = {{Raw::pointer_down}};
  CHECK(drain(input).at(0).kind == Kind::press);
  input.queue() = {
      {.position = {5, 0}}, {.kind = Raw::pointer_up}, {Raw::pointer_down}, {.position = {9, 0}}};
  const std::vector<Event> events = drain(input, true);
  REQUIRE(events.size() == 2);
  CHECK(events[0].delta.x == 5);
  CHECK(events[1].kind == Kind::release);
}

TEST_CASE("a second finger ends the drag and starts a pinch") {
  Input input;
  input.queue() = {finger(Raw::pointer_down, 7, 0), finger(Raw::pointer_down, 8, 100),
                   finger(Raw::pointer_move, 8, 150)};
  const std::vector<Event> events = drain(input);
  REQUIRE(events.size() == 5);
  CHECK(events[1].kind == Kind::release);
  CHECK(events[2].delta.x == 25);
  CHECK(events[3].factor == 1.5F);
}

TEST_CASE("the allocation counter counts") {
  const std::uint64_t before = allocation_count();
  const std::vector<int> numbers(100);
  const std::uint64_t after = allocation_count();
  CHECK(after == before + 1);
}

TEST_CASE("options set their variables, and say which have changed") {
  Options options;
  int count = 3;
  bool fast = false;
  options.number("--count N", count, 1, 9, "");
  options.flag("--fast", fast, "");
  const auto parse = [&](const std::vector<std::string>& words) { return options.parse(words, {}); };
  parse({"demo", "a.glb", "--count=7", "b.glb", "--fast"});
  CHECK(options.input_paths() == std::vector<std::string>{"a.glb", "b.glb"});
  CHECK(options.changed() == Options::Changes{{"--count", "7"}, {"--fast", ""}});
  for (const char* bad : {"10", "1.5", "nan", "3x", ""})
    CHECK_THROWS_AS(parse({"demo", "--count", bad}), UsageError);
}

TEST_CASE("a device is slow when most frames are, not at 30 a second or after a stall") {
  const auto is_slow = [](std::initializer_list<double> pattern_ms) {
    Pace pace;
    bool slow = false;
    for (int repeat = 0; repeat < 100; ++repeat) {
      for (const double frame_ms : pattern_ms) slow |= pace.is_slow_after(frame_ms);
    }
    return slow;
  };
  CHECK(is_slow({60}));
  CHECK(is_slow({900, 900, 900, 900, 20}));
  CHECK_FALSE(is_slow({33.4}));
  CHECK_FALSE(is_slow({16, 16, 60'000}));
}
