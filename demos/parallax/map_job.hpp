// Loads the first of several maps that will load.
#pragma once

#include <optional>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::parallax {

/// If none loads, it throws the first one's error.
class MapJob final : public io::Task {
 public:
  explicit MapJob(io::Inputs candidates) : maps_(std::move(candidates)) {}

  bool step() override {
    try {
      if (!loader_) loader_.emplace(*maps_.source, path());
      return loader_->step();
    } catch (const io::Error& error) {
      if (!first_error_) first_error_ = std::current_exception();
      if (failures_.size() + 1 == maps_.paths.size()) std::rethrow_exception(first_error_);
      failures_.emplace_back(error.what());
      loader_.reset();
      return true;
    }
  }

  float progress() const override { return loader_ ? loader_->progress() : 0; }

  const std::string& path() const { return maps_.paths[failures_.size()]; }

  /// Its warnings begin with why the maps before it did not load.
  tiles::Map take() {
    tiles::Map map = loader_->take();
    map.warnings.insert(map.warnings.begin(), failures_.begin(), failures_.end());
    return map;
  }

 private:
  io::Inputs maps_;
  std::optional<tiles::MapLoader> loader_;
  io::Warnings failures_;
  std::exception_ptr first_error_;
};

}  // namespace zoetrope::parallax
