// The frames, tags and slices of an .aseprite file.
#include "zoetrope/io/import/aseprite.hpp"

#include <algorithm>

#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/import/slice_keys.hpp"

namespace zoetrope::patch {
namespace {

/// In the pixels of the picture as it is shown.
std::vector<Slice> slices_of(const io::aseprite::Sprite& sprite) {
  const glm::ivec2 ratio(sprite.pixel_ratio.width, sprite.pixel_ratio.height);
  const auto shown = [&](const io::Rect& rect) {
    return io::Rect{rect.x * ratio.x, rect.y * ratio.y, rect.width * ratio.x, rect.height * ratio.y};
  };
  std::vector<Slice> slices;
  for (const io::aseprite::Slice& source : sprite.slices) {
    Slice& slice = slices.emplace_back(Slice{source.name});
    for (const auto& [frame, own] : source.keys) {
      SliceKey& key = slice.keys.emplace_back(SliceKey{frame, shown(own.box)});
      if (!own.centre.empty()) key.centre = shown(own.centre);
      if (source.has_pivot) key.pivot = glm::ivec2(own.pivot_x, own.pivot_y) * ratio;
    }
  }
  return slices;
}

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
    frame.slices = slices_in(slices_, made_);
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
  std::vector<Slice> slices_ = slices_of(sprite_);
  io::aseprite::Painter painter_{sprite_};
  int made_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_aseprite(io::Bytes file, const std::string& path) {
  return std::make_unique<AsepriteSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
