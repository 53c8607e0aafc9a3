// Long work, cut into short steps so that a page without threads stays responsive while it runs.
#pragma once

#include "zoetrope/io/error.hpp"

namespace zoetrope::io {

class Task {
 public:
  virtual ~Task() = default;

  /// Does a few milliseconds of the work and returns whether any is left. May throw Error. After the end, it
  /// does nothing.
  virtual bool step() = 0;

  /// From 0 to 1.
  virtual float progress() const = 0;

  /// Does all that is left.
  void finish() {
    while (step()) {
    }
  }
};

/// A task that makes something.
template <class Result>
class TaskOf : public Task {
 public:
  /// Does what is left to do, and hands the result over. Call it once. Its warnings are added to `warnings`,
  /// or else go to standard error.
  Result result(Warnings* warnings = nullptr) {
    finish();
    Result made = take();
    report(warnings_, warnings);
    return made;
  }

 protected:
  Warnings warnings_;

 private:
  virtual Result take() = 0;
};

}  // namespace zoetrope::io
