#include "zoetrope/io/picture.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/draw/levels.hpp"

namespace zoetrope::patch {
namespace {

std::vector<gl::Texture> upload_each(gl::Device& device, const std::vector<io::Image>& images,
                                     gl::Sampling sampling) {
  std::vector<gl::Texture> textures;
  textures.reserve(images.size());
  for (const io::Image& image : images) {
    textures.emplace_back(device, gl::TextureOptions{.width = image.width,
                                                     .height = image.height,
                                                     .sampling = sampling,
                                                     .contents = io::bytes_of(image.pixels)});
  }
  return textures;
}

gl::Texture upload_as_layers(gl::Device& device, const std::vector<io::Image>& images) {
  const int layers = static_cast<int>(images.size());
  gl::Texture texture(
      device,
      {.width = images[0].width, .height = images[0].height, .layers = layers, .sampling = gl::smooth});
  for (int layer = 0; layer < layers; ++layer) {
    texture.write({0, 0, texture.width(), texture.height()}, io::bytes_of(images[layer].pixels), layer);
  }
  return texture;
}

/// Leaves it empty if the frames would add more than an eighth to the pack.
void unpack_if_small(gl::Device& device, const Pack& pack, int number, GpuLevel& level) {
  const int side = device.limits().texture_side;
  const int columns = std::min(side / level.width, pack.frame_count());
  if (columns == 0 ||
      8 * io::image_bytes(level.width, level.height) * pack.frame_count() > pack.packed_bytes())
    return;
  const int rows = io::divide_up(pack.frame_count(), columns);
  if (rows * level.height > side) return;
  level.unpacked = {device,
                    {.width = columns * level.width, .height = rows * level.height, .sampling = gl::smooth}};
  for (int frame = 0; frame < pack.frame_count(); ++frame) {
    const Place place = level.unpacked_place(frame);
    level.unpacked.write({place.x, place.y, level.width, level.height},
                         io::bytes_of(pack.unpack(frame, number).pixels));
  }
}

}  // namespace

Sprite::Sprite(gl::Device& device, const Pack& pack) : layout_(pack.layout) {
  for (const Level& stored : pack.levels) {
    GpuLevel level{.width = stored.width,
                   .height = stored.height,
                   .index_pages = upload_each(device, stored.index_pages, {}),
                   .frames = stored.frames,
                   .base = stored.base,
                   .cell = stored.cell};
    if (layout_ == Layout::cells) {
      level.pages.push_back(upload_as_layers(device, stored.pages));
      level.outlines = outlines_of(pack, levels_.size(),
                                   levels_.empty() ? std::span<const Outline>() : levels_.back().outlines);
      unpack_if_small(device, pack, static_cast<int>(levels_.size()), level);
    } else {
      level.pages = upload_each(device, stored.pages, gl::smooth);
    }
    levels_.push_back(std::move(level));
  }
}

Sprite::Sprite(Sprite&&) noexcept = default;
Sprite& Sprite::operator=(Sprite&&) noexcept = default;
Sprite::~Sprite() = default;

int Sprite::width() const { return levels_.front().width; }
int Sprite::height() const { return levels_.front().height; }

}  // namespace zoetrope::patch
