#include "map_job.hpp"

namespace zoetrope::parallax {

std::string_view name_among(std::string_view path, std::span<const std::string> maps) {
  std::size_t shared = path.rfind('/') + 1;
  for (const std::string& other : maps) {
    while (shared > 0 && !other.starts_with(path.substr(0, shared)))
      shared = path.substr(0, shared - 1).rfind('/') + 1;
  }
  return path.substr(shared);
}

bool MapJob::step() {
  try {
    if (!importer_) importer_.emplace(*maps_.source, path(), level_);
    return importer_->step();
  } catch (const io::Error& error) {
    if (!first_error_) first_error_ = std::current_exception();
    if (++failures_ == maps_.paths.size()) std::rethrow_exception(first_error_);
    warnings_.emplace_back(error.what());
    importer_.reset();
    return true;
  }
}

// A world's first map is read even where there are several, so that a missing tileset is an error and not a
// blank.
tiles::Map MapJob::take() {
  shown = importer_->take_several();
  tiles::Map map = importer_->result(&warnings_);
  if (!shown) return map;
  return {.bounds_px = shown->bounds_px(),
          .background = shown->background,
          .content_px = map.content_px + glm::dvec2(shown->maps.front().position_px)};
}

}  // namespace zoetrope::parallax
