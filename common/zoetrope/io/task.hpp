// Long work, cut into short steps so that a page without threads stays responsive while it runs.
#pragma once

namespace zoetrope::io {

class Task {
 public:
  virtual ~Task() = default;

  /// Does a few milliseconds of the work and returns whether any is left. May throw Error.
  virtual bool step() = 0;

  /// From 0 to 1.
  virtual float progress() const = 0;

  /// Does all that is left.
  void finish() {
    while (step()) {
    }
  }
};

}  // namespace zoetrope::io
