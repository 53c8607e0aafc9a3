// What reading and writing a pack share. On disk it is PNG pages and one JSON file; docs/pack-format.md
// describes the format.
#pragma once

#include <limits>
#include <span>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json_fwd.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

inline constexpr std::string_view pack_file_name = "pack.json";
inline constexpr std::string_view pack_format = "zoetrope-patch";
inline constexpr int pack_version = 1;

/// An index entry has a byte each for column, row and page; every GPU has this many array layers, too.
inline constexpr int index_range = 256;

/// Tags in Aseprite's form, which packs use too. Those that end at or after `frame_count` are left out.
std::vector<Tag> read_tags(const io::JsonField& list, int frame_count = std::numeric_limits<int>::max());

io::Json tags_to_json(std::span<const Tag> tags);

/// Slices are in Aseprite's form too.
std::vector<Slice> read_slices(const io::JsonField& list, std::string_view path);
io::Json slices_to_json(std::span<const Slice> slices);

/// No coordinate of a slice is larger, so sums of them fit an int.
inline constexpr int farthest_slice_px = 100'000'000;

/// Refuses an animation over the limits before any of it is decoded.
void check_animation_size(int width, int height, std::uint64_t frames, std::string_view path);

inline constexpr int longest_side = io::limits::image_side.most;

/// The longest that a JSON file may say one frame lasts: a day.
inline constexpr double longest_duration_ms = 86'400'000;

}  // namespace zoetrope::patch
