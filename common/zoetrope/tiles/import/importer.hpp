// The task behind tiles::load, and finding the maps among a user's files.
#pragma once

#include <exception>
#include <optional>
#include <utility>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

/// The maps, worlds and LDtk projects among the inputs: the files named, or else those in the folders named,
/// at any depth, nearest first, and worlds after maps. Throws io::Error if there is none.
std::vector<std::string> find_maps(const io::Inputs& inputs);

/// Whether its name ends in .world or .ldtk.
bool is_world_file(const std::string& path);

/// Loads a map, or the first map of a part of a world.
class Importer final : public io::TaskOf<Map> {
 public:
  /// Of a world, `level` chooses one map or one of LDtk's worlds. It may be empty. `files` must outlive it.
  Importer(const io::FileSource& files, std::string path, std::string level)
      : files_(files), path_(std::move(path)), level_(std::move(level)) {}

  bool step() override;
  float progress() const override { return loader_ ? loader_->progress() : 0; }

  /// Takes the part that was chosen, if that is several maps. A caller that leaves it gets a warning.
  std::optional<World> take_several() { return std::exchange(several_, std::nullopt); }
  /// All of it, if the file is a world.
  const std::optional<World>& world() const { return world_; }

 private:
  bool step_loader();
  Map take() override;

  const io::FileSource& files_;
  std::string path_;
  std::string level_;
  std::optional<World> world_;
  std::optional<World> several_;
  std::unique_ptr<io::TaskOf<Map>> loader_;
  std::exception_ptr first_error_;
};

}  // namespace zoetrope::tiles
