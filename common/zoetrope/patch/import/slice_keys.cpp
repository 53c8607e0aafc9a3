#include "zoetrope/patch/import/slice_keys.hpp"

#include <map>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::patch {

std::vector<FrameSlice> slices_in(std::span<const Slice> slices, int frame) {
  std::vector<FrameSlice> shown;
  for (const Slice& slice : slices) {
    if (const SliceKey* key = slice.at(frame)) shown.push_back({slice.name, *key});
  }
  return shown;
}

void SliceKeys::add(const Frame& frame) {
  io::limits::slice_frames.check(seen_ += frame.slices.size(), frame.origin);
  if (changes_.empty() || changes_.back().slices != frame.slices ||
      changes_.back().size.width != frame.image.width || changes_.back().size.height != frame.image.height)
    changes_.push_back({frames_, {frame.image.width, frame.image.height}, frame.slices});
  if (frames_++ == 0) origin_ = frame.origin;
}

std::vector<Slice> SliceKeys::finish(const std::function<glm::ivec2(io::ImageSize)>& corner_of) const {
  std::vector<Slice> slices;
  // Aseprite lets slices share a name. The second of a name in one frame goes on as the second in the next.
  std::map<std::pair<std::string_view, int>, std::size_t> numbers;
  for (const Change& change : changes_) {
    const glm::ivec2 corner = corner_of(change.size);
    std::map<std::string_view, int> namesakes;
    std::vector<SliceKey> keys(slices.size());
    for (const auto& [name, key] : change.slices) {
      const auto [number, is_new] = numbers.try_emplace({name, namesakes[name]++}, slices.size());
      if (is_new) slices.push_back({name});
      io::limits::slices.check(slices.size(), origin_);
      keys.resize(slices.size());
      keys[number->second] = {0,
                              {key.box.x + corner.x, key.box.y + corner.y, key.box.width, key.box.height},
                              key.centre,
                              key.pivot};
    }
    for (std::size_t number = 0; number < slices.size(); ++number) {
      std::vector<SliceKey>& own = slices[number].keys;
      keys[number].frame = own.empty() ? 0 : own.back().frame;
      if (!own.empty() && own.back() == keys[number]) continue;
      own.push_back(keys[number]);
      own.back().frame = change.frame;
    }
  }
  return slices;
}

}  // namespace zoetrope::patch
