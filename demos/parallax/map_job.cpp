#include "map_job.hpp"

namespace zoetrope::parallax {

bool MapJob::step_world() {
  if (level_loader_) return level_loader_->step();
  world = tiles::load_world(*maps_.source, path());
  const std::string& first_world = world->maps.front().world;
  tiles::World part = !level_.empty()       ? world->only(level_)
                      : first_world.empty() ? *world
                                            : world->only(first_world);
  // Its first map is read even where there are several, so that a missing tileset is an error and not a
  // blank.
  level_loader_ = part.maps.front().start_loading();
  if (part.maps.size() > 1) shown = std::move(part);
  return true;
}

bool MapJob::step() {
  try {
    if (tiles::is_world_file(path())) return step_world();
    if (!level_.empty()) throw io::Error(path(), "is one map, so --level has nothing to choose from");
    if (!loader_) loader_.emplace(*maps_.source, path());
    return loader_->step();
  } catch (const io::Error& error) {
    if (!first_error_) first_error_ = std::current_exception();
    if (failures_.size() + 1 == maps_.paths.size()) std::rethrow_exception(first_error_);
    failures_.emplace_back(error.what());
    loader_.reset();
    level_loader_.reset();
    world = shown = std::nullopt;
    return true;
  }
}

tiles::Map MapJob::take() {
  tiles::Map map = loader_ ? loader_->take() : level_loader_->take();
  if (shown) {
    map = {.bounds_px = shown->bounds_px(),
           .background = shown->background,
           .content_px = map.content_px + glm::dvec2(shown->maps.front().position_px)};
  }
  if (world) map.warnings.insert(map.warnings.begin(), world->warnings.begin(), world->warnings.end());
  map.warnings.insert(map.warnings.begin(), failures_.begin(), failures_.end());
  return map;
}

}  // namespace zoetrope::parallax
