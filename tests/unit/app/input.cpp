#include "zoetrope/app/input/input.hpp"

#include <doctest/doctest.h>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/app/loop/clock.hpp"

using namespace zoetrope::app;
using Raw = RawInput::Kind;
using Kind = Event::Kind;

namespace {

std::vector<Event> drain(Input& input, bool over_panel = false) {
  std::vector<Event> all;
  while (input.pending()) {
    input.next_batch(1);
    for (const Event& event : input.take_batch(over_panel, over_panel)) all.push_back(event);
  }
  return all;
}

std::vector<RawInput> seen_by_panel(Input& input) {
  std::vector<RawInput> all;
  while (input.pending()) {
    for (const RawInput& seen : input.next_batch(1)) all.push_back(seen);
    input.take_batch(true, false);
  }
  return all;
}

RawInput finger(Raw kind, int id, float x, float y = 0) {
  return {kind, RawInput::Pointer::finger, id, {x, y}};
}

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
  CHECK(input.next_batch(1).size() == 1);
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

TEST_CASE("a second finger cancels the drag and starts a pinch") {
  Input input;
  input.queue() = {finger(Raw::pointer_down, 7, -20), finger(Raw::pointer_move, 7, 0),
                   finger(Raw::pointer_down, 8, 100), finger(Raw::pointer_move, 8, 150)};
  std::vector<Event> events = drain(input);
  std::erase_if(events, [](const Event& event) { return event.kind == Kind::hover; });
  REQUIRE(events.size() == 6);
  CHECK(events[2].kind == Kind::release);
  CHECK(events[2].cancelled);
  CHECK(events[3].delta.x == 25);
  CHECK(events[4].factor == 1.5F);
}

TEST_CASE("the allocation counter counts") {
  const std::uint64_t before = allocation_count();
  const std::vector<int> numbers(100);
  const std::uint64_t after = allocation_count();
  CHECK(after == before + 1);
}

TEST_CASE("a swipe up or down the panel scrolls it by its length, and presses nothing") {
  Input input;
  input.queue() = {finger(Raw::pointer_down, 1, 50, 300), finger(Raw::pointer_move, 1, 53, 280),
                   finger(Raw::pointer_move, 1, 120, 140), finger(Raw::pointer_up, 1, 120, 140)};
  float notches = 0;
  for (const RawInput& seen : seen_by_panel(input)) {
    CHECK(seen.kind != Raw::pointer_down);
    notches += seen.notches;
  }
  CHECK(notches == doctest::Approx(-2));
}

TEST_CASE("a tap and a swipe along a slider press it where the finger landed") {
  for (const float end_x : {52.0F, 150.0F}) {
    Input input;
    input.queue() = {finger(Raw::pointer_down, 1, 50, 300), finger(Raw::pointer_move, 1, end_x, 303),
                     finger(Raw::pointer_up, 1, end_x, 303)};
    const std::vector<RawInput> seen = seen_by_panel(input);
    REQUIRE(seen.size() >= 3);
    CHECK(seen[1].kind == Raw::pointer_down);
    CHECK(seen[1].position.x == 50);
    CHECK(seen.back().kind == Raw::pointer_up);
  }
}

TEST_CASE("two fingers that land together never drag") {
  Input input;
  input.queue() = {finger(Raw::pointer_down, 7, 0), finger(Raw::pointer_move, 7, 3),
                   finger(Raw::pointer_down, 8, 100), finger(Raw::pointer_move, 7, -100)};
  float zoom = 1;
  for (const Event& event : drain(input)) {
    CHECK(event.kind != Kind::press);
    CHECK(event.kind != Kind::drag);
    zoom *= event.factor;
  }
  CHECK(zoom == doctest::Approx(2));
}
