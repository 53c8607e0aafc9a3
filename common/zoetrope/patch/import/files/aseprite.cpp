// The frames and tags of an .aseprite file.
#include "zoetrope/io/import/aseprite.hpp"

#include <algorithm>

#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class AsepriteSource final : public CountedSource {
 public:
  AsepriteSource(io::Bytes file, std::string path)
      : file_(std::move(file)), path_(std::move(path)), sprite_(io::aseprite::read_sprite(file_, path_)) {
    check_animation_size(sprite_.size.width, sprite_.size.height, sprite_.frames.size(), path_);
  }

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
  int count() const override { return static_cast<int>(sprite_.frames.size()); }

  Frame make(int index) override {
    return {io::aseprite::draw_frame(sprite_, index), static_cast<double>(sprite_.frames[index].duration_ms),
            path_};
  }

  io::Bytes file_;
  std::string path_;
  io::aseprite::Sprite sprite_;
};

}  // namespace

std::unique_ptr<FrameSource> open_aseprite(io::Bytes file, const std::string& path) {
  return std::make_unique<AsepriteSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
