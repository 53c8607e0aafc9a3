// The one piece of long work that runs between frames.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "zoetrope/app/loop/stopwatch.hpp"
#include "zoetrope/io/task.hpp"

namespace zoetrope::app {

struct Job {
  std::string label;
  std::unique_ptr<io::Task> task;  ///< Null when there is no job.
  std::function<void()> done;

  /// Works for about `budget_ms`. The job is over, whether it ended or threw, before `done` runs.
  void advance(double budget_ms) {
    const Stopwatch watch;
    while (task && watch.elapsed_ms() < budget_ms) {
      std::unique_ptr<io::Task> running = std::move(task);
      if (running->step()) {
        task = std::move(running);
      } else {
        std::exchange(done, {})();
      }
    }
  }
};

}  // namespace zoetrope::app
