#include "outputs.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/draw/read_back.hpp"

namespace zoetrope::patch::demo {
namespace {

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
  writer_.add(frame_file(next_), io::encode_png(image));
  return ++next_ < count_;
}

void FrameExport::commit() {
  // An earlier, longer export goes on from here without a break.
  for (int frame = count_; io::DiskFiles().is_file(io::join(folder_, frame_file(frame))); ++frame)
    writer_.remove(frame_file(frame));
  writer_.commit();
}

}  // namespace zoetrope::patch::demo
