// Packs an animation, with its mip levels, a frame a step.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "zoetrope/patch/pack.hpp"
#include "zoetrope/patch/survey.hpp"

namespace zoetrope::patch {

class LevelBuilder;

class Packer final : public io::Task {
 public:
  /// Asked for Layout::cells, it gives Layout::whole, with each distinct frame once, where that is smaller.
  /// `costs` from an earlier Survey with the same options save it making its own.
  Packer(std::shared_ptr<const Animation> animation, Layout layout, PackOptions options = {},
         const std::optional<Costs>& costs = std::nullopt);
  ~Packer() override;

  bool step() override;
  float progress() const override;

  /// Does what is left to do, and hands the result over. Call it once.
  Pack result();

 private:
  void plan(const Costs& costs);
  void start(Layout layout);
  void add_picture();
  void finish_level();
  bool whole_is_smaller() const;
  std::unique_ptr<LevelBuilder> builder_for(std::size_t level) const;

  std::shared_ptr<const Animation> animation_;
  Layout wanted_;
  PackOptions options_;
  std::vector<io::ImageSize> level_sizes_;
  std::optional<Survey> analysis_;  ///< While it runs.
  bool analyses_;
  CellShape cell_;  ///< At full size.
  std::vector<std::unique_ptr<LevelBuilder>> builders_;
  std::vector<io::Image> mips_;  ///< The last picture added, at each level.
  int picture_count_;            ///< Layout::whole is the obvious way, and stores repeated frames again.
  int pictures_added_ = 0;
  Pack pack_;
};

}  // namespace zoetrope::patch
