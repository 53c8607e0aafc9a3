// Decides what a user's files and folders are, and which of them are strays.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/remedy.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/import/pack_writer.hpp"
#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch {
namespace {

using Paths = std::vector<std::string>;

Paths descriptions_in(const io::Inputs& inputs) { return inputs.with_extension({".json", ".xml", ".atlas"}); }

bool has_namesake(const std::string& path, const Paths& others) {
  return std::any_of(others.begin(), others.end(),
                     [&](const std::string& other) { return io::stem(other) == io::stem(path); });
}

/// The files that describe a sheet or a pack. Other such files are passed over, unless the user plainly
/// meant them, or they are `alone` with no image to open instead.
std::vector<JsonFile> find_descriptions(const io::Inputs& inputs, const Paths& images, bool alone,
                                        io::Warnings& warnings) {
  Paths paths = descriptions_in(inputs);
  const bool is_art = images.size() == 1 && io::extension(images[0]).starts_with(".ase");
  for (const char* extension : {".json", ".xml", ".atlas"}) {
    if (!paths.empty() || images.size() != 1 || is_art) break;
    const std::string beside = io::join(io::parent(images[0]), std::string(io::stem(images[0])) + extension);
    if (inputs.source->is_file(beside)) paths.push_back(beside);
  }
  // A sheet that was exported in several formats is read once.
  const Paths json = inputs.with_extension({".json"});
  std::erase_if(paths, [&](const std::string& path) {
    return io::extension(path) != ".json" && has_namesake(path, json);
  });
  std::vector<JsonFile> descriptions;
  for (const std::string& path : paths) {
    try {
      JsonFile file = read_description(*inputs.source, path);
      if (is_pack(*file.document) || is_sheet(*file.document)) {
        descriptions.push_back(std::move(file));
      } else if (alone) {
        throw io::Error(path, "is neither a pack nor a sprite sheet's list of frames");
      }
    } catch (const io::Error&) {
      if (alone || has_namesake(path, images) || io::file_name(path) == pack_file_name) throw;
      io::warn(warnings, path,
               io::extension(path) == ".json" ? "was left out: it is not valid JSON"
                                              : "was left out: it cannot be read");
    }
  }
  return descriptions;
}

/// One image beside an Aseprite file may be its export, or something else.
void check_one_of_art_and_image(const io::Inputs& inputs, const Paths& images) {
  const Paths art = inputs.with_extension({".aseprite", ".ase"});
  if (images.size() != 1 || art.empty() || art == images) return;
  const std::string image(io::file_name(images[0]));
  throw io::AmbiguousError(
      art[0], "lies beside " + image + ", and either may be the animation", "name only one of them",
      {{fmt::format("Open {}{}", io::file_name(art[0]), art.size() > 1 ? " and the others" : ""), art},
       {"Open " + image, images}});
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

std::optional<io::Rect> FrameSource::advance(Frame& frame) {
  std::optional<Frame> following = next();
  if (!following) return std::nullopt;
  frame = std::move(*following);
  return bounds(frame.image);
}

Opened open_inputs(const io::Inputs& inputs, io::Warnings& warnings, Grid grid, Previews previews) {
  const io::FileSource& files = *inputs.source;
  if (inputs.paths.empty()) throw io::Error("input", "names no files");
  for (const std::string& path : inputs.paths) {
    if (!files.is_file(path) && !files.is_folder(path)) files.read(path);  // Throws with the cause.
  }
  io::check_complete(files, inputs.paths);

  Paths images = find_images(inputs, warnings);
  if (grid == Grid{} || images.empty()) {
    io::Warnings later;
    const bool alone =
        images.empty() && !descriptions_in(inputs).empty() && with_folders(inputs, {}, later).empty();
    std::vector<JsonFile> descriptions = find_descriptions(inputs, images, alone, warnings);
    if (const std::optional<std::string> pack = choose_pack(descriptions, images, warnings))
      return {.pack = *pack};
    if (!descriptions.empty())
      return {open_sheets(std::move(descriptions), inputs.source, previews, warnings)};
  }
  check_one_of_art_and_image(inputs, images);
  std::vector<ImageFile> frames = with_folders(inputs, images, warnings);
  if (frames.empty()) {
    const std::string& path = inputs.paths.front();
    if (files.is_folder(path))
      throw io::Error(path, "holds no PNG, JPEG, GIF, WebP, TGA, BMP or Aseprite image");
    frames.push_back({path});  // Its contents may yet be an image.
  }
  io::limits::animation_frames.check(frames.size(), inputs.paths.front());
  if (previews == Previews::dropped && grid == Grid{}) drop_previews(files, frames, warnings);
  return {open_sequence(inputs.source, std::move(frames), grid)};
}

std::unique_ptr<FrameSource> open_frames(const io::Inputs& inputs, io::Warnings& warnings, Grid grid,
                                         Previews previews) {
  Opened opened = open_inputs(inputs, warnings, grid, previews);
  return opened.frames ? std::move(opened.frames)
                       : open_pack(read_pack(*inputs.source, opened.pack), opened.pack);
}

}  // namespace zoetrope::patch
