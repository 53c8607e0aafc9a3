#include "zoetrope/tiles/import/importer.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/tiles/import/ldtk/project.hpp"
#include "zoetrope/tiles/import/tiled/world_file.hpp"

namespace zoetrope::tiles {

bool is_world_file(const std::string& path) {
  return io::extension(path) == ".world" || io::extension(path) == ".ldtk";
}

World load_world(const io::FileSource& files, const std::string& path, io::Warnings* warnings) {
  if (io::extension(path) == ".ldtk") return ldtk::read_project(files, path);
  io::Warnings own;
  World world = tiled::read_world(files, path, own);
  io::report(own, warnings);
  return world;
}

/// A broken map of a world is passed over. If all are broken, the first one's error is thrown.
bool Importer::step_loader() {
  constexpr std::size_t most_warnings = 20;
  try {
    return loader_->step();
  } catch (const io::Error& error) {
    if (!first_error_) first_error_ = std::current_exception();
    if (!several_ || several_->maps.size() == 1) std::rethrow_exception(first_error_);
    if (warnings_.size() < most_warnings)
      warnings_.push_back(std::string(error.what()) + "; the world is shown without this map");
  }
  several_->maps.erase(several_->maps.begin());
  loader_ = several_->maps.front().start_loading();
  return true;
}

bool Importer::step() {
  if (loader_) return step_loader();
  if (!is_world_file(path_)) {
    if (!level_.empty()) throw io::Error(path_, "is one map, so it has no level to choose");
    loader_ = std::make_unique<MapLoader>(files_, path_);
    return true;
  }
  const World& world = world_.emplace(load_world(files_, path_, &warnings_));
  const std::string& chosen = level_.empty() ? world.maps.front().world : level_;
  World part = chosen.empty() ? world : world.only(chosen);
  loader_ = part.maps.front().start_loading();
  if (part.maps.size() > 1) several_ = std::move(part);
  return true;
}

Map Importer::take() {
  if (several_) {
    io::warn(warnings_, path_,
             fmt::format("has {} maps, of which {} was loaded; choose a level, or use load_world",
                         several_->maps.size(), several_->maps.front().name));
  }
  return loader_->result(&warnings_);
}

std::unique_ptr<io::TaskOf<Map>> start_loading(const io::FileSource& files, const std::string& path,
                                               const LoadOptions& options) {
  return std::make_unique<Importer>(files, path, options.level);
}

}  // namespace zoetrope::tiles
