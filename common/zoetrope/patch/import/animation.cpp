#include "zoetrope/patch/import/animation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/remedy.hpp"
#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/import/slice_keys.hpp"

namespace zoetrope::patch {
namespace {

/// Gives each pixel of `part`, which lies at `place`, its value in the first of the `earlier` pictures where
/// that is within the tolerance.
void remove_noise(io::Image& part, const io::Rect& place, std::array<const io::Image*, 2> earlier,
                  int tolerance) {
  for (int y = 0; y < part.height; ++y) {
    for (int x = 0; x < part.width; ++x) {
      io::Rgba& own = part.at(x, y);
      for (const io::Image* picture : earlier) {
        const io::Rgba other = picture->at(place.x + x, place.y + y);
        if (std::max({std::abs(own.r - other.r), std::abs(own.g - other.g), std::abs(own.b - other.b),
                      std::abs(own.a - other.a)}) > tolerance)
          continue;
        own = other;
        break;
      }
    }
  }
}

}  // namespace

void Animation::add(const io::Image& premultiplied, const io::Rect& changed, double duration_ms) {
  Picture picture{.bounds = bounds(premultiplied), .cells = cells_.add(premultiplied, changed)};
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

  const glm::ivec2 corner = corner_of({image.width, image.height});
  io::Image aligned(width(), height());
  paste(image, picture.bounds, aligned, corner.x, corner.y);
  return aligned;
}

glm::ivec2 Animation::corner_of(io::ImageSize size) const {
  const int anchor = static_cast<int>(align_) - static_cast<int>(Align::top_left);  // In a 3x3 grid.
  return {(width() - size.width) * (anchor % 3) / 2, (height() - size.height) * (anchor / 3) / 2};
}

io::Rect Animation::difference(int first, int second) const {
  const io::Rect whole{0, 0, width(), height()};
  if (!is_full_size(first) || !is_full_size(second)) return whole;
  const CellNumbers& a = pictures_[first].cells;
  const CellNumbers& b = pictures_[second].cells;
  const int size = cells_.shape().size;
  io::Rect area;
  for (int row = 0; row < a.height; ++row) {
    if (std::equal(&a.at(0, row), &a.at(0, row) + a.width, &b.at(0, row))) continue;
    for (int column = 0; column < a.width; ++column) {
      if (a.at(column, row) != b.at(column, row)) area = hull(area, {column * size, row * size, size, size});
    }
  }
  return io::intersection(area, whole);
}

io::Rect Animation::redraw(io::Image& image, int from, int to) const {
  const io::Rect area = difference(from, to);
  if (!is_full_size(from) || !is_full_size(to)) {
    image = picture(to);
    return area;
  }
  const int size = cells_.shape().size;
  for (int y = area.y; y < area.bottom(); y += size) {
    for (int x = area.x; x < area.right(); x += size) {
      const std::uint32_t cell = pictures_[to].cells.at(x / size, y / size);
      if (cell == pictures_[from].cells.at(x / size, y / size)) continue;
      cell == CellSet::empty ? clear(image, {x, y, size, size}) : cells_.paste_cell(cell, image, x, y);
    }
  }
  return area;
}

class Loader::Work {
 public:
  Work(std::unique_ptr<FrameSource> source, const LoadOptions& options);

  bool step();
  float progress() const { return source_->progress(); }
  std::shared_ptr<const Animation> take() { return std::move(animation_); }

 private:
  void add(const io::Rect& changed);

  std::unique_ptr<FrameSource> source_;
  LoadOptions options_;
  std::shared_ptr<Animation> animation_ = std::make_shared<Animation>();
  Frame frame_;
  SliceKeys slices_;
  io::Image premultiplied_;
  io::Image first_;  ///< Only with a tolerance.
  bool done_ = false;
};

Loader::Work::Work(std::unique_ptr<FrameSource> source, const LoadOptions& options)
    : source_(std::move(source)), options_(options) {
  animation_->align_ = options.align;
}

bool Loader::Work::step() {
  if (done_) return false;
  if (const std::optional<io::Rect> changed = source_->advance(frame_)) {
    add(*changed);
    return true;
  }
  if (animation_->frame_count() == 0) throw io::Error("animation", "has no frames");
  animation_->timeline_.tags = source_->tags();
  animation_->timeline_.slices =
      slices_.finish([&](io::ImageSize size) { return animation_->corner_of(size); });
  done_ = true;
  return false;
}

void Loader::Work::add(const io::Rect& changed) {
  const Frame& frame = frame_;
  Animation& animation = *animation_;
  io::ImageSize& size = animation.size_;
  const io::Image& image = frame.image;
  if (image.pixels.empty()) throw io::Error(frame.origin, "has no pixels");
  if (animation.frame_count() == 0) {
    animation.name_ = frame.origin;
  } else if (options_.align == Align::none && (image.width != size.width || image.height != size.height)) {
    throw io::RemediableError(
        frame.origin,
        fmt::format("is {}x{}, but {} is {}x{}; to use frames of different sizes, choose how to align them",
                    image.width, image.height, animation.name_, size.width, size.height),
        {"--align", "bottom"});
  }
  size = {std::max(size.width, image.width), std::max(size.height, image.height)};
  check_animation_size(size.width, size.height, animation.frame_count() + 1, frame.origin);

  slices_.add(frame);

  io::Image part = crop(image, changed);
  io::premultiply(part);
  if (options_.tolerance > 0 && animation.frame_count() == 0) first_ = part;
  if (options_.tolerance > 0 && bounds(first_) == bounds(image) && bounds(premultiplied_) == bounds(image))
    remove_noise(part, changed, {&first_, &premultiplied_}, options_.tolerance);
  if (changed == bounds(image)) {
    premultiplied_ = std::move(part);
  } else {
    paste(part, bounds(part), premultiplied_, changed.x, changed.y);
  }
  animation.add(premultiplied_, changed,
                frame.duration_ms > 0 ? frame.duration_ms : 1000 / options_.frames_per_second);
  io::limits::pack_bytes.check(animation.cells_.bytes(), frame.origin);
}

Loader::Loader(std::unique_ptr<FrameSource> source, const LoadOptions& options)
    : work_(std::make_unique<Work>(std::move(source), options)) {}
Loader::~Loader() = default;

bool Loader::step() { return work_->step(); }
float Loader::progress() const { return work_->progress(); }
std::shared_ptr<const Animation> Loader::take() { return work_->take(); }

}  // namespace zoetrope::patch
