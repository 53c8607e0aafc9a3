// Between slices with keys and the slices of one frame, which is how they travel while frames are joined,
// reordered and aligned.
#pragma once

#include <functional>
#include <span>

#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch {

std::vector<FrameSlice> slices_in(std::span<const Slice> slices, int frame);

class SliceKeys {
 public:
  /// Takes each frame in turn. Throws io::Error beyond the limits.
  void add(const Frame& frame);

  /// `corner_of` says where a frame of some size has its top left corner in the animation.
  std::vector<Slice> finish(const std::function<glm::ivec2(io::ImageSize)>& corner_of) const;

 private:
  /// A frame that differs from the one before.
  struct Change {
    int frame;
    io::ImageSize size;
    std::vector<FrameSlice> slices;
  };

  std::vector<Change> changes_;
  int frames_ = 0;
  std::uint64_t seen_ = 0;
  std::string origin_;
};

}  // namespace zoetrope::patch
