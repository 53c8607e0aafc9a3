// A task for work that is too short to divide.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "zoetrope/io/task.hpp"

namespace zoetrope::io {

template <class Result>
class OneStep final : public TaskOf<Result> {
 public:
  explicit OneStep(std::function<Result(Warnings&)> make) : make_(std::move(make)) {}

  bool step() override {
    if (!made_) made_ = make_(this->warnings_);
    return false;
  }
  float progress() const override { return made_ ? 1 : 0; }

 private:
  Result take() override { return std::move(*made_); }

  std::function<Result(Warnings&)> make_;
  std::optional<Result> made_;
};

}  // namespace zoetrope::io
