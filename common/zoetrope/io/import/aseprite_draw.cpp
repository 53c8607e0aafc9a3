#include <algorithm>
#include <cstring>

#include <zlib.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/import/aseprite.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"

namespace zoetrope::io::aseprite {
namespace {

class FramePainter {
 public:
  FramePainter(const Sprite& sprite, const Frame& frame) : sprite_(sprite), frame_(frame) {}

  Image paint() {
    std::size_t next = 0;
    return paint_group(next, 0);
  }

 private:
  /// A layer, or a whole group that is blended as one.
  struct Item {
    std::size_t layer;
    int order;
    int z_index;
  };

  void spend(ImageSize size) {
    limits::sprite_pixels.check(pixels_ += std::uint64_t{1} * size.width * size.height, sprite_.name);
  }

  /// Of the layers from `next` on that are at least `depth` deep, which it moves past.
  Image paint_group(std::size_t& next, int depth) {
    const std::vector<Layer>& layers = sprite_.layers;
    std::vector<Item> items;
    for (int order = 0; next < layers.size() && layers[next].depth >= depth; ++order) {
      const std::size_t number = next++;
      const Layer& layer = layers[number];
      const auto cel = frame_.cels.find(static_cast<int>(number));
      const int z_index = cel != frame_.cels.end() ? cel->second.z_index : 0;
      if (layer.visible && (layer.is_group ? sprite_.blends_groups : cel != frame_.cels.end()))
        items.push_back({number, order + z_index, z_index});
      while ((!layer.visible || sprite_.blends_groups) && next < layers.size() &&
             layers[next].depth > layer.depth)
        ++next;
    }
    std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
      return std::pair(a.order, a.z_index) < std::pair(b.order, b.z_index);
    });

    spend(sprite_.size);
    Image canvas(sprite_.size.width, sprite_.size.height);
    for (const Item& item : items) {
      const Layer& layer = layers[item.layer];
      if (layer.is_group) {
        std::size_t first = item.layer + 1;
        blend_onto(canvas, paint_group(first, layer.depth + 1), 0, 0, layer.blend, layer.opacity);
        continue;
      }
      const Cel& cel = frame_.cels.at(static_cast<int>(item.layer));
      const Image image = cel.tiles.id != 0 ? tiles_of(cel, layer) : pixels_of(cel.block, layer);
      blend_onto(canvas, image, cel.x, cel.y, layer.blend, scaled_byte(cel.opacity, layer.opacity));
    }
    return canvas;
  }

  Bytes unpacked(const Block& block, std::size_t item_bytes) {
    constexpr std::size_t best_ratio = 1032;  // Of Deflate.
    spend(block.size);
    const std::size_t needed = item_bytes * block.size.width * block.size.height;
    if (needed / (block.compressed ? best_ratio : 1) > block.data.size())
      throw damaged(sprite_.name, "too few pixels");
    if (!block.compressed || needed == 0)
      return {block.data.begin(), block.data.begin() + static_cast<std::ptrdiff_t>(needed)};
    Bytes bytes(needed);
    uLongf made = needed;
    if (uncompress(bytes.data(), &made, block.data.data(), block.data.size()) != Z_OK || made != needed)
      throw damaged(sprite_.name, "bad pixel data");
    return bytes;
  }

  Image pixels_of(const Block& block, const Layer& layer) {
    const Bytes bytes = unpacked(block, sprite_.pixel_bytes);
    std::array<Rgba, 256> palette = sprite_.palettes[frame_.palette];
    if (!layer.is_background) palette[sprite_.transparent_index] = {};
    Image image(block.size.width, block.size.height);
    const std::uint8_t* in = bytes.data();
    for (Rgba& pixel : image.pixels) {
      if (sprite_.pixel_bytes == 1) pixel = palette[in[0]];
      if (sprite_.pixel_bytes == 2) pixel = {in[0], in[0], in[0], in[1]};
      if (sprite_.pixel_bytes == 4) pixel = {in[0], in[1], in[2], in[3]};
      in += sprite_.pixel_bytes;
    }
    return image;
  }

  Image tiles_of(const Cel& cel, const Layer& layer) {
    const auto tileset = sprite_.tilesets.find(layer.tileset);
    if (tileset == sprite_.tilesets.end()) throw damaged(sprite_.name, "a layer has no tileset");
    const ImageSize tile = tileset->second.tile_size;
    const Image strip = pixels_of(tileset->second.block, layer);
    const Bytes grid = unpacked(cel.block, sizeof(std::uint32_t));
    if (grid.empty()) return {};
    const ImageSize size = checked_size(std::uint64_t{1} * cel.block.size.width * tile.width,
                                        std::uint64_t{1} * cel.block.size.height * tile.height, sprite_.name);
    spend(size);
    Image image(size.width, size.height);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        std::uint32_t entry = 0;
        const std::size_t cell =
            static_cast<std::size_t>(y / tile.height) * cel.block.size.width + x / tile.width;
        std::memcpy(&entry, &grid[cell * sizeof entry], sizeof entry);
        int u = (entry & cel.tiles.flip_x) != 0 ? tile.width - 1 - x % tile.width : x % tile.width;
        int v = (entry & cel.tiles.flip_y) != 0 ? tile.height - 1 - y % tile.height : y % tile.height;
        if ((entry & cel.tiles.transposed) != 0) std::swap(u, v);
        const std::int64_t row = std::int64_t{entry & cel.tiles.id} * tile.height + v;
        if (u < tile.width && v < tile.height && row < strip.height)
          image.at(x, y) = strip.at(u, static_cast<int>(row));
      }
    }
    return image;
  }

  static void blend_onto(Image& canvas, const Image& image, int left, int top, BlendMode mode, int opacity) {
    const Rect area = intersection({left, top, image.width, image.height}, bounds(canvas));
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x)
        canvas.at(x, y) = blend(canvas.at(x, y), image.at(x - left, y - top), mode, opacity);
    }
  }

  const Sprite& sprite_;
  const Frame& frame_;
  std::uint64_t pixels_ = 0;
};

}  // namespace

Image draw_frame(const Sprite& sprite, std::size_t number) {
  return FramePainter(sprite, sprite.frames[number]).paint();
}

}  // namespace zoetrope::io::aseprite
