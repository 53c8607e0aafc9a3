// Animated GIF. giflib unpacks each image; putting the images together into frames is done here.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <gif_lib.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/patch/files/readers.hpp"

namespace zoetrope::patch {
namespace {

/// One pass over a file's images. After next_image(), call either skip_pixels() or draw().
class GifStream {
 public:
  GifStream(io::ByteView file, std::string_view path) : unread_(file), path_(path) {
    int error = 0;
    gif_ = DGifOpen(this, feed, &error);
    if (gif_ == nullptr) fail(error);
  }
  ~GifStream() { DGifCloseFile(gif_, nullptr); }
  GifStream(const GifStream&) = delete;
  GifStream& operator=(const GifStream&) = delete;

  Rect screen() const { return {0, 0, gif_->SWidth, gif_->SHeight}; }
  Rect area() const { return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height}; }
  const GraphicsControlBlock& control() const { return control_; }

  bool next_image() {
    control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
    while (!unread_.empty()) {  // Some writers leave the trailer out.
      GifRecordType record = UNDEFINED_RECORD_TYPE;
      check(DGifGetRecordType(gif_, &record));
      if (record == TERMINATE_RECORD_TYPE) break;
      if (record == IMAGE_DESC_RECORD_TYPE) {
        check(DGifGetImageDesc(gif_));
        return true;
      }
      read_extension();
    }
    return false;
  }

  void skip_pixels() {
    for (GifByteType* block = nullptr; check(DGifGetCodeNext(gif_, &block)), block != nullptr;) {
    }
  }

  void draw(io::Image& canvas) {
    const Rect image = area();
    if (image.empty()) return skip_pixels();
    const std::array<io::Rgba, 256> colours = palette();
    const Rect shown = intersection(image, bounds(canvas));
    std::vector<GifPixelType> line(image.width);
    const auto draw_rows = [&](int first, int stride) {
      for (int y = image.y + first; y < image.bottom(); y += stride) {
        check(DGifGetLine(gif_, line.data(), image.width));
        if (y >= shown.bottom()) continue;
        for (int x = shown.x; x < shown.right(); ++x) {
          const io::Rgba colour = colours[line[x - image.x]];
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

 private:
  static int feed(GifFileType* gif, GifByteType* buffer, int wanted) {
    io::ByteView& unread = static_cast<GifStream*>(gif->UserData)->unread_;
    const std::size_t count = std::min<std::size_t>(wanted, unread.size());
    std::copy_n(unread.begin(), count, buffer);
    unread = unread.subspan(count);
    return static_cast<int>(count);
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;  // Its first byte is its length.
    check(DGifGetExtension(gif_, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
      DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
  }

  std::array<io::Rgba, 256> palette() const {
    const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    if (map == nullptr) fail(D_GIF_ERR_NO_COLOR_MAP);
    std::array<io::Rgba, 256> colours;
    colours.fill({0, 0, 0, 255});
    for (int i = 0; i < map->ColorCount; ++i) {
      colours[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
    }
    if (control_.TransparentColor != NO_TRANSPARENT_COLOR) colours[control_.TransparentColor] = {};
    return colours;
  }

  void check(int status) const {
    if (status == GIF_ERROR) fail(gif_->Error);
  }

  [[noreturn]] void fail(int error) const {
    const char* reason = GifErrorString(error);
    throw io::Error(path_,
                    fmt::format("is damaged or cut short ({})", reason != nullptr ? reason : "bad data"));
  }

  io::ByteView unread_;
  std::string_view path_;
  GifFileType* gif_ = nullptr;
  GraphicsControlBlock control_{};
};

class GifSource final : public CanvasSource {
 public:
  GifSource(io::Bytes file, std::string path)
      : file_(std::move(file)), path_(std::move(path)), stream_(file_, path_) {
    const Rect screen = stream_.screen();
    if (screen.empty()) throw io::Error(path_, "has no pixels");
    check_animation_size(screen.width, screen.height, 1, path_);
    find_frames();
    check_animation_size(screen.width, screen.height, images_per_frame_.size(), path_);
  }

  std::optional<Rect> advance(Frame& frame) override {
    if (made_ == images_per_frame_.size()) return std::nullopt;
    const Rect screen = stream_.screen();
    if (made_ == 0) frame = {.image = io::Image(screen.width, screen.height), .origin = path_};
    Rect changed = made_ == 0 ? screen : Rect{};
    for (int images = images_per_frame_[made_++]; images > 0; --images) {
      paste(restored_, bounds(restored_), frame.image, restored_area_.x, restored_area_.y);
      stream_.next_image();
      changed = hull(hull(changed, restored_area_), intersection(stream_.area(), screen));
      plan_disposal(frame.image);
      stream_.draw(frame.image);
    }
    frame.duration_ms = 10.0 * stream_.control().DelayTime;
    return changed;
  }

  float progress() const override {
    return static_cast<float>(made_) / static_cast<float>(images_per_frame_.size());
  }

 private:
  /// An image with no delay belongs to the same frame as the next, unless no image has a delay at all.
  void find_frames() {
    int images = 0;
    int pending = 0;
    std::uint64_t pixels = 0;
    for (GifStream scan(file_, path_); scan.next_image(); scan.skip_pixels()) {
      io::limits::animation_frames.check(++images, path_);
      pixels += static_cast<std::uint64_t>(scan.area().width) * scan.area().height;
      io::limits::animation_pixels.check(pixels, path_);
      ++pending;
      if (scan.control().DelayTime > 0) images_per_frame_.push_back(std::exchange(pending, 0));
    }
    if (images == 0) throw io::Error(path_, "holds no image");
    if (images_per_frame_.empty()) {
      images_per_frame_.assign(images, 1);
    } else if (pending > 0) {
      images_per_frame_.push_back(pending);
    }
  }

  /// As in browsers, the background that an image is disposed to is transparent.
  void plan_disposal(const io::Image& canvas) {
    const int method = stream_.control().DisposalMode;
    const bool disposed = method == DISPOSE_BACKGROUND || method == DISPOSE_PREVIOUS;
    restored_area_ = disposed ? intersection(stream_.area(), bounds(canvas)) : Rect{};
    restored_ = method == DISPOSE_PREVIOUS ? crop(canvas, restored_area_)
                                           : io::Image(restored_area_.width, restored_area_.height);
  }

  io::Bytes file_;
  std::string path_;
  GifStream stream_;
  std::vector<int> images_per_frame_;
  std::size_t made_ = 0;
  io::Image restored_;  ///< What replaces restored_area_ before the next image is drawn.
  Rect restored_area_;
};

}  // namespace

bool is_gif(io::ByteView file) { return io::as_text(file).starts_with("GIF8"); }

std::unique_ptr<FrameSource> open_gif(io::Bytes file, const std::string& path) {
  return std::make_unique<GifSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
