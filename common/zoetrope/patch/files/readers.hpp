// The reader of each file format, for open_frames to choose from. Private to the library.
#pragma once

#include <span>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json_fwd.hpp"
#include "zoetrope/patch/pack.hpp"
#include "zoetrope/patch/source.hpp"

namespace zoetrope::io {
class JsonField;
}

namespace zoetrope::patch {

/// A source whose advance() does the work.
class CanvasSource : public FrameSource {
 public:
  std::optional<Frame> next() final { return advance(frame_) ? std::optional(frame_) : std::nullopt; }
  std::optional<Rect> advance(Frame& frame) override = 0;

 private:
  Frame frame_;
};

bool is_gif(io::ByteView file);
std::unique_ptr<FrameSource> open_gif(io::Bytes file, const std::string& path);

bool is_apng(io::ByteView file);
std::unique_ptr<FrameSource> open_apng(io::Bytes file, const std::string& path);

/// Empty cells at the end of the sheet are not frames.
std::unique_ptr<FrameSource> open_grid(io::Image sheet, Grid grid, const std::string& path);

struct JsonFile {
  std::string path;
  std::shared_ptr<const io::Json> document;
};

bool is_sheet(const io::Json& document);
/// Several files are the parts of one TexturePacker multipack.
std::unique_ptr<FrameSource> open_sheets(std::span<const JsonFile> sheets,
                                         std::shared_ptr<const io::FileSource> files, io::Warnings& warnings);

bool is_pack(const io::Json& document);
/// The file names of a pack's images.
std::vector<std::string> pages_of(const JsonFile& pack);
std::unique_ptr<FrameSource> open_pack(Pack pack, const std::string& path);

/// Tags in Aseprite's form, which packs use too.
std::vector<Tag> read_tags(const io::JsonField& list, int frame_count);
io::Json tags_to_json(std::span<const Tag> tags);

/// Refuses an animation over the limits before any of it is decoded.
void check_animation_size(int width, int height, std::uint64_t frames, std::string_view path);

inline constexpr int longest_side = io::limits::image_side.most;

/// The longest that a JSON file may say one frame lasts: a day.
inline constexpr double longest_duration_ms = 86'400'000;

}  // namespace zoetrope::patch
