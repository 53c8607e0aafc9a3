#include "zoetrope/patch/sprite.hpp"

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

}  // namespace

Sprite::Sprite(gl::Device& device, const Pack& pack) : layout_(pack.layout) {
  for (const patch::Level& stored : pack.levels) {
    Level level{.width = stored.width,
                .height = stored.height,
                .index_pages = upload_each(device, stored.index_pages, {}),
                .frames = stored.frames,
                .base = stored.base,
                .cell = stored.cell};
    if (layout_ == Layout::cells) {
      level.pages.push_back(upload_as_layers(device, stored.pages));
    } else {
      level.pages = upload_each(device, stored.pages, gl::smooth);
    }
    levels_.push_back(std::move(level));
  }
}

}  // namespace zoetrope::patch
