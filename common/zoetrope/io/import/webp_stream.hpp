// A WebP's frames, one after another, through libwebp. A still picture has one.
#pragma once

#include <memory>

#include "zoetrope/io/image.hpp"

struct WebPAnimDecoder;

namespace zoetrope::io {

bool is_webp(ByteView file);
ImageSize webp_size(ByteView file, std::string_view name);

/// The file and its name must outlive it. Throws Error.
class WebpStream {
 public:
  struct Frame {
    Image image;
    int duration_ms = 0;
  };

  WebpStream(ByteView file, std::string_view name);

  int frame_count() const { return frame_count_; }
  Frame next();

 private:
  std::string_view name_;
  ImageSize size_;
  std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder_;
  int frame_count_ = 0;
  int end_ms_ = 0;
};

}  // namespace zoetrope::io
