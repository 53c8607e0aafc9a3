// Animated GIF, put together into frames as browsers do it.
#include "zoetrope/io/import/gif_stream.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class GifSource final : public CanvasSource {
 public:
  GifSource(io::Bytes file, std::string path)
      : file_(std::move(file)),
        path_(std::move(path)),
        stream_(file_, path_),
        count_(count_gif_images(file_, path_)) {
    check_animation_size(stream_.screen().width, stream_.screen().height, count_, path_);
  }

  std::optional<io::Rect> advance(Frame& frame) override {
    if (made_ == count_) return std::nullopt;
    const io::Rect screen = stream_.screen();
    if (made_ == 0) frame = {.image = io::Image(screen.width, screen.height), .origin = path_};
    paste(restored_, bounds(restored_), frame.image, restored_area_.x, restored_area_.y);
    stream_.next_image();
    const io::Rect changed =
        made_++ == 0 ? screen : hull(restored_area_, io::intersection(stream_.area(), screen));
    plan_disposal(frame.image);
    stream_.draw(frame.image);
    frame.duration_ms = duration_in_browsers(stream_.delay_ms());
    return changed;
  }

  float progress() const override { return static_cast<float>(made_) / static_cast<float>(count_); }

 private:
  /// The background that an image is disposed to is transparent.
  void plan_disposal(const io::Image& canvas) {
    using Disposal = io::GifStream::Disposal;
    restored_area_ =
        stream_.disposal() != Disposal::keep ? io::intersection(stream_.area(), bounds(canvas)) : io::Rect{};
    restored_ = stream_.disposal() == Disposal::previous
                    ? crop(canvas, restored_area_)
                    : io::Image(restored_area_.width, restored_area_.height);
  }

  io::Bytes file_;
  std::string path_;
  io::GifStream stream_;
  int count_;
  int made_ = 0;
  io::Image restored_;  ///< What replaces restored_area_ before the next image is drawn.
  io::Rect restored_area_;
};

}  // namespace

int count_gif_images(io::ByteView file, std::string_view path) {
  int images = 0;
  std::uint64_t pixels = 0;
  for (io::GifStream scan(file, path); scan.next_image(); scan.skip_pixels()) {
    io::limits::animation_frames.check(++images, path);
    pixels += static_cast<std::uint64_t>(scan.area().width) * scan.area().height;
    io::limits::animation_pixels.check(pixels, path);
  }
  return images;
}

std::unique_ptr<FrameSource> open_gif(io::Bytes file, const std::string& path) {
  return std::make_unique<GifSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
