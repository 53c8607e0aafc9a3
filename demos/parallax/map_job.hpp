// Loads the first of several maps or worlds that will load.
#pragma once

#include <optional>

#include "zoetrope/tiles/world.hpp"

namespace zoetrope::parallax {

/// If none loads, it throws the first one's error.
class MapJob final : public io::Task {
 public:
  /// Of a world, `level` chooses one map or one of LDtk's worlds. It may be empty.
  MapJob(io::Inputs candidates, std::string level) : maps_(std::move(candidates)), level_(std::move(level)) {}

  bool step() override;
  float progress() const override {
    return loader_ ? loader_->progress() : level_loader_ ? level_loader_->progress() : 0;
  }

  const std::string& path() const { return maps_.paths[failures_.size()]; }

  /// Without layers if it is a world of several maps. Its warnings begin with why the maps before it did not
  /// load.
  tiles::Map take();

  std::optional<tiles::World> world;  ///< All of it, if the file is one.
  std::optional<tiles::World> shown;  ///< The part of it to show, if that is several maps.

 private:
  bool step_world();

  io::Inputs maps_;
  std::string level_;
  std::optional<tiles::MapLoader> loader_;
  std::unique_ptr<tiles::MapTask> level_loader_;
  io::Warnings failures_;
  std::exception_ptr first_error_;
};

}  // namespace zoetrope::parallax
