// State machines, which turn requests such as "sit" into clips and postures. Only constructing one allocates.
#pragma once

#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {

/// Which clip leads where: the part that both machines share.
class Route {
 public:
  enum class Leg { enter, main, exit };

  Route(const Rig& rig, int state);

  void request(int state);

  /// Goes on to the next clip on the way to the wanted state. Returns false if there is nowhere to go.
  /// `complete` says that the clip has played to its end.
  bool move_on(bool complete);

  int clip() const;
  int state() const { return state_; }
  int wanted() const { return wanted_; }
  Leg leg() const { return leg_; }
  bool arrived() const { return state_ == wanted_ && leg_ == Leg::main; }

 private:
  const Rig* rig_;
  int state_;
  int wanted_;
  int resting_;  ///< Where to return after a state that is done once.
  Leg leg_ = Leg::main;
};

/// A moment in a clip.
struct Playhead {
  int clip = 0;
  float time_s = 0;
};

/// The rig must outlive a machine, and keep its parts, clips, keys and states in place meanwhile.
class Machine {
 public:
  virtual ~Machine() = default;

  /// Forgets all, and is `time_s` into the clip of `state`.
  virtual void start(int state, float time_s) = 0;
  virtual void request(int state) = 0;

  /// Returns the ground covered. `delta_s` is not negative.
  virtual double advance(double delta_s) = 0;

  virtual const Posture& posture() = 0;
  virtual Playhead playhead() const = 0;
  virtual const Route& route() const = 0;
};

/// Blends linearly from key to key, picks the next key when a blend ends, and heeds a request only when the
/// clip is complete.
class ClassicMachine final : public Machine {
 public:
  explicit ClassicMachine(const Rig& rig, int state = 0);

  void start(int state, float time_s) override;
  void request(int state) override { route_.request(state); }
  double advance(double delta_s) override;
  const Posture& posture() override;
  Playhead playhead() const override;
  const Route& route() const override { return route_; }

 private:
  struct Place {
    int clip = 0;
    int key = 0;
  };

  void pick_next_key();

  const Rig& rig_;
  Route route_;
  Place from_;
  Place to_;
  double blend_s_ = 0;
  double elapsed_s_ = 0;
  Posture posture_;
  Posture other_;
};

/// Answers a request at once with a crossfade. Gaits share one phase, so the same paw leads in both.
class TunedMachine final : public Machine {
 public:
  static constexpr float fade_s = 0.3F;

  explicit TunedMachine(const Rig& rig, int state = 0);

  void start(int state, float time_s) override;
  void request(int state) override;
  double advance(double delta_s) override;
  const Posture& posture() override;
  Playhead playhead() const override;
  const Route& route() const override { return route_; }

 private:
  /// A clip that fades in over all the tracks before it.
  struct Track {
    int clip = 0;
    double phase = 0;      ///< The share of the clip that has played.
    double faded = 0;      ///< From 0 to 1.
    std::size_t slot = 0;  ///< Which share of `turns_` is its own.
  };

  void fade_in(double phase);
  double step(double delta_s);
  std::span<glm::vec3> turns_of(const Track& track);

  const Rig& rig_;
  Route route_;
  std::vector<Track> tracks_;
  std::vector<glm::vec3> turns_;
  Posture posture_;
  Posture other_;
};

}  // namespace zoetrope::rig
