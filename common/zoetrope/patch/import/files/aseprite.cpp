// The frames and tags of an .aseprite file.
#include "zoetrope/io/import/aseprite.hpp"

#include <algorithm>

#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class AsepriteSource final : public CanvasSource {
 public:
  AsepriteSource(io::Bytes file, std::string path)
      : file_(std::move(file)), path_(std::move(path)), sprite_(io::aseprite::read_sprite(file_, path_)) {
    const io::ImageSize size = io::aseprite::sprite_size(file_, path_);
    check_animation_size(size.width, size.height, sprite_.frames.size(), path_);
  }

  std::optional<io::Rect> advance(Frame& frame) override {
    if (made_ == count()) return std::nullopt;
    frame.duration_ms = sprite_.frames[made_].duration_ms;
    frame.origin = path_;
    return painter_.paint(made_++, frame.image);
  }

  float progress() const override { return static_cast<float>(made_) / static_cast<float>(count()); }

  std::vector<Tag> tags() const override {
    std::vector<Tag> tags;
    for (const io::aseprite::Tag& tag : sprite_.tags) {
      if (tag.from < count())
        tags.push_back({tag.name, tag.from, std::min(tag.to, count() - 1),
                        static_cast<Direction>(tag.direction), tag.repeat});
    }
    return tags;
  }

 private:
  int count() const { return static_cast<int>(sprite_.frames.size()); }

  io::Bytes file_;
  std::string path_;
  io::aseprite::Sprite sprite_;
  io::aseprite::Painter painter_{sprite_};
  int made_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_aseprite(io::Bytes file, const std::string& path) {
  return std::make_unique<AsepriteSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
