#include <cmath>

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

PictureId Art::add(int sheet, glm::ivec2 corner, glm::ivec2 size) {
  pictures.push_back({.sheet = sheet, .corner = corner, .size = size, .drawn_size = size});
  return static_cast<PictureId>(pictures.size() - 1);
}

PictureId Art::add_grid(int sheet, glm::ivec2 corner, glm::ivec2 size, glm::ivec2 count, int spacing) {
  const auto first = static_cast<PictureId>(pictures.size());
  io::for_each_point({.max = count},
                     [&](Point at) { add(sheet, corner + glm::ivec2(at) * (size + spacing), size); });
  return first;
}

PictureId Art::frame_at(PictureId id, double seconds) const {
  const std::vector<AnimationFrame>& frames = pictures[id].frames;
  std::int64_t loop_ms = 0;
  for (const AnimationFrame& frame : frames) loop_ms += frame.duration_ms;
  if (loop_ms <= 0) return frames.empty() ? id : frames.front().picture;

  // The nanosecond keeps a time such as 0.15 s, which no double holds, in the frame that starts there.
  std::int64_t ms = wrap(static_cast<std::int64_t>(std::floor(seconds * 1000 + 1e-6)), loop_ms);
  for (const AnimationFrame& frame : frames) {
    ms -= frame.duration_ms;
    if (ms < 0) return frame.picture;
  }
  return id;
}

Opacity opacity_of(const Art& art, const Picture& picture) {
  unsigned in_all = 0xFF;
  unsigned in_any = 0;
  for (int y = 0; y < picture.size.y; ++y) {
    const io::Rgba* row = &art.sheets[picture.sheet].image.at(picture.corner.x, picture.corner.y + y);
    for (int x = 0; x < picture.size.x; ++x) {
      in_all &= row[x].a;
      in_any |= row[x].a;
    }
    if (in_any != 0 && in_all != 0xFF) return Opacity::partial;
  }
  return in_any == 0 ? Opacity::clear : Opacity::opaque;
}

std::vector<Opacity> find_opacities(const Art& art) {
  std::vector<Opacity> still;
  still.reserve(art.pictures.size());
  for (const Picture& picture : art.pictures) still.push_back(opacity_of(art, picture));

  std::vector<Opacity> shown = still;
  for (std::size_t id = 0; id < shown.size(); ++id) {
    const std::vector<AnimationFrame>& frames = art.pictures[id].frames;
    if (!frames.empty()) shown[id] = still[frames.front().picture];
    for (const AnimationFrame& frame : frames) {
      if (still[frame.picture] != shown[id]) shown[id] = Opacity::partial;
    }
  }
  return shown;
}

}  // namespace zoetrope::tiles
