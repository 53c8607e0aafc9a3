// Decides what the creature is doing: playing a clip, holding a key, standing at rest, or obeying the state
// machine.
#pragma once

#include <memory>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/rig/machine.hpp"

#include "editor/document.hpp"

namespace zoetrope::rig::demo {

/// The posture follows from the shell's clock, so time may be stepped and scrubbed in either direction.
/// Unless a key is held, the document's cursor follows the playhead.
class Player {
 public:
  enum class Drive { clip, key, rest, machine };

  Player(app::Shell& shell, Document& document);

  /// Plays the cursor's clip from a time within it.
  void seek(double clip_time_s);
  void choose_clip(int clip);

  /// The clock's time at which the clip that is playing began.
  double start_s() const { return start_s_; }
  void start_at(double time_s) { start_s_ = time_s; }

  /// Holds this key of the cursor's clip, or the cursor's own: the last that the playhead has passed.
  void hold(int key);
  void hold();

  /// Shows the rest pose, in which a creature is built.
  void rest();

  /// Hands over to the state machine, which goes on from what is shown.
  void drive_by_machine();
  void request(int state);

  /// May be called any number of times in a frame.
  void update();

  Drive drive() const { return drive_; }
  Blending blending() const;
  const Posture& posture() const { return posture_; }
  Playhead playhead() const { return playhead_; }
  double distance() const { return distance_; }

  /// Null unless the machine drives.
  const Route* route() const { return drive_ == Drive::machine ? &machine_->route() : nullptr; }

  /// What a key at the playhead would hold: the pose without layers.
  Pose keyed_pose() const;

 private:
  struct Request {
    double time_s;
    int state;
  };

  void rewind_machine();
  void start_machine_earlier(double time_s);
  void run_machine();

  app::Shell& shell_;
  Document& document_;
  Drive drive_ = Drive::clip;
  Posture posture_;
  Playhead playhead_;
  double distance_ = 0;

  // The clock and the distance at the start of the clip, or when the machine took over.
  double start_s_ = 0;
  double start_distance_ = 0;

  std::unique_ptr<Machine> machine_;
  app::Mode machine_mode_ = app::Mode::tuned;
  unsigned machine_revision_ = 0;
  int first_state_ = 0;
  float first_time_s_ = 0;
  double machine_time_s_ = 0;
  std::vector<Request> requests_;  ///< Played again when the clock goes back.
  std::size_t requests_made_ = 0;
};

}  // namespace zoetrope::rig::demo
