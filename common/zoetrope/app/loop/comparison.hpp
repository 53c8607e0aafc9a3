// Measures each mode of one scene in turn.
#pragma once

#include <string>
#include <vector>

#include "zoetrope/app/loop/costs.hpp"
#include "zoetrope/app/ui/line.hpp"

namespace zoetrope::app {

class Comparison {
 public:
  struct Row {
    Mode mode;
    std::optional<FrameCost> cost;     ///< Of the median sample, once all are taken.
    const char* unmeasured = nullptr;  ///< As in Workload.
  };

  /// What the figures are of.
  struct Scene {
    std::string title;
    std::string input;
    std::string link;
    std::string link_lacks;  ///< If anything, the link would show another scene, and is left out.
    std::string renderer;
    glm::ivec2 size{};
    int samples = 0;  ///< Of multisampling.
    const char* unit = "";
  };

  Comparison(const DemoInfo& info, Scene scene);

  bool running() const { return next_ < rows_.size(); }

  /// The mode to take a sample of, while it is running.
  Mode mode() const { return rows_[next_].mode; }

  /// `sample` is the mean of frames that took `elapsed_ms` together.
  void record(const FrameCost& sample, double elapsed_ms, const char* unmeasured = nullptr);

  std::span<const Row> rows() const { return rows_; }
  const Scene& scene() const { return scene_; }
  float slowest_ms() const;

  /// Such as "300 characters".
  ui::Line drawn_by(const Row& row) const;

  std::string markdown() const;

 private:
  Scene scene_;
  std::vector<Row> rows_;
  std::size_t next_ = 0;
  std::vector<FrameCost> samples_;
  double sampled_ms_ = 0;
};

}  // namespace zoetrope::app
