// Reads frames from files or from your own code, and packs them. No GL. Its functions need Zoetrope::patch.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

/// A slice as one frame has it. The key's own frame is not read.
struct FrameSlice {
  std::string name;
  SliceKey key;

  bool operator==(const FrameSlice&) const = default;
};

struct Frame {
  io::Image image;         ///< With straight alpha.
  double duration_ms = 0;  ///< 0 where the file gives none.
  std::string origin;      ///< The file, for messages.
  std::vector<FrameSlice> slices{};
};

/// Implement this to pack frames that your own code makes.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Nothing after the last frame. Throws io::Error.
  virtual std::optional<Frame> next() = 0;

  /// Turns `frame`, as the last call left it, into the next, and returns a rectangle outside which it has not
  /// changed. The loader calls this; override it where frames are changes to a canvas.
  virtual std::optional<io::Rect> advance(Frame& frame);

  /// From 0 to 1.
  virtual float progress() const = 0;

  /// Asked for after the last frame.
  virtual std::vector<Tag> tags() const { return {}; }
};

/// A source that knows how many frames it has. make() is called with 0, 1, 2 and so on.
class CountedSource : public FrameSource {
 public:
  std::optional<Frame> next() final {
    if (made_ == count()) return std::nullopt;
    return make(made_++);
  }
  float progress() const final { return static_cast<float>(made_) / static_cast<float>(count()); }

 private:
  virtual int count() const = 0;
  virtual Frame make(int index) = 0;

  int made_ = 0;
};

/// How a sheet without a JSON file is divided. Frames run left to right, then down.
struct Grid {
  int columns = 1;
  int rows = 1;
  int gap = -1;    ///< Pixels between frames. With -1, the fewest blank ones that make the sheet divide.
  int margin = 0;  ///< Pixels round them all.

  bool operator==(const Grid&) const = default;
};

/// What becomes of an image that is neither numbered like the others nor of their size. With `kept`, sizes
/// are left to Align, and so a sheet's pivots are not lined up.
enum class Previews { dropped, kept };

/// Opens a folder or list of images, folders of them with a tag for each, an animated GIF, PNG or WebP, an
/// Aseprite file, a sheet with its JSON, XML or .atlas, or a pack. Every still image is cut by `grid`. Throws
/// io::Error.
std::unique_ptr<FrameSource> open_frames(const io::Inputs& inputs, io::Warnings& warnings, Grid grid = {},
                                         Previews previews = Previews::dropped);

/// Where a smaller frame goes in the size of the largest. With `none`, differing sizes are an error.
enum class Align { none, top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };

struct PackOptions {
  /// The longest side of a page. Whole frames and base images that are larger still get a page of their own.
  int page_size = 4096;

  /// 0 tries several and keeps the one that gives the smallest pack.
  int cell_size = 0;

  /// Cells without borders pack smaller but draw slower, because the shader has to do the filtering.
  bool borderless = false;

  /// At most; 1 is full size only.
  int levels = 5;
};

struct LoadOptions {
  Align align = Align::none;
  double frames_per_second = 12;  ///< For frames that bring no duration.

  /// For frames with compression noise: a pixel that is within this many levels of the first frame's, or else
  /// of the frame before's, takes that value. Levels are of premultiplied channels. 0 keeps every pixel
  /// exact.
  int tolerance = 0;
  Grid grid{};

  // How `load` packs frames.
  Layout layout = Layout::cells;
  PackOptions packing{};
  io::Warnings* warnings = nullptr;  ///< Without it, they go to standard error.
};

/// All the frames, held compactly.
class Animation;

/// Reads a source, a frame a step.
class Loader final : public io::TaskOf<std::shared_ptr<const Animation>> {
 public:
  explicit Loader(std::unique_ptr<FrameSource> source, const LoadOptions& options = {});
  ~Loader() override;

  bool step() override;
  float progress() const override;

 private:
  std::shared_ptr<const Animation> take() override;

  class Work;
  std::unique_ptr<Work> work_;
};

struct Costs;

/// Packs an animation, with its mip levels, a frame a step.
class Packer final : public io::TaskOf<Pack> {
 public:
  /// Asked for Layout::cells, it gives Layout::whole, with each distinct frame once, where that is smaller.
  /// `costs` from an earlier analysis pass with the same options save it making its own.
  Packer(std::shared_ptr<const Animation> animation, Layout layout, const PackOptions& options = {},
         const Costs* costs = nullptr);
  ~Packer() override;

  bool step() override;
  float progress() const override;

 private:
  Pack take() override;

  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace zoetrope::patch
