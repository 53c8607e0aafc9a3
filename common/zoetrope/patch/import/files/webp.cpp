// Animated WebP.
#include "zoetrope/io/import/webp_stream.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class WebpSource final : public CountedSource {
 public:
  WebpSource(io::Bytes file, std::string path)
      : file_(std::move(file)), path_(std::move(path)), stream_(file_, path_) {
    const io::ImageSize size = io::webp_size(file_, path_);
    check_animation_size(size.width, size.height, stream_.frame_count(), path_);
  }

 private:
  int count() const override { return stream_.frame_count(); }

  Frame make(int /*index*/) override {
    io::WebpStream::Frame frame = stream_.next();
    return {std::move(frame.image), duration_in_browsers(frame.duration_ms), path_};
  }

  io::Bytes file_;
  std::string path_;
  io::WebpStream stream_;
};

}  // namespace

std::unique_ptr<FrameSource> open_webp(io::Bytes file, const std::string& path) {
  return std::make_unique<WebpSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
