#include "zoetrope/patch/animation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/patch/formats/readers.hpp"

namespace zoetrope::patch {

void Animation::add(const io::Image& premultiplied, double duration_ms) {
  Picture picture{.bounds = bounds(premultiplied), .cells = cells_.add(premultiplied)};
  picture.hash = std::hash<std::string_view>()(io::as_text(io::bytes_of(picture.cells.pixels)));
  const auto same = std::find(pictures_.begin(), pictures_.end(), picture);
  picture_of_frame_.push_back(static_cast<int>(same - pictures_.begin()));
  if (same == pictures_.end()) pictures_.push_back(std::move(picture));
  timeline_.durations_ms.push_back(duration_ms);
}

io::Image Animation::picture(int index) const {
  const Picture& picture = pictures_[index];
  io::Image image(picture.bounds.width, picture.bounds.height);
  const int size = cells_.shape().size;
  for (int row = 0; row < picture.cells.height; ++row) {
    for (int column = 0; column < picture.cells.width; ++column) {
      cells_.paste_cell(picture.cells.at(column, row), image, column * size, row * size);
    }
  }
  if (image.width == width() && image.height == height()) return image;

  const int anchor = static_cast<int>(align_) - static_cast<int>(Align::top_left);  // In a 3x3 grid.
  io::Image aligned(width(), height());
  paste(image, picture.bounds, aligned, (width() - image.width) * (anchor % 3) / 2,
        (height() - image.height) * (anchor / 3) / 2);
  return aligned;
}

Loader::Loader(std::unique_ptr<FrameSource> source, LoadOptions options)
    : source_(std::move(source)), options_(options) {
  animation_->align_ = options.align;
}

bool Loader::step() {
  if (done_) return false;
  if (std::optional<Frame> frame = source_->next()) {
    add(std::move(*frame));
    return true;
  }
  if (animation_->frame_count() == 0) throw io::Error("animation", "has no frames");
  animation_->timeline_.tags = source_->tags();
  done_ = true;
  return false;
}

void Loader::add(Frame frame) {
  Animation& animation = *animation_;
  io::ImageSize& size = animation.size_;
  io::Image& image = frame.image;
  if (image.pixels.empty()) throw io::Error(frame.origin, "has no pixels");
  if (animation.frame_count() == 0) {
    animation.name_ = frame.origin;
  } else if (options_.align == Align::none && (image.width != size.width || image.height != size.height)) {
    throw io::Error(frame.origin,
                    fmt::format("is {}x{}, but {} is {}x{}; to use frames of different sizes, "
                                "choose how to align them, as in --align bottom",
                                image.width, image.height, animation.name_, size.width, size.height));
  }
  size = {std::max(size.width, image.width), std::max(size.height, image.height)};
  check_animation_size(size.width, size.height, animation.frame_count() + 1, frame.origin);

  io::premultiply(image);
  animation.add(image, frame.duration_ms > 0 ? frame.duration_ms : 1000 / options_.frames_per_second);
  io::limits::pack_bytes.check(animation.cells_.bytes(), frame.origin);
}

std::shared_ptr<const Animation> Loader::result() {
  finish();
  return animation_;
}

}  // namespace zoetrope::patch
