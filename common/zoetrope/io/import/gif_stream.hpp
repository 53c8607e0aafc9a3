// A GIF's images, one after another, through giflib.
#pragma once

#include <array>
#include <memory>

#include "zoetrope/io/picture.hpp"

struct GifFileType;

namespace zoetrope::io {

bool is_gif(ByteView file);

/// After next_image(), call either skip_pixels() or draw(). The file and its name must outlive it. Throws
/// Error.
class GifStream {
 public:
  /// What becomes of an image's area before the next is drawn.
  enum class Disposal { keep, background, previous };

  GifStream(ByteView file, std::string_view name);
  GifStream(const GifStream&) = delete;
  GifStream& operator=(const GifStream&) = delete;

  Rect screen() const;

  bool next_image();
  Rect area() const;
  int delay_ms() const { return control_.delay_ms; }
  Disposal disposal() const { return control_.disposal; }

  void skip_pixels();
  void draw(Image& canvas);

 private:
  struct Control {
    int delay_ms = 0;
    Disposal disposal = Disposal::keep;
    int transparent_index = -1;
  };

  void read_extension();
  std::array<Rgba, 256> palette() const;
  void check(int status) const;

  ByteView unread_;
  std::string_view name_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  Control control_;
};

}  // namespace zoetrope::io
