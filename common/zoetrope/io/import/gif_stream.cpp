#include "zoetrope/io/import/gif_stream.hpp"

#include <algorithm>

#include <gif_lib.h>

#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::io {
namespace {

int feed_gif(GifFileType* gif, GifByteType* buffer, int wanted) {
  ByteView& unread = *static_cast<ByteView*>(gif->UserData);
  const std::size_t count = std::min<std::size_t>(wanted, unread.size());
  std::copy_n(unread.begin(), count, buffer);
  unread = unread.subspan(count);
  return static_cast<int>(count);
}

}  // namespace

bool is_gif(ByteView file) { return as_text(file).starts_with("GIF8"); }

GifStream::GifStream(ByteView file, std::string_view name)
    : unread_(file), name_(name), gif_(nullptr, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }) {
  int error = 0;
  gif_.reset(DGifOpen(&unread_, feed_gif, &error));
  if (!gif_) throw damaged(name, GifErrorString(error));
  checked_size(gif_->SWidth, gif_->SHeight, name);
}

Rect GifStream::screen() const { return {0, 0, gif_->SWidth, gif_->SHeight}; }

Rect GifStream::area() const {
  return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
}

bool GifStream::next_image() {
  control_ = {};
  while (!unread_.empty()) {     // Some writers leave the trailer out.
    if (unread_.front() == 0) {  // Others end a block twice, which browsers accept.
      unread_ = unread_.subspan(1);
      continue;
    }
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(gif_.get(), &record));
    if (record == TERMINATE_RECORD_TYPE) break;
    if (record == IMAGE_DESC_RECORD_TYPE) {
      check(DGifGetImageDesc(gif_.get()));
      return true;
    }
    read_extension();
  }
  return false;
}

void GifStream::skip_pixels() {
  for (GifByteType* block = nullptr; check(DGifGetCodeNext(gif_.get(), &block)), block != nullptr;) {
  }
}

void GifStream::draw(Image& canvas) {
  const Rect image = area();
  if (image.empty()) return skip_pixels();
  const std::array<Rgba, 256> colours = palette();
  const Rect shown = intersection(image, bounds(canvas));
  std::vector<GifPixelType> line(image.width);
  const auto draw_rows = [&](int first, int stride) {
    for (int y = image.y + first; y < image.bottom(); y += stride) {
      check(DGifGetLine(gif_.get(), line.data(), image.width));
      if (y >= shown.bottom()) continue;
      for (int x = shown.x; x < shown.right(); ++x) {
        const Rgba colour = colours[line[x - image.x]];
        if (colour.a != 0) canvas.at(x, y) = colour;
      }
    }
  };
  if (!gif_->Image.Interlace) return draw_rows(0, 1);
  draw_rows(0, 8);
  draw_rows(4, 8);
  draw_rows(2, 4);
  draw_rows(1, 2);
}

void GifStream::read_extension() {
  int code = 0;
  GifByteType* block = nullptr;  // Its first byte is its length.
  check(DGifGetExtension(gif_.get(), &code, &block));
  GraphicsControlBlock read{};
  if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
      DGifExtensionToGCB(block[0], block + 1, &read) == GIF_OK) {
    control_ = {10 * read.DelayTime, Disposal::keep, read.TransparentColor};
    if (read.DisposalMode == DISPOSE_BACKGROUND) control_.disposal = Disposal::background;
    if (read.DisposalMode == DISPOSE_PREVIOUS) control_.disposal = Disposal::previous;
  }
  while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
}

std::array<Rgba, 256> GifStream::palette() const {
  const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
  if (map == nullptr) throw damaged(name_, GifErrorString(D_GIF_ERR_NO_COLOR_MAP));
  std::array<Rgba, 256> colours;
  colours.fill({0, 0, 0, 255});
  for (int i = 0; i < map->ColorCount; ++i) {
    colours[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
  }
  if (control_.transparent_index >= 0) colours[control_.transparent_index] = {};
  return colours;
}

void GifStream::check(int status) const {
  if (status == GIF_ERROR) throw damaged(name_, GifErrorString(gif_->Error));
}

}  // namespace zoetrope::io
