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

/// Visits what each cell of the frame can colour, in full-size pixels.
template <class Visit>
void for_each_filled_cell(const Pack& pack, std::size_t number, int frame, Visit visit) {
  const Level& level = pack.levels[number];
  const Place& block = level.frames[frame].place;
  const int texel = 1 << number;
  const int side = level.cell.size * texel;
  for (int row = 0; row < level.cell.cells_across(level.height); ++row) {
    for (int column = 0; column < level.cell.cells_across(level.width); ++column) {
      if (level.index_pages[block.page].at(block.x + column, block.y + row).a != 0)
        visit(io::Rect{column * side - texel, row * side - texel, side + 2 * texel, side + 2 * texel});
    }
  }
}

std::array<io::Rect, 4> bands_of(const Pack& pack, std::size_t number, int frame) {
  std::array<io::Rect, 4> bands;
  const int band_height = io::divide_up(pack.height(), 4);
  const auto include = [&](const io::Rect& cell) {
    for (int band = 0; band < 4; ++band) {
      const io::Rect room = io::intersection({0, band * band_height, pack.width(), band_height},
                                             {0, 0, pack.width(), pack.height()});
      bands[band] = hull(bands[band], io::intersection(cell, room));
    }
  };
  for_each_filled_cell(pack, number, frame, include);
  if (number > 0) for_each_filled_cell(pack, number - 1, frame, include);
  return bands;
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
      for (int frame = 0; frame < pack.frame_count(); ++frame)
        level.bands.push_back(bands_of(pack, levels_.size(), frame));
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
