#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include <zlib.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/import/aseprite.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"

namespace zoetrope::io::aseprite {
namespace {

/// `canvas` shows `area` of the sprite, and `image` has its corner at `place` there.
void blend_onto(Image& canvas, const Rect& area, const Image& image, const Rect& place, BlendMode mode,
                int opacity) {
  const Rect both = intersection(place, area);
  const bool covers = mode == BlendMode::normal && opacity == 255;
  for (int y = both.y; y < both.bottom(); ++y) {
    Rgba* below = &canvas.at(both.x - area.x, y - area.y);
    const Rgba* above = &image.at(both.x - place.x, y - place.y);
    for (int x = 0; x < both.width; ++x) {
      if (above[x].a > 0)
        below[x] = covers && above[x].a == 255 ? above[x] : blend(below[x], above[x], mode, opacity);
    }
  }
}

bool same_pixels(const Cel& a, const Cel& b) { return a.block.data.data() == b.block.data.data(); }

/// Whether the cel of this layer has the same pixels in the other frame.
bool is_linked(const Frame& frame, const Frame& other, int layer) {
  return frame.palette == other.palette && frame.cels.contains(layer) && other.cels.contains(layer) &&
         same_pixels(frame.cels.at(layer), other.cels.at(layer));
}

}  // namespace

void Painter::spend(ImageSize size) {
  limits::sprite_pixels.check(pixels_ += std::uint64_t{1} * size.width * size.height, sprite_.name);
}

Rect Painter::area_of(const Cel& cel, const Layer& layer) const {
  const auto tileset = sprite_.tilesets.find(layer.tileset);
  const ImageSize unit =
      cel.tiles.id != 0 && tileset != sprite_.tilesets.end() ? tileset->second.tile_size : ImageSize{1, 1};
  const auto length = [](int count, int each) {
    return static_cast<int>(std::min<std::int64_t>(std::int64_t{count} * each, 1 << 30));
  };
  return {cel.x, cel.y, length(cel.block.size.width, unit.width), length(cel.block.size.height, unit.height)};
}

Rect Painter::changes_since(const Frame& before) const {
  Rect changed;
  for (const auto& [frame, other] : {std::pair(frame_, &before), std::pair(&before, frame_)}) {
    for (const auto& [layer, cel] : frame->cels) {
      const auto placing = [](const Cel& one) { return std::tie(one.x, one.y, one.opacity, one.z_index); };
      if (!is_linked(*frame, *other, layer) || placing(cel) != placing(other->cels.at(layer)))
        changed = hull(changed, area_of(cel, sprite_.layers[layer]));
    }
  }
  return changed;
}

/// Of the layers from `next` on that are at least `depth` deep, which it moves past.
Image Painter::paint_group(std::size_t& next, int depth, const Rect& area) {
  /// A layer, or a whole group that is blended as one. A z-index counts every layer, hidden ones too.
  struct Item {
    int layer;
    int z_index;
  };
  const std::vector<Layer>& layers = sprite_.layers;
  std::vector<Item> items;
  while (next < layers.size() && layers[next].depth >= depth) {
    const auto number = static_cast<int>(next++);
    const Layer& layer = layers[number];
    const auto cel = frame_->cels.find(number);
    if (layer.visible && (layer.is_group ? sprite_.blends_groups : cel != frame_->cels.end()))
      items.push_back({number, cel != frame_->cels.end() ? cel->second.z_index : 0});
    while ((!layer.visible || sprite_.blends_groups) && next < layers.size() &&
           layers[next].depth > layer.depth)
      ++next;
  }
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::pair(a.layer + a.z_index, a.z_index) < std::pair(b.layer + b.z_index, b.z_index);
  });

  spend({area.width, area.height});
  Image canvas(area.width, area.height);
  for (const Item& item : items) {
    if (const Layer& layer = layers[item.layer]; layer.is_group) {
      std::size_t first = item.layer + 1;
      blend_onto(canvas, area, paint_group(first, layer.depth + 1, area), area, layer.blend, layer.opacity);
    } else {
      paint_cel(item.layer, canvas, area);
    }
  }
  return canvas;
}

void Painter::paint_cel(int layer, Image& canvas, const Rect& area) {
  constexpr std::uint64_t most_linked_pixels = 1U << 26U;
  const Layer& own = sprite_.layers[layer];
  const Cel& cel = frame_->cels.at(layer);
  const Rect place = area_of(cel, own);
  if (intersection(place, area).empty()) return;
  const auto [entry, is_new] = linked_.try_emplace(layer);
  auto& [image, opaque] = entry->second;
  if (is_new) {
    image = cel.tiles.id != 0 ? tiles_of(cel, own) : pixels_of(cel.block, own);
    opaque = std::all_of(image.pixels.begin(), image.pixels.end(), [](Rgba pixel) { return pixel.a == 255; });
    linked_pixels_ += image.pixels.size();
  } else {
    spend({image.width, image.height});
  }
  const int opacity = scaled_byte(cel.opacity, own.opacity);
  if (opaque && opacity == 255 && own.blend == BlendMode::normal) {
    paste(image, bounds(image), canvas, cel.x - area.x, cel.y - area.y);
  } else {
    blend_onto(canvas, area, image, place, own.blend, opacity);
  }
  if (linked_pixels_ <= most_linked_pixels) return;
  linked_pixels_ -= image.pixels.size();
  linked_.erase(entry);
}

Bytes Painter::inflate(const Block& block, std::size_t item_bytes) {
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

Image Painter::pixels_of(const Block& block, const Layer& layer) {
  const Bytes bytes = inflate(block, sprite_.pixel_bytes);
  std::array<Rgba, 256> palette = sprite_.palettes[frame_->palette];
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

Image Painter::tiles_of(const Cel& cel, const Layer& layer) {
  const auto tileset = sprite_.tilesets.find(layer.tileset);
  if (tileset == sprite_.tilesets.end()) throw damaged(sprite_.name, "a layer has no tileset");
  const ImageSize tile = tileset->second.tile_size;
  const Image strip = pixels_of(tileset->second.block, layer);
  const Bytes grid = inflate(cel.block, sizeof(std::uint32_t));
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

Rect Painter::paint(std::size_t number, Image& picture) {
  const Frame* before = std::exchange(frame_, &sprite_.frames[number]);
  const Rect whole{0, 0, sprite_.size.width, sprite_.size.height};
  const Rect area = before == nullptr ? whole : intersection(changes_since(*before), whole);
  const auto [wide, high] = sprite_.pixel_ratio;
  if (before == nullptr) picture = Image(whole.width * wide, whole.height * high);

  std::erase_if(linked_, [&](const auto& entry) { return !is_linked(*frame_, *before, entry.first); });
  pixels_ = linked_pixels_ = 0;
  for (const auto& [layer, cel] : linked_) linked_pixels_ += cel.image.pixels.size();

  std::size_t next = 0;
  const Image part = paint_group(next, 0, area);
  const Rect shown{area.x * wide, area.y * high, area.width * wide, area.height * high};
  for (int y = 0; y < shown.height; ++y) {
    Rgba* out = &picture.at(shown.x, shown.y + y);
    for (const Rgba pixel : std::span(&part.at(0, y / high), part.width)) out = std::fill_n(out, wide, pixel);
  }
  return shown;
}

Image first_frame(ByteView file, std::string_view name) {
  const Sprite sprite = read_sprite(file, name);
  Image picture;
  Painter(sprite).paint(0, picture);
  return picture;
}

}  // namespace zoetrope::io::aseprite
