// Sprite sheets described by JSON, as Aseprite and TexturePacker write them: the order of their frames, and
// their tags.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/import/files/sheet_frame.hpp"
#include "zoetrope/patch/import/slice_keys.hpp"

namespace zoetrope::patch {
namespace {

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

std::string without_last_number(std::string name) {
  constexpr const char* digits = "0123456789";
  const std::size_t end = name.find_last_of(digits) + 1;
  const std::size_t start = end == 0 ? 0 : name.find_last_not_of(digits, end - 1) + 1;
  return name.erase(start, end - start);
}

/// With --split-tags, Aseprite exports each tag's frames in turn, and still numbers its tags as the sprite
/// does. None if the frames were not exported so.
std::vector<Tag> tags_of_split(const std::vector<Tag>& tags, std::span<const SheetFrame> frames) {
  const auto has = [](const SheetFrame& frame, const std::string& text) {
    return frame.name.find(text) != std::string::npos;
  };
  // Its own names for them are such as "hero #run 0.aseprite", or "hero #run.aseprite" for a tag of one.
  std::vector<Tag> split;
  int next = 0;
  for (Tag tag : tags) {
    const std::string last = "#" + tag.name + " ";
    const auto is_its = [&](const SheetFrame& frame) {
      const std::size_t at = frame.name.rfind(last);
      return has(frame, "#" + tag.name + ".") ||
             (at != std::string::npos && frame.name.find_first_not_of("0123456789", at + last.size()) ==
                                             frame.name.find('.', at + last.size()));
    };
    const int most = std::min(next + tag.to - tag.from + 1, static_cast<int>(frames.size()));
    for (tag.from = next; next < most && is_its(frames[next]);) ++next;
    tag.to = next - 1;
    if (tag.to >= tag.from) split.push_back(tag);
  }
  if (next == std::ssize(frames)) return split;

  // Under other names, the tags' lengths add up to the sheet's.
  split = tags;
  next = 0;
  bool is_named = true;
  bool is_beyond = false;
  for (Tag& tag : split) {
    is_beyond = is_beyond || tag.to >= std::ssize(frames);
    if (tag.to - tag.from >= std::ssize(frames) - next) return {};
    tag.to += next - tag.from;
    for (tag.from = next; next <= tag.to; ++next) is_named = is_named && has(frames[next], tag.name);
  }
  return next == std::ssize(frames) && (is_named || is_beyond) ? split : std::vector<Tag>();
}

/// Aseprite lists all of a sprite's tags, by the sprite's own frame numbers, even where it exports one tag
/// alone.
std::vector<Tag> tags_of_export(std::vector<Tag> tags, std::span<const SheetFrame> exported,
                                const std::string& path, io::Warnings& warnings) {
  if (std::vector<Tag> split = tags_of_split(tags, exported); !split.empty()) return split;
  const int frames = static_cast<int>(exported.size());
  if (std::all_of(tags.begin(), tags.end(), [&](const Tag& tag) { return tag.to < frames; })) return tags;
  std::erase_if(tags, [&](const Tag& tag) { return tag.to - tag.from != frames - 1; });
  if (tags.size() > 1)
    std::erase_if(tags,
                  [&](const Tag& tag) { return io::stem(path).find(tag.name) == std::string_view::npos; });
  if (tags.size() == 1) return {{tags[0].name, 0, frames - 1, tags[0].direction, tags[0].repeat}};
  io::warn(warnings, path,
           "its tags are left out: it holds only some of the sprite's frames, and does not say which");
  return {};
}

class SheetSource final : public CountedSource {
 public:
  SheetSource(std::span<const JsonFile> sheets, std::shared_ptr<const io::FileSource> files,
              Previews previews, io::Warnings& warnings)
      : files_(std::move(files)) {
    for (const JsonFile& sheet : sheets) read_sheet(sheet, warnings);
    if (frames_.empty()) throw io::Error(sheets.front().path, "lists no frames");
    put_in_order();
    number_frames();
    std::vector<Run> runs;
    for (const JsonFile& sheet : sheets) read_animations(sheet, runs, warnings);
    drop_stills(runs, warnings);
    for (const Run& run : runs) add_tag(run);
    if (previews == Previews::dropped) line_up_pivots(frames_);
  }

  std::vector<Tag> tags() const override { return tags_; }

 private:
  /// One of TexturePacker's `animations`.
  struct Run {
    std::string name;
    std::vector<std::string> frames;
  };

