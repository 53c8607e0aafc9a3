// Sprite sheets described by JSON, as Aseprite and TexturePacker write them.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/files/readers.hpp"

namespace zoetrope::patch {
namespace {

struct SheetFrame {
  std::string name;
  std::string json_path;
  std::string image_path;
  Rect stored;           ///< In the sheet.
  bool rotated = false;  ///< Stored a quarter turn clockwise.
  int left = 0;          ///< What was trimmed off.
  int top = 0;
  io::ImageSize size;
  double duration_ms = 0;
};

SheetFrame read_frame(const io::JsonField& field) {
  const io::JsonField box = field["frame"];
  const int width = box["w"].integer(0, longest_side);
  const int height = box["h"].integer(0, longest_side);
  SheetFrame frame{
      .stored = {box["x"].integer(0, longest_side), box["y"].integer(0, longest_side), width, height},
      .rotated = field["rotated"].boolean_or(false),
      .size = {width, height}};
  if (frame.rotated) std::swap(frame.stored.width, frame.stored.height);
  if (const io::JsonField trim = field["spriteSourceSize"]; trim.exists()) {
    frame.left = trim["x"].integer(-longest_side, longest_side);
    frame.top = trim["y"].integer(-longest_side, longest_side);
  }
  if (const io::JsonField size = field["sourceSize"]; size.exists()) {
    frame.size = {size["w"].integer(1, longest_side), size["h"].integer(1, longest_side)};
  }
  if (frame.size.width == 0 || frame.size.height == 0) box.fail("has no pixels");
  if (field["duration"].exists()) frame.duration_ms = field["duration"].number(0, longest_duration_ms);
  return frame;
}

/// Sheets are often moved or renamed after export, and Aseprite may write a path on the artist's machine.
std::string find_image(const io::JsonField& name, const std::string& json_path, const io::FileSource& files) {
  const std::string namesake = io::resolve(json_path, std::string(io::stem(json_path)) + ".png");
  std::string written = name.exists() ? files.locate(json_path, name.text()) : namesake;
  for (const std::string& path : {written, io::resolve(json_path, io::file_name(written)), namesake}) {
    if (files.is_file(path)) return path;
  }
  try {
    files.read(written);
  } catch (const io::Error& error) {
    throw io::Error(json_path, fmt::format("its image is missing: {}", error.what()));
  }
  return written;
}

std::string without_digits(std::string name) {
  std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  return name;
}

io::Image turned_anticlockwise(const io::Image& image) {
  io::Image turned(image.height, image.width);
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) turned.at(x, y) = image.at(image.width - 1 - y, x);
  }
  return turned;
}

class SheetSource final : public CountedSource {
 public:
  SheetSource(std::span<const JsonFile> sheets, std::shared_ptr<const io::FileSource> files,
              io::Warnings& warnings)
      : files_(std::move(files)) {
    for (const JsonFile& sheet : sheets) read_sheet(sheet);
    if (frames_.empty()) throw io::Error(sheets.front().path, "lists no frames");

    // Aseprite lists frames in their order, with durations. TexturePacker lists files in an order of its own.
    // Names that differ only in their numbers tell the order even after a tool has sorted the keys as text.
    const auto in_series = [series = without_digits(frames_[0].name)](const SheetFrame& frame) {
      return without_digits(frame.name) == series;
    };
    const auto timed = [](const SheetFrame& frame) { return frame.duration_ms > 0; };
    if ((tags_.empty() && std::none_of(frames_.begin(), frames_.end(), timed)) ||
        (keyed_ && std::all_of(frames_.begin(), frames_.end(), in_series))) {
      std::stable_sort(frames_.begin(), frames_.end(), [](const SheetFrame& a, const SheetFrame& b) {
        return io::natural_less(a.name, b.name);
      });
    }
    for (const JsonFile& sheet : sheets) read_animations(sheet, warnings);
  }

  std::vector<Tag> tags() const override { return tags_; }

