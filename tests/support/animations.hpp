// Animations for tests: made up from a seed, or read from files.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/patch/import/animation.hpp"
#include "zoetrope/patch/packer.hpp"

namespace zoetrope::test {

inline constexpr std::array all_layouts{patch::Layout::whole, patch::Layout::rectangles,
                                        patch::Layout::cells};

class ImageList final : public patch::CountedSource {
 public:
  explicit ImageList(std::vector<io::Image> images) : images_(std::move(images)) {}

 private:
  int count() const override { return static_cast<int>(images_.size()); }
  patch::Frame make(int index) override { return {images_[index], 0, "frame " + std::to_string(index)}; }

  std::vector<io::Image> images_;
};

inline auto load(std::vector<io::Image> images, patch::LoadOptions options = {}) {
  return patch::Loader(std::make_unique<ImageList>(std::move(images)), options).result();
}

inline auto load_files(const io::Inputs& inputs, patch::Grid grid = {}) {
  io::Warnings warnings;
  return patch::Loader(patch::open_frames(inputs, warnings, grid)).result();
}

inline auto load_path(const std::string& path) {
  return load_files({std::make_shared<io::DiskFiles>(), {path}});
}

inline io::Image premultiplied(io::Image image) {
  io::premultiply(image);
  return image;
}

/// Translucent noise: the hardest thing to filter across a seam unnoticed.
inline io::Image noise(int width, int height, io::Random& random) {
  const auto byte = [&] { return static_cast<std::uint8_t>(random.bits()); };
  io::Image image(width, height);
  for (io::Rgba& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
  return image;
}

/// Noise with a hole in it. Each frame changes a small part, which may touch an edge, or repeats another
/// frame.
inline std::vector<io::Image> random_frames(int width, int height, int count, io::Random& random) {
  const auto some_part = [&] {
    return io::Rect{random.integer(-2, width - 1), random.integer(-2, height - 1),
                    random.integer(1, width / 3 + 1), random.integer(1, height / 3 + 1)};
  };
  std::vector<io::Image> frames{noise(width, height, random)};
  io::clear(frames[0], some_part());
  while (static_cast<int>(frames.size()) < count) {
    io::Image frame = frames[random.integer(0, static_cast<int>(frames.size()) - 1)];
    const io::Rect part = some_part();
    const int kind = random.integer(0, 5);
    if (kind == 0) io::clear(frame, part);
    if (kind > 1) {
      io::paste(noise(part.width, part.height, random), {0, 0, part.width, part.height}, frame, part.x,
                part.y);
    }
    frames.push_back(std::move(frame));
  }
  return frames;
}

}  // namespace zoetrope::test