  /// What one JSON file says of the sprite that it was exported from.
  struct Sprite {
    std::vector<Slice> slices;
    std::vector<int> frames;  ///< For each of the file's, the sprite's own number.
  };

  /// Aseprite lists frames in their order, with durations. TexturePacker lists files in an order of its own.
  /// Where a tool has reordered the keys, names that differ in one number alone still tell the order. With
  /// more numbers, one may be part of a tag's name, so those count only if the keys have been sorted as text.
  void put_in_order() {
    const auto all_alike = [&](auto pattern_of) {
      const std::string first = pattern_of(frames_[0].name);
      return std::all_of(frames_.begin(), frames_.end(),
                         [&](const SheetFrame& frame) { return pattern_of(frame.name) == first; });
    };
    const auto timed = [](const SheetFrame& frame) { return frame.duration_ms > 0; };
    const auto as_text = [](const SheetFrame& a, const SheetFrame& b) { return a.name < b.name; };
    const bool numbered =
        all_alike(without_last_number) ||
        (all_alike(without_digits) && std::is_sorted(frames_.begin(), frames_.end(), as_text));
    if ((tags_.empty() && std::none_of(frames_.begin(), frames_.end(), timed)) || (keyed_ && numbered)) {
      std::stable_sort(frames_.begin(), frames_.end(), [](const SheetFrame& a, const SheetFrame& b) {
        return io::natural_less(a.name, b.name);
      });
    }
  }

  void read_sheet(const JsonFile& sheet, io::Warnings& warnings) {
    const io::JsonField root(*sheet.document, sheet.path);
    const int first = count();
    if (root["textures"].exists()) {
      for (const io::JsonField& page : root["textures"].items())
        read_page(page["frames"], page["image"], sheet.path);
    } else {
      read_page(root["frames"], root["meta"]["image"], sheet.path);
    }
    const std::vector<Tag> own = read_tags(root["meta"]["frameTags"]);
    const std::vector<Tag> exported =
        tags_of_export(own, std::span(frames_).subspan(first), sheet.path, warnings);
    Sprite& sprite = sprites_[sheet.path] = {read_slices(root["meta"]["slices"], sheet.path),
                                             std::vector<int>(count() - first)};
    std::iota(sprite.frames.begin(), sprite.frames.end(), 0);
    for (const Tag& tag : exported) {
      tags_.push_back({tag.name, first + tag.from, first + tag.to, tag.direction, tag.repeat});
      if (exported == own) continue;
      const auto source =
          std::find_if(own.begin(), own.end(), [&](const Tag& one) { return one.name == tag.name; });
      std::iota(sprite.frames.begin() + tag.from, sprite.frames.begin() + tag.to + 1, source->from);
    }
    const auto changes = [](const Slice& slice) { return slice.keys.size() != 1 || slice.keys[0].frame > 0; };
    if (exported.empty() && !own.empty() && std::erase_if(sprite.slices, changes) > 0)
      io::warn(warnings, sheet.path,
               "its slices that change from frame to frame are left out, as its tags are");
  }

