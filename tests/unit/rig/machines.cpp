#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/machine.hpp"

#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

using doctest::Approx;
constexpr double frame_s = 1.0 / 60;

struct Tiger {
  int state(const char* name) const { return find(rig.states, name); }
  const Clip& playing(const Machine& machine) const { return rig.clips[machine.playhead().clip]; }

  /// The clips that play over some seconds.
  std::string run(Machine& machine, double seconds) const {
    std::string names = playing(machine).name;
    for (int frame = 0; frame * frame_s < seconds; ++frame) {
      const int before = machine.playhead().clip;
      machine.advance(frame_s);
      if (machine.playhead().clip != before) names += " " + playing(machine).name;
    }
    return names;
  }

  Rig rig = test::built_in_rig();
};

TEST_CASE_FIXTURE(Tiger, "classic finishes the clip first; tuned moves within one frame") {
  ClassicMachine classic(rig, state("walk"));
  TunedMachine tuned(rig, state("walk"));
  TunedMachine undisturbed(rig, state("walk"));
  classic.request(state("sit"));
  tuned.request(state("sit"));
  CHECK(run(classic, 0.9) == "walk");
  CHECK(run(classic, 3) == "walk sit seated");
  CHECK(tuned.posture().pose == undisturbed.posture().pose);
  tuned.advance(frame_s);
  undisturbed.advance(frame_s);
  CHECK(tuned.posture().pose != undisturbed.posture().pose);
  CHECK(run(tuned, 3) == "sit seated");
}

TEST_CASE_FIXTURE(Tiger, "both get up before they run, and come back after a trick") {
  ClassicMachine classic(rig, state("sit"));
  TunedMachine tuned(rig, state("sit"));
  classic.request(state("run"));
  tuned.request(state("run"));
  CHECK(run(classic, 9) == "seated stand run");
  CHECK(run(tuned, 9) == "stand run");
  classic.request(state("roll"));
  tuned.request(state("roll"));
  CHECK(run(classic, 6) == "run roll run");
  CHECK(run(tuned, 6) == "roll run");
}

TEST_CASE_FIXTURE(
    Tiger, "a new gait takes up the phase of the old, and a change of mind turns back from where it is") {
  TunedMachine machine(rig, state("walk"));
  machine.advance(2.3);
  machine.request(state("run"));
  CHECK(machine.playhead().time_s / playing(machine).duration_s == Approx(0.3));
  machine.request(state("sit"));
  machine.advance(0.25);
  machine.request(state("stand"));
  CHECK(playing(machine).name == "stand");
  CHECK(machine.playhead().time_s / playing(machine).duration_s == Approx(0.75));
}

TEST_CASE_TEMPLATE("the ground passes at the gait's speed, however long the step", Kind, ClassicMachine,
                   TunedMachine) {
  const Tiger tiger;
  Kind machine(tiger.rig, tiger.state("run"));
  const double speed = tiger.playing(machine).speed;
  CHECK(machine.advance(0.01) == Approx(0.01 * speed));
  CHECK(machine.advance(1e9) == Approx(1e9 * speed));
  machine.request(tiger.state("sit"));
  CHECK(machine.advance(1e9) < speed);
  CHECK(tiger.playing(machine).name == "seated");
}

TEST_CASE_TEMPLATE("no run of requests makes a part leap, or keeps the last from being met", Kind,
                   ClassicMachine, TunedMachine) {
  const Tiger tiger;
  const Rig& rig = tiger.rig;
  Kind machine(rig);
  io::Random random(5);
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, machine.posture(), world);
  float longest_move = 0;
  for (int step = 0; step < 20'000; ++step) {
    if (random.uniform() < (step < 3000 ? 0.03F : 0.002F))
      machine.request(random.integer(0, count(rig.states) - 1));
    machine.advance(0.002);
    const std::vector<glm::mat4> before = world;
    compose(rig, machine.posture(), world);
    for (std::size_t i = 0; i < world.size(); ++i)
      longest_move = std::max(longest_move, glm::distance(world[i][3], before[i][3]));
  }
  CHECK(longest_move < 0.06F);
  machine.request(tiger.state("walk"));
  machine.advance(20);
  CHECK(tiger.playing(machine).name == "walk");
}

TEST_CASE_TEMPLATE("a rig whose only clip ends stays at its last key", Kind, ClassicMachine, TunedMachine) {
  const Rig rig = test::random_rig(3, 1);
  Kind machine(rig);
  machine.advance(1e9);
  CHECK(machine.posture().pose == rig.clips[0].keys.back().pose);
}

TEST_CASE("a route that starts with a pounce rests afterwards, and does not come back to it") {
  const Tiger tiger;
  Route route(tiger.rig, tiger.state("pounce"));
  for (int clips = 0; clips < 4; ++clips) {
    route.move_on(true);
    CHECK(tiger.rig.clips[route.clip()].loops);
  }
}

}  // namespace
}  // namespace zoetrope::rig
