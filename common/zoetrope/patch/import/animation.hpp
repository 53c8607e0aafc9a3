// A whole animation in memory, held so compactly that the packers can go over it as often as they like.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "zoetrope/patch/import/cells.hpp"
#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch {

class Animation {
 public:
  /// Of the first frame's file, for messages.
  const std::string& name() const { return name_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  int frame_count() const { return timeline_.frame_count(); }
  const Timeline& timeline() const { return timeline_; }

  /// What the frames take as whole RGBA8 images.
  std::uint64_t source_bytes() const { return io::image_bytes(width(), height()) * frame_count(); }

  /// Frames that look the same share one picture. Pictures are numbered in the order they first show.
  int picture_count() const { return static_cast<int>(pictures_.size()); }
  int picture_of(int frame) const { return picture_of_frame_[frame]; }

  /// Premultiplied, so colour hidden under alpha 0 is gone.
  io::Image picture(int index) const;
  io::Image frame(int index) const { return picture(picture_of(index)); }

  /// A rectangle outside which two pictures are equal.
  io::Rect difference(int first, int second) const;

  /// Turns `image` from one picture into another, at the cost of their difference(), which it returns.
  io::Rect redraw(io::Image& image, int from, int to) const;

 private:
  friend class Loader;

  struct Picture {
    io::Rect bounds;
    std::size_t hash = 0;
    CellNumbers cells;

    bool operator==(const Picture&) const = default;
  };

  void add(const io::Image& premultiplied, const io::Rect& changed, double duration_ms);
  /// Where a frame of this size is put.
  glm::ivec2 corner_of(io::ImageSize size) const;
  bool is_full_size(int index) const { return pictures_[index].bounds == io::Rect{0, 0, width(), height()}; }

  std::string name_;
  io::ImageSize size_;
  Align align_ = Align::none;
  Timeline timeline_;
  CellSet cells_{{.size = 16, .border = 0}};
  std::vector<Picture> pictures_;
  std::vector<int> picture_of_frame_;
};

}  // namespace zoetrope::patch
