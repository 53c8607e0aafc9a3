#include "zoetrope/io/import/webp_stream.hpp"

#include <cstring>

#include <webp/demux.h>

#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::io {

bool is_webp(ByteView file) {
  return as_text(file).starts_with("RIFF") && file.size() >= 12 && as_text(file).substr(8, 4) == "WEBP";
}

ImageSize webp_size(ByteView file, std::string_view name) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(file.data(), file.size(), &width, &height) == 0) throw damaged(name, "bad header");
  return checked_size(width, height, name);
}

WebpStream::WebpStream(ByteView file, std::string_view name)
    : name_(name), size_(webp_size(file, name)), decoder_(nullptr, WebPAnimDecoderDelete) {
  const WebPData data{file.data(), file.size()};
  decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
  WebPAnimInfo info{};
  if (!decoder_ || WebPAnimDecoderGetInfo(decoder_.get(), &info) == 0) throw damaged(name, "bad chunks");
  size_ = checked_size(info.canvas_width, info.canvas_height, name);
  frame_count_ = static_cast<int>(info.frame_count);
}

WebpStream::Frame WebpStream::next() {
  std::uint8_t* canvas = nullptr;
  const std::int64_t start_ms = end_ms_;
  if (WebPAnimDecoderGetNext(decoder_.get(), &canvas, &end_ms_) == 0) throw damaged(name_, "bad pixel data");
  Frame frame{Image(size_.width, size_.height), static_cast<int>(end_ms_ - start_ms)};
  std::memcpy(static_cast<void*>(frame.image.pixels.data()), canvas,
              frame.image.pixels.size() * sizeof(Rgba));
  return frame;
}

}  // namespace zoetrope::io
