// Decides what a user's files and folders are, and which of them are strays.
#include "zoetrope/patch/source.hpp"

#include <algorithm>

#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/files/readers.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {
namespace {

using Paths = std::vector<std::string>;

/// The frames of several image files, still or animated, one file after another.
class FileSequence final : public CanvasSource {
 public:
  FileSequence(std::shared_ptr<const io::FileSource> files, Paths paths, Grid grid)
      : files_(std::move(files)), paths_(std::move(paths)), grid_(grid) {}

  std::optional<Rect> advance(Frame& frame) override {
    while (true) {
      if (current_) {
        if (const std::optional<Rect> changed = current_->advance(frame)) return changed;
        current_.reset();
      }
      if (opened_ == paths_.size()) return std::nullopt;
      const std::string& path = paths_[opened_++];
      io::Bytes file = files_->read(path);
      if (is_gif(file)) {
        current_ = open_gif(std::move(file), path);
      } else if (is_apng(file)) {
        current_ = open_apng(std::move(file), path);
      } else if (grid_ == Grid{}) {
        frame = {.image = io::decode_image(file, path), .origin = path};
        return bounds(frame.image);
      } else {
        current_ = open_grid(io::decode_image(file, path), grid_, path);
      }
    }
  }

  float progress() const override {
    const float unread = current_ ? 1 - current_->progress() : 0;
    return (static_cast<float>(opened_) - unread) / static_cast<float>(paths_.size());
  }

 private:
  std::shared_ptr<const io::FileSource> files_;
  Paths paths_;
  Grid grid_;
  std::size_t opened_ = 0;
  std::unique_ptr<FrameSource> current_;
};

bool has_namesake(const std::string& path, const Paths& others) {
  return std::any_of(others.begin(), others.end(),
                     [&](const std::string& other) { return io::stem(other) == io::stem(path); });
}

Paths find_images(const io::Inputs& inputs, io::Warnings& warnings) {
  Paths images = inputs.with_extension({".png", ".apng", ".jpg", ".jpeg", ".tga", ".bmp"});
  const Paths gifs = inputs.with_extension({".gif"});
  if (gifs.size() == 1 && images.size() > 1) {
    io::warn(warnings, gifs.front(), "was left out: a lone GIF among frames is taken for their preview");
  } else {
    images.insert(images.end(), gifs.begin(), gifs.end());
  }
  std::sort(images.begin(), images.end(), io::natural_less);
  return images;
}

/// The JSON files that describe a sheet or a pack. Others are strays, unless they are plainly meant.
std::vector<JsonFile> find_descriptions(const io::Inputs& inputs, const Paths& images,
                                        io::Warnings& warnings) {
  Paths paths = inputs.with_extension({".json"});
  if (paths.empty() && images.size() == 1) {
    const std::string beside = io::join(io::parent(images[0]), std::string(io::stem(images[0])) + ".json");
    if (inputs.source->is_file(beside)) paths.push_back(beside);
  }
  std::vector<JsonFile> descriptions;
  for (const std::string& path : paths) {
    try {
      auto document = std::make_shared<const io::Json>(io::parse_json(inputs.source->read(path), path));
      if (is_pack(*document) || is_sheet(*document)) {
        descriptions.push_back({path, std::move(document)});
      } else if (images.empty()) {
        throw io::Error(path, "is neither a pack nor an Aseprite or TexturePacker sheet with frames");
      }
    } catch (const io::Error&) {
      if (images.empty() || has_namesake(path, images) || io::file_name(path) == pack_file_name) throw;
      io::warn(warnings, path, "was left out: it is not valid JSON");
    }
  }
  return descriptions;
}

/// A pack that was written beside its frames must not hide them. One other image is taken for a preview.
/// Returns the pack, or takes its files out of the lists.
std::optional<std::string> choose_pack(std::vector<JsonFile>& descriptions, Paths& images,
                                       io::Warnings& warnings) {
  const auto holds_pack = [](const JsonFile& file) { return is_pack(*file.document); };
  const auto pack = std::find_if(descriptions.begin(), descriptions.end(), holds_pack);
  if (pack == descriptions.end()) return std::nullopt;
  const std::string path = pack->path;
  const Paths pages = pages_of(*pack);
  std::erase_if(descriptions, holds_pack);
  std::erase_if(images, [&](const std::string& image) {
    const std::string_view name = io::file_name(image);
    return is_pack_file(name) || std::find(pages.begin(), pages.end(), name) != pages.end();
  });
  if (images.size() > 1 || !descriptions.empty()) {
    io::warn(warnings, path, "was left out for the frames beside it; open it by itself to see the pack");
    return std::nullopt;
  }
  if (!images.empty()) io::warn(warnings, images[0], "was left out: it is not part of the pack beside it");
  return path;
}

}  // namespace

std::optional<Rect> FrameSource::advance(Frame& frame) {
  std::optional<Frame> following = next();
  if (!following) return std::nullopt;
  frame = std::move(*following);
  return bounds(frame.image);
}

void check_animation_size(int width, int height, std::uint64_t frames, std::string_view path) {
  const std::uint64_t pixels = static_cast<std::uint64_t>(width) * height;
  io::limits::image_side.check(std::max(width, height), path);
  io::limits::image_pixels.check(pixels, path);
  io::limits::animation_frames.check(frames, path);
  io::limits::animation_pixels.check(pixels * frames, path);
}

std::unique_ptr<FrameSource> open_frames(const io::Inputs& inputs, io::Warnings& warnings, Grid grid) {
  const io::FileSource& files = *inputs.source;
  if (inputs.paths.empty()) throw io::Error("input", "names no files");
  for (const std::string& path : inputs.paths) {
    if (!files.is_file(path) && !files.is_folder(path)) files.read(path);  // Throws with the cause.
  }
  io::check_complete(files, inputs.paths);

  Paths images = find_images(inputs, warnings);
  if (grid == Grid{} || images.empty()) {
    std::vector<JsonFile> descriptions = find_descriptions(inputs, images, warnings);
    if (const std::optional<std::string> pack = choose_pack(descriptions, images, warnings))
      return open_pack(read_pack(files, *pack), *pack);
    if (!descriptions.empty()) return open_sheets(descriptions, inputs.source, warnings);
  }
  if (images.empty()) {
    const std::string& path = inputs.paths.front();
    if (const Paths art = inputs.with_extension({".aseprite", ".ase"}); !art.empty()) {
      throw io::Error(art.front(), "is Aseprite's own format; use File > Export Sprite Sheet with JSON data");
    }
    if (files.is_folder(path)) throw io::Error(path, "holds no PNG, JPEG, TGA, BMP or GIF image");
    images.push_back(path);  // Its contents may yet be an image.
  }
  io::limits::animation_frames.check(images.size(), inputs.paths.front());
  return std::make_unique<FileSequence>(inputs.source, std::move(images), grid);
}

}  // namespace zoetrope::patch
