// Tags in JSON.
#include <algorithm>
#include <array>
#include <charconv>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/pack_file.hpp"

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

/// Aseprite writes the number as text.
int read_repeat(const io::JsonField& field) {
  constexpr int most = 65'535;
  if (!field.exists()) return 0;
  if (!field.json().is_string()) return field.integer(0, most);
  const std::string text = field.text();
  std::uint16_t count = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), count).ec != std::errc())
    field.fail("must be a count of up to 65535");
  return count;
}

}  // namespace

std::vector<Tag> read_tags(const io::JsonField& list, int frame_count) {
  std::vector<Tag> tags;
  for (const io::JsonField& item : list.items()) {
    const int from = item["from"].integer(0);
    const int to = item["to"].integer(from);
    if (to < frame_count)
      tags.push_back({item["name"].text_or(""), from, to, read_direction(item["direction"]),
                      read_repeat(item["repeat"])});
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
    if (tag.repeat > 0) list.back()["repeat"] = tag.repeat;
  }
  return list;
}

}  // namespace zoetrope::patch
