// The frames of several image files, still or animated, one file after another.
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/aseprite.hpp"
#include "zoetrope/io/import/gif_stream.hpp"
#include "zoetrope/io/import/webp_stream.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class FileSequence final : public CanvasSource {
 public:
  FileSequence(std::shared_ptr<const io::FileSource> files, std::vector<ImageFile> images, Grid grid)
      : files_(std::move(files)), images_(std::move(images)), grid_(grid) {}

  std::optional<io::Rect> advance(Frame& frame) override {
    const std::optional<io::Rect> changed = next_change(frame);
    if (!changed) return std::nullopt;
    const std::string& folder = images_[opened_ - 1].tag;
    if (!folder.empty() && (folder_tags_.empty() || folder_tags_.back().name != folder))
      folder_tags_.push_back({folder, made_});
    if (!folder.empty()) folder_tags_.back().to = made_;
    ++made_;
    return changed;
  }

  float progress() const override {
    const float unread = current_ ? 1 - current_->progress() : 0;
    return (static_cast<float>(opened_) - unread) / static_cast<float>(images_.size());
  }

  std::vector<Tag> tags() const override {
    std::vector<Tag> all = folder_tags_;
    all.insert(all.end(), file_tags_.begin(), file_tags_.end());
    return all;
  }

 private:
  std::optional<io::Rect> next_change(Frame& frame) {
    while (true) {
      if (current_) {
        if (const std::optional<io::Rect> changed = current_->advance(frame)) return changed;
        const ImageFile& image = images_[opened_ - 1];
        if (images_.size() > 1 && image.tag.empty() && current_->tags().empty() &&
            made_ - first_of_current_ > 1)
          file_tags_.push_back({std::string(io::stem(image.path)), first_of_current_, made_ - 1});
        for (const Tag& tag : current_->tags())
          file_tags_.push_back({tag.name, first_of_current_ + tag.from, first_of_current_ + tag.to,
                                tag.direction, tag.repeat});
        current_.reset();
      }
      if (opened_ == images_.size()) return std::nullopt;
      const std::string& path = images_[opened_++].path;
      io::Bytes file = files_->read(path);
      first_of_current_ = made_;
      frame.slices.clear();
      if (const auto open = opener_of_animation(file, path)) {
        current_ = open(std::move(file), path);
      } else if (grid_ == Grid{}) {
        frame = {.image = io::decode_image(file, path), .origin = path};
        return bounds(frame.image);
      } else {
        current_ = open_grid(io::decode_image(file, path), grid_, path);
      }
    }
  }

  /// Null for a still picture.
  decltype(&open_gif) opener_of_animation(io::ByteView file, const std::string& path) const {
    if (is_apng(file)) return open_apng;
    if (io::is_gif(file) && count_gif_images(file, path) > 1) return open_gif;
    if (io::is_webp(file) && io::WebpStream(file, path).frame_count() > 1) return open_webp;
    if (io::aseprite::is_sprite(file) &&
        (grid_ == Grid{} || io::aseprite::read_sprite(file, path).frames.size() > 1))
      return open_aseprite;
    return nullptr;
  }

  std::shared_ptr<const io::FileSource> files_;
  std::vector<ImageFile> images_;
  Grid grid_;
  std::size_t opened_ = 0;
  int made_ = 0;
  std::unique_ptr<FrameSource> current_;
  int first_of_current_ = 0;
  std::vector<Tag> folder_tags_;
  std::vector<Tag> file_tags_;
};

}  // namespace

std::unique_ptr<FrameSource> open_sequence(std::shared_ptr<const io::FileSource> files,
                                           std::vector<ImageFile> images, Grid grid) {
  return std::make_unique<FileSequence>(std::move(files), std::move(images), grid);
}

}  // namespace zoetrope::patch