 private:
  void read_sheet(const JsonFile& sheet) {
    const io::JsonField root(*sheet.document, sheet.path);
    const int first = count();
    if (root["textures"].exists()) {
      for (const io::JsonField& page : root["textures"].items())
        read_page(page["frames"], page["image"], sheet.path);
    } else {
      read_page(root["frames"], root["meta"]["image"], sheet.path);
    }
    for (const Tag& tag : read_tags(root["meta"]["frameTags"], count() - first)) {
      tags_.push_back({tag.name, first + tag.from, first + tag.to, tag.direction});
    }
  }

  void read_page(const io::JsonField& list, const io::JsonField& image, const std::string& json_path) {
    io::limits::animation_frames.check(frames_.size() + list.json().size(), json_path);
    const std::string image_path = find_image(image, json_path, *files_);
    const auto add = [&](const io::JsonField& field, const std::string& name) {
      SheetFrame& frame = frames_.emplace_back(read_frame(field));
      frame.name = name;
      frame.json_path = json_path;
      frame.image_path = image_path;
      check_animation_size(frame.size.width, frame.size.height, frames_.size(), json_path);
    };
    if (list.json().is_array()) {
      for (const io::JsonField& field : list.items()) add(field, field["filename"].text_or(""));
    } else {
      keyed_ = true;
      for (const std::string& name : list.keys()) add(list[name], name);
    }
  }

  /// TexturePacker's `animations` name their frames. Each that is a run of frames becomes a tag.
  void read_animations(const JsonFile& sheet, io::Warnings& warnings) {
    const io::JsonField animations = io::JsonField(*sheet.document, sheet.path)["animations"];
    for (const std::string& name : animations.keys()) {
      const std::vector<io::JsonField> members = animations[name].items();
      std::vector<std::string> names(members.size());
      std::transform(members.begin(), members.end(), names.begin(),
                     [](const auto& item) { return item.text(); });
      const auto run =
          std::search(frames_.begin(), frames_.end(), names.begin(), names.end(),
                      [](const SheetFrame& frame, const std::string& n) { return frame.name == n; });
      if (names.empty() || run == frames_.end()) {
        io::warn(warnings, sheet.path,
                 fmt::format("animation \"{}\" is not a run of frames and gets no tag", name));
        continue;
      }
      const int from = static_cast<int>(run - frames_.begin());
      tags_.push_back({name, from, from + static_cast<int>(names.size()) - 1});
    }
  }

  int count() const override { return static_cast<int>(frames_.size()); }

  Frame make(int index) override {
    const SheetFrame& frame = frames_[index];
    if (frame.image_path != sheet_path_) {
      sheet_ = io::decode_image(files_->read(frame.image_path), frame.image_path);
      sheet_path_ = frame.image_path;
    }
    io::Image image(frame.size.width, frame.size.height);
    if (!frame.stored.empty()) {
      if (!contains(bounds(sheet_), frame.stored)) {
        throw io::Error(frame.json_path, fmt::format("frame \"{}\" lies outside {}, which is {}x{}",
                                                     frame.name, sheet_path_, sheet_.width, sheet_.height));
      }
      io::Image part = crop(sheet_, frame.stored);
      if (frame.rotated) part = turned_anticlockwise(part);
      paste(part, bounds(part), image, frame.left, frame.top);
    }
    return {std::move(image), frame.duration_ms,
            fmt::format("{} (frame \"{}\")", frame.json_path, frame.name)};
  }

  std::shared_ptr<const io::FileSource> files_;
  std::vector<SheetFrame> frames_;
  std::vector<Tag> tags_;
  bool keyed_ = false;  ///< The frames came as a JSON object, not an array.
  std::string sheet_path_;
  io::Image sheet_;
};

}  // namespace

bool is_sheet(const io::Json& document) {
  const auto lists = [](const io::Json& object, const char* key) {
    return object.contains(key) && object[key].is_structured() && !object[key].empty();
  };
  if (lists(document, "textures")) return document["textures"].front().contains("frames");
  return lists(document, "frames") && document["frames"].front().contains("frame");
}

std::unique_ptr<FrameSource> open_sheets(std::span<const JsonFile> sheets,
                                         std::shared_ptr<const io::FileSource> files,
                                         io::Warnings& warnings) {
  return std::make_unique<SheetSource>(sheets, std::move(files), warnings);
}

}  // namespace zoetrope::patch
