// Where a visitor is in a tour, and what that makes of the demo's options.
#pragma once

#include "zoetrope/app/options/options.hpp"
#include "zoetrope/app/tour/steps.hpp"

namespace zoetrope::app {

/// What the visitor asks of a tour. web/tour.js lists the kinds in the same order.
struct TourRequest {
  enum class Kind { none, go, choose, slide, act, leave };

  Kind kind = Kind::none;
  double value = 0;  ///< The index of a step or a choice, or a slider's place from 0 to 1.
};

class Tour {
 public:
  /// What has changed since the options were last set.
  enum class Change { nothing, control, step };

  explicit Tour(std::vector<TourStep> steps) : steps_(std::move(steps)) { go(0); }

  int size() const { return static_cast<int>(steps_.size()); }
  int index() const { return index_; }
  const TourStep& step() const { return steps_[index_]; }
  int choice() const { return choice_; }
  double along() const { return along_; }

  /// The slider's value, with its unit.
  const std::string& caption() const { return caption_; }
  const char* action_label() const;

  /// Each keeps its argument in range.
  void go(int index);
  void choose(int choice);
  void slide(double along);

  /// A step starts from every option's default, so it looks the same however it was reached. Its control sets
  /// only the options that it names. Throws UsageError.
  Change set_options(Options& options);

 private:
  std::string control_options() const;

  std::vector<TourStep> steps_;
  int index_ = 0;
  int choice_ = 0;
  double along_ = 0;
  std::string caption_;
  Change change_ = Change::step;
};

}  // namespace zoetrope::app
