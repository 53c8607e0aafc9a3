// Tags in JSON.
#include <algorithm>
#include <array>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/files/readers.hpp"

namespace zoetrope::patch {
namespace {

/// In the order of Direction.
constexpr std::array<std::string_view, 4> direction_names{"forward", "reverse", "pingpong",
                                                          "pingpong_reverse"};

Direction read_direction(const io::JsonField& field) {
  const auto name = std::find(direction_names.begin(), direction_names.end(), field.text_or("forward"));
  if (name == direction_names.end()) field.fail("must be forward, reverse, pingpong or pingpong_reverse");
  return static_cast<Direction>(name - direction_names.begin());
}

}  // namespace

std::vector<Tag> read_tags(const io::JsonField& list, int frame_count) {
  std::vector<Tag> tags;
  for (const io::JsonField& item : list.items()) {
    const int from = item["from"].integer(0);
    const int to = item["to"].integer(from);
    // Aseprite lists all of a sprite's tags even when only some of its frames are exported.
    if (to < frame_count)
      tags.push_back({item["name"].text_or(""), from, to, read_direction(item["direction"])});
  }
  return tags;
}

io::Json tags_to_json(std::span<const Tag> tags) {
  io::Json list = io::Json::array();
  for (const Tag& tag : tags) {
    list.push_back({{"name", tag.name},
                    {"from", tag.from},
                    {"to", tag.to},
                    {"direction", direction_names[static_cast<std::size_t>(tag.direction)]}});
  }
  return list;
}

}  // namespace zoetrope::patch
