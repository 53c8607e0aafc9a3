#include "outputs.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/png_stream.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/draw/read_back.hpp"

namespace zoetrope::patch::demo {
namespace {

/// Named in each exported frame, so that a later export can tell them from the user's own.
constexpr const char* software = "zoetrope-patch";

std::string frame_file(int frame) { return fmt::format("{:04}.png", frame); }

}  // namespace

bool is_frame_file(std::string_view name) {
  return name.find_first_not_of("0123456789") == 4 && name.substr(4) == ".png";
}

io::Json summary_of(const Pack& pack) {
  io::Json summary{{"layout", name_of(pack.layout)},
                   {"width", pack.width()},
                   {"height", pack.height()},
                   {"frames", pack.frame_count()},
                   {"pages", pack.levels[0].pages.size()},
                   {"source_bytes", pack.source_bytes()},
                   {"packed_bytes", pack.packed_bytes()},
                   {"bytes_with_mips", pack.bytes_with_mips()}};
  if (pack.layout == Layout::cells) summary["cell_size"] = pack.levels[0].cell.size;
  for (const Slice& slice : pack.timeline.slices) summary["slices"].push_back(slice.name);
  return summary;
}

FrameExport::FrameExport(gl::Device& device, const Sprite& sprite, const std::string& folder)
    : device_(device),
      batch_(device),
      sprite_(sprite),
      folder_(folder),
      writer_(folder),
      count_(static_cast<int>(sprite.levels()[0].frames.size())) {}

bool FrameExport::step() {
  io::Image image = read_back(device_, batch_, sprite_, next_);
  io::unpremultiply(image);
  io::PngStream png({image.width, image.height}, io::PngStream::small, software);
  for (int y = 0; y < image.height; ++y)
    png.add_row({&image.at(0, y), static_cast<std::size_t>(image.width)});
  writer_.add(frame_file(next_), png.take());
  return ++next_ < count_;
}

void FrameExport::commit() {
  // An earlier, longer export goes on from here without a break.
  const io::DiskFiles disk;
  for (int frame = count_; disk.is_file(io::join(folder_, frame_file(frame))); ++frame) {
    const io::Bytes file = disk.read(io::join(folder_, frame_file(frame)));
    if (io::as_text(file).find(software) == std::string_view::npos) break;
    writer_.remove(frame_file(frame));
  }
  writer_.commit();
}

}  // namespace zoetrope::patch::demo
