// Lets a program that is told to stop, as by Ctrl-C, leave no half-written file behind.
#pragma once

namespace zoetrope::io {

/// For a program's signal handler. Returns false if no file is being written. Otherwise the writer removes
/// its staged files, or finishes renaming them, and then raises the signal again.
bool defer_signal(int signal);

/// Signals are deferred while one exists.
class SignalDelay {
 public:
  SignalDelay();
  ~SignalDelay();
  SignalDelay(const SignalDelay&) = delete;
  SignalDelay& operator=(const SignalDelay&) = delete;

  /// Whether a signal waits, and for one delay alone.
  static bool is_last_in_the_way();
};

}  // namespace zoetrope::io
