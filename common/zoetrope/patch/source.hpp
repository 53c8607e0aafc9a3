// Frames as they come from files, one at a time, so that no reader holds a whole animation.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/patch/picture.hpp"
#include "zoetrope/patch/timeline.hpp"

namespace zoetrope::patch {

struct Frame {
  io::Image image;         ///< With straight alpha.
  double duration_ms = 0;  ///< 0 where the file gives none.
  std::string origin;      ///< The file, for messages.
};

/// Implement this to pack frames that your own code makes.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Nothing after the last frame. Throws io::Error.
  virtual std::optional<Frame> next() = 0;

  /// Turns `frame`, as the last call left it, into the next, and returns a rectangle outside which it has not
  /// changed. The loader calls this; override it where frames are changes to a canvas.
  virtual std::optional<Rect> advance(Frame& frame);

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

  bool operator==(const Grid&) const = default;
};

/// What becomes of an image that is neither numbered like the others nor of their size.
enum class Previews { dropped, kept };

/// Opens a folder or list of images, folders of them with a tag for each, an animated GIF, PNG or WebP, an
/// Aseprite file, a sheet with its JSON, or a pack. Every still image is cut by `grid`. Throws io::Error.
std::unique_ptr<FrameSource> open_frames(const io::Inputs& inputs, io::Warnings& warnings, Grid grid = {},
                                         Previews previews = Previews::dropped);

}  // namespace zoetrope::patch
