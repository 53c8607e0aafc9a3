// Slices in JSON.
#include <algorithm>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {
namespace {

int read_pixels(const io::JsonField& field) { return field.integer(-farthest_slice_px, farthest_slice_px); }

io::Rect read_rect(const io::JsonField& field) {
  return {read_pixels(field["x"]), read_pixels(field["y"]), read_pixels(field["w"]), read_pixels(field["h"])};
}

io::Json rect_to_json(const io::Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

}  // namespace

std::vector<Slice> read_slices(const io::JsonField& list, std::string_view path) {
  std::vector<Slice> slices;
  for (const io::JsonField& item : list.items()) {
    io::limits::slices.check(slices.size() + 1, path);
    Slice& slice = slices.emplace_back(Slice{item["name"].text_or("")});
    for (const io::JsonField& field : item["keys"].items()) {
      SliceKey& key =
          slice.keys.emplace_back(SliceKey{field["frame"].integer(0), read_rect(field["bounds"])});
      if (field["center"].exists()) key.centre = read_rect(field["center"]);
      if (field["pivot"].exists())
        key.pivot = {read_pixels(field["pivot"]["x"]), read_pixels(field["pivot"]["y"])};
    }
    std::stable_sort(slice.keys.begin(), slice.keys.end(),
                     [](const SliceKey& a, const SliceKey& b) { return a.frame < b.frame; });
  }
  return slices;
}

io::Json slices_to_json(std::span<const Slice> slices) {
  io::Json list = io::Json::array();
  for (const Slice& slice : slices) {
    io::Json keys = io::Json::array();
    for (const SliceKey& key : slice.keys) {
      keys.push_back({{"frame", key.frame}, {"bounds", rect_to_json(key.box)}});
      if (key.centre) keys.back()["center"] = rect_to_json(*key.centre);
      if (key.pivot) keys.back()["pivot"] = {{"x", key.pivot->x}, {"y", key.pivot->y}};
    }
    list.push_back({{"name", slice.name}, {"keys", std::move(keys)}});
  }
  return list;
}

}  // namespace zoetrope::patch
