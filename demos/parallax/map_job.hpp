// Loads the first of several maps or worlds that will load.
#pragma once

#include "zoetrope/tiles/import/importer.hpp"

namespace zoetrope::parallax {

/// `path` without the folders that all of `maps` are in.
std::string_view name_among(std::string_view path, std::span<const std::string> maps);

/// If none loads, it throws the first one's error. Its map has no layers if it is a world of several, and its
/// warnings begin with why the maps before it did not load.
class MapJob final : public io::TaskOf<tiles::Map> {
 public:
  /// `level` is as for tiles::Importer.
  MapJob(io::Inputs candidates, std::string level) : maps_(std::move(candidates)), level_(std::move(level)) {}

  bool step() override;
  float progress() const override { return importer_ ? importer_->progress() : 0; }

  const std::string& path() const { return maps_.paths[failures_]; }
  /// All of it, if the file is one.
  const std::optional<tiles::World>& world() const { return importer_->world(); }

  std::optional<tiles::World>
      shown;  ///< After result(): the part of the world to show, if that is several maps.

 private:
  tiles::Map take() override;

  io::Inputs maps_;
  std::string level_;
  std::optional<tiles::Importer> importer_;
  std::size_t failures_ = 0;
  std::exception_ptr first_error_;
};

}  // namespace zoetrope::parallax