  void number_frames() {
    std::map<std::string_view, std::size_t> counts;
    for (SheetFrame& frame : frames_)
      frame.source_frame = sprites_[frame.json_path].frames[counts[frame.json_path]++];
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

  std::vector<SheetFrame>::const_iterator frame_named(const std::string& name) const {
    return std::find_if(frames_.begin(), frames_.end(),
                        [&](const SheetFrame& frame) { return frame.name == name; });
  }

  void read_animations(const JsonFile& sheet, std::vector<Run>& runs, io::Warnings& warnings) {
    const io::JsonField animations = io::JsonField(*sheet.document, sheet.path)["animations"];
    for (const std::string& name : animations.keys()) {
      Run run{name};
      for (const io::JsonField& member : animations[name].items()) run.frames.push_back(member.text());
      io::limits::animation_frames.check(named_frames_ += run.frames.size() + 1, sheet.path);
      const auto is_there = [&](const std::string& frame) { return frame_named(frame) != frames_.end(); };
      if (run.frames.empty() || !std::all_of(run.frames.begin(), run.frames.end(), is_there)) {
        io::warn(warnings, sheet.path,
                 fmt::format("animation \"{}\" names frames that are not there, and gets no tag", name));
      } else if (std::none_of(runs.begin(), runs.end(),
                              [&](const Run& other) { return other.name == name; })) {
        runs.push_back(std::move(run));
      }
    }
  }

  /// A game's sheet also holds sprites of other sizes that are in no animation.
  void drop_stills(const std::vector<Run>& runs, io::Warnings& warnings) {
    if (runs.empty() || !tags_.empty()) return;
    std::set<std::string_view> animated;
    for (const Run& run : runs) animated.insert(run.frames.begin(), run.frames.end());
    const SheetFrame first = *frame_named(runs[0].frames[0]);
    const std::size_t dropped = std::erase_if(frames_, [&](const SheetFrame& frame) {
      return !animated.contains(frame.name) &&
             (frame.size.width != first.size.width || frame.size.height != first.size.height);
    });
    if (dropped > 0)
      io::warn(warnings, first.json_path,
               fmt::format("{} of its sprites were left out: they are of another size, and in no animation",
                           dropped));
  }

  /// Frames that do not already stand in the run's order are listed again at the end, which costs a pack
  /// nothing.
  void add_tag(const Run& run) {
    const auto found =
        std::search(frames_.begin(), frames_.end(), run.frames.begin(), run.frames.end(),
                    [](const SheetFrame& frame, const std::string& name) { return frame.name == name; });
    const int from = static_cast<int>(found - frames_.begin());
    if (found == frames_.end()) {
      for (const std::string& name : run.frames) frames_.push_back(SheetFrame(*frame_named(name)));
    }
    tags_.push_back({run.name, from, from + static_cast<int>(run.frames.size()) - 1});
  }

  int count() const override { return static_cast<int>(frames_.size()); }

  Frame make(int index) override {
    const SheetFrame& frame = frames_[index];
    if (frame.image_path != sheet_path_) {
      sheet_ = io::decode_image(files_->read(frame.image_path), frame.image_path);
      sheet_path_ = frame.image_path;
    }
    Frame made{cut_out(frame, sheet_), frame.duration_ms,
               fmt::format("{} (frame \"{}\")", frame.json_path, frame.name),
               slices_in(sprites_[frame.json_path].slices, frame.source_frame)};
    if (frame.pivot) made.slices.push_back({"pivot", {.box = bounds(made.image), .pivot = frame.pivot}});
    return made;
  }

  std::shared_ptr<const io::FileSource> files_;
  std::vector<SheetFrame> frames_;
  std::vector<Tag> tags_;
  std::map<std::string, Sprite> sprites_;  ///< By the path of the JSON file.
  bool keyed_ = false;                     ///< The frames came as a JSON object, not an array.
  std::size_t named_frames_ = 0;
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

JsonFile read_description(const io::FileSource& files, const std::string& path) {
  const io::Bytes file = files.read(path);
  const std::string extension = io::extension(path);
  io::Json document = extension == ".xml"     ? read_starling(file, path)
                      : extension == ".atlas" ? read_libgdx(file, path)
                                              : io::parse_json(file, path);
  if (is_sheet(document) && document.contains("frames") && document["frames"].is_object()) {
    // Aseprite gives every frame the same key if its file name pattern has no number, and an object keeps
    // one.
    using Event = io::Json::parse_event_t;
    io::Json listed = io::Json::array();
    io::Json key;
    io::parse_json(file, path, [&](int depth, Event event, io::Json& value) {
      if (event == Event::key && depth == 1) return value == "frames";
      if (event == Event::key && depth == 2) key = value;
      if (event != Event::object_end || depth != 2 || !value.contains("frame")) return true;
      io::limits::animation_frames.check(listed.size() + 1, path);
      listed.emplace_back(value)["filename"] = key;
      return false;
    });
    if (listed.size() > document["frames"].size()) document["frames"] = std::move(listed);
  }
  return {path, std::make_shared<const io::Json>(std::move(document))};
}

std::unique_ptr<FrameSource> open_sheets(std::vector<JsonFile> sheets,
                                         std::shared_ptr<const io::FileSource> files, Previews previews,
                                         io::Warnings& warnings) {
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const JsonFile sheet = sheets[i];
    for (const io::JsonField& name :
         io::JsonField(*sheet.document, sheet.path)["meta"]["related_multi_packs"].items()) {
      const std::string path = files->locate(sheet.path, name.text());
      const auto is_it = [&](const JsonFile& known) {
        return io::file_name(known.path) == io::file_name(path);
      };
      if (std::none_of(sheets.begin(), sheets.end(), is_it)) sheets.push_back(read_description(*files, path));
    }
  }
  return std::make_unique<SheetSource>(sheets, std::move(files), previews, warnings);
}

}  // namespace zoetrope::patch
