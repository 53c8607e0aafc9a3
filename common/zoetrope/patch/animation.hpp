// A whole animation in memory, held so compactly that the packers can go over it as often as they like.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "zoetrope/io/task.hpp"
#include "zoetrope/patch/cells.hpp"
#include "zoetrope/patch/source.hpp"

namespace zoetrope::patch {

/// Where a smaller frame goes in the size of the largest. With `none`, differing sizes are an error.
enum class Align { none, top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };

struct LoadOptions {
  Align align = Align::none;
  double frames_per_second = 12;  ///< For frames that bring no duration.

  /// For frames with compression noise: a pixel that is within this many levels of the first frame's, or else
  /// of the frame before's, takes that value. Levels are of premultiplied channels. 0 keeps every pixel
  /// exact.
  int tolerance = 0;
};

class Animation {
 public:
  /// Of the first frame's file, for messages.
  const std::string& name() const { return name_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  int frame_count() const { return timeline_.frame_count(); }
  const Timeline& timeline() const { return timeline_; }

  /// What the frames take as whole RGBA8 images.
  std::uint64_t source_bytes() const { return image_bytes(width(), height()) * frame_count(); }

  /// Frames that look the same share one picture. Pictures are numbered in the order they first show.
  int picture_count() const { return static_cast<int>(pictures_.size()); }
  int picture_of(int frame) const { return picture_of_frame_[frame]; }

  /// Premultiplied, so colour hidden under alpha 0 is gone.
  io::Image picture(int index) const;
  io::Image frame(int index) const { return picture(picture_of(index)); }

  /// A rectangle outside which two pictures are equal.
  Rect difference(int first, int second) const;

  /// Turns `image` from one picture into another, at the cost of their difference(), which it returns.
  Rect redraw(io::Image& image, int from, int to) const;

 private:
  friend class Loader;

  struct Picture {
    Rect bounds;
    std::size_t hash = 0;
    CellNumbers cells;

    bool operator==(const Picture&) const = default;
  };

  void add(const io::Image& premultiplied, const Rect& changed, double duration_ms);
  bool is_full_size(int index) const { return pictures_[index].bounds == Rect{0, 0, width(), height()}; }

  std::string name_;
  io::ImageSize size_;
  Align align_ = Align::none;
  Timeline timeline_;
  CellSet cells_{{.size = 16, .border = 0}};
  std::vector<Picture> pictures_;
  std::vector<int> picture_of_frame_;
};

/// Reads a source, a frame a step.
class Loader final : public io::Task {
 public:
  explicit Loader(std::unique_ptr<FrameSource> source, LoadOptions options = {});

  bool step() override;
  float progress() const override { return source_->progress(); }

  /// Does what is left to do, and hands the result over.
  std::shared_ptr<const Animation> result();

 private:
  void add(const Rect& changed);

  std::unique_ptr<FrameSource> source_;
  LoadOptions options_;
  std::shared_ptr<Animation> animation_ = std::make_shared<Animation>();
  Frame frame_;
  io::Image premultiplied_;
  io::Image first_;  ///< Only with a tolerance.
  bool done_ = false;
};

}  // namespace zoetrope::patch
