// The reader of each file format, for open_frames to choose from. Private to the library.
#pragma once

#include <limits>
#include <span>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/text/json_fwd.hpp"
#include "zoetrope/patch/pack.hpp"
#include "zoetrope/patch/pack_file.hpp"
#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch {

/// Frames, or else the path of a pack.
struct Opened {
  std::unique_ptr<FrameSource> frames;
  std::string pack{};
};

/// As open_frames, but a pack is left unread.
Opened open_inputs(const io::Inputs& inputs, io::Warnings& warnings, Grid grid, Previews previews);

/// A source whose advance() does the work.
class CanvasSource : public FrameSource {
 public:
  std::optional<Frame> next() final { return advance(frame_) ? std::optional(frame_) : std::nullopt; }
  std::optional<io::Rect> advance(Frame& frame) override = 0;

 private:
  Frame frame_;
};

/// Browsers show a frame of a GIF or a WebP for 100 ms where the file says 10 or less.
inline double duration_in_browsers(int delay_ms) { return delay_ms <= 10 ? 100 : delay_ms; }

int count_gif_images(io::ByteView file, std::string_view path);
std::unique_ptr<FrameSource> open_gif(io::Bytes file, const std::string& path);

std::unique_ptr<FrameSource> open_webp(io::Bytes file, const std::string& path);
std::unique_ptr<FrameSource> open_aseprite(io::Bytes file, const std::string& path);

bool is_apng(io::ByteView file);
std::unique_ptr<FrameSource> open_apng(io::Bytes file, const std::string& path);

/// Empty cells at the end of the sheet are not frames.
std::unique_ptr<FrameSource> open_grid(io::Image sheet, Grid grid, const std::string& path);

struct ImageFile {
  std::string path;
  std::string tag;  ///< Of its folder, if that gets one.
};

/// In natural order, and not those in subfolders.
std::vector<std::string> find_images(const io::Inputs& inputs, io::Warnings& warnings);
/// `loose` is what find_images gave. The images in subfolders take its place where they are the frames.
std::vector<ImageFile> with_folders(const io::Inputs& inputs, const std::vector<std::string>& loose,
                                    io::Warnings& warnings);
/// Removes the few images that are neither numbered like the others nor of their size.
void drop_previews(const io::FileSource& files, std::vector<ImageFile>& images, io::Warnings& warnings);
std::unique_ptr<FrameSource> open_sequence(std::shared_ptr<const io::FileSource> files,
                                           std::vector<ImageFile> images, Grid grid);

inline std::string without_digits(std::string name) {
  std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  return name;
}

struct JsonFile {
  std::string path;
  std::shared_ptr<const io::Json> document;
};

/// A sheet keeps every frame, even where their keys are the same. Throws io::Error.
JsonFile read_description(const io::FileSource& files, const std::string& path);

bool is_sheet(const io::Json& document);

/// As TexturePacker's JSON would describe the sheet. XML of another kind has no frames. Throw io::Error.
io::Json read_starling(io::ByteView file, const std::string& path);
io::Json read_libgdx(io::ByteView file, const std::string& path);
/// Several files are the parts of one TexturePacker multipack; those that they name are read too.
std::unique_ptr<FrameSource> open_sheets(std::vector<JsonFile> sheets,
                                         std::shared_ptr<const io::FileSource> files, Previews previews,
                                         io::Warnings& warnings);

bool is_pack(const io::Json& document);
/// The file names of a pack's images.
std::vector<std::string> pages_of(const JsonFile& pack);
std::unique_ptr<FrameSource> open_pack(Pack pack, const std::string& path);

}  // namespace zoetrope::patch
