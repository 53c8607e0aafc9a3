#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/import/aseprite.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io::aseprite {
namespace {

constexpr std::size_t header_bytes = 128;

/// Little-endian fields, one after another.
class Fields {
 public:
  Fields(ByteView bytes, std::string_view name) : rest_(bytes), name_(name) {}

  ByteView take(std::size_t count) {
    if (count > rest_.size()) throw damaged(name_, "a chunk runs past its end");
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  ByteView rest() const { return rest_; }

  int byte() { return take(1)[0]; }
  int word() { return number<std::uint16_t>(); }
  int signed_word() { return number<std::int16_t>(); }
  std::uint32_t dword() { return number<std::uint32_t>(); }
  std::string text() { return std::string(as_text(take(word()))); }

  /// What follows a length that counts itself.
  Fields sized() { return {take(dword() - 4), name_}; }

 private:
  template <class Number>
  Number number() {
    Number value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  ByteView rest_;
  std::string_view name_;
};

/// With only its sizes.
Sprite header_of(ByteView file, std::string_view name) {
  Fields header(file, name);
  header.take(8);
  const int width = header.word();
  Sprite sprite{name, checked_size(width, header.word(), name)};
  header.take(22);
  const int wide = header.byte();
  const int high = header.byte();
  if (wide > 0 && high > 0) sprite.pixel_ratio = {wide / std::gcd(wide, high), high / std::gcd(wide, high)};
  checked_size(std::uint64_t{1} * sprite.size.width * sprite.pixel_ratio.width,
               std::uint64_t{1} * sprite.size.height * sprite.pixel_ratio.height, name);
  return sprite;
}

class SpriteReader {
 public:
  SpriteReader(ByteView file, std::string_view name) : sprite_(header_of(file, name)) {
    Fields fields(file, name);
    Fields header(fields.take(header_bytes).subspan(6), name);
    const int frames = header.word();
    header.take(4);
    const int bits = header.word();
    const std::uint32_t flags = header.dword();
    header.take(10);
    sprite_.transparent_index = header.byte();
    require(frames > 0 && (bits == 8 || bits == 16 || bits == 32), "bad header");
    limits::animation_frames.check(frames, name);
    sprite_.pixel_bytes = bits / 8;
    has_layer_opacity_ = (flags & 1U) != 0;
    sprite_.blends_groups = (flags & 2U) != 0;
    sprite_.palettes.emplace_back();
    for (int i = 0; i < frames; ++i) read_frame(fields.sized());
    // A file has no version, but only older releases wrote both kinds of palette.
    for (Layer& layer : sprite_.layers) {
      if (!has_old_palette_ || !has_new_palette_) break;
      if (layer.blend == BlendMode::hue) layer.blend = BlendMode::old_hue;
      if (layer.blend == BlendMode::saturation) layer.blend = BlendMode::old_saturation;
    }
  }

  Sprite take() { return std::move(sprite_); }

 private:
  void require(bool holds, const char* reason) const {
    if (!holds) throw damaged(sprite_.name, reason);
  }

  void read_frame(Fields fields) {
    require(fields.word() == 0xF1FA, "bad frame header");
    const int old_count = fields.word();
    sprite_.frames.push_back({.duration_ms = fields.word(), .palette = sprite_.palettes.size() - 1});
    frame_has_palette_ = false;
    fields.take(2);
    const std::uint32_t count = fields.dword();
    for (std::uint32_t i = count > 0 ? count : old_count; i > 0; --i) {
      Fields chunk = fields.sized();
      switch (chunk.word()) {
        case 0x0004: read_old_palette(chunk, 255); break;
        case 0x0011: read_old_palette(chunk, 63); break;
        case 0x2004: read_layer(chunk); break;
        case 0x2005: read_cel(chunk); break;
        case 0x2018: read_tags(chunk); break;
        case 0x2019: read_palette(chunk); break;
        case 0x2022: read_slice(chunk); break;
        case 0x2023: read_tileset(chunk); break;
        default: break;
      }
    }
  }

  /// The present frame's own, which starts as that of the frame before.
  std::array<Rgba, 256>& palette() {
    if (!std::exchange(frame_has_palette_, true)) sprite_.palettes.push_back(sprite_.palettes.back());
    sprite_.frames.back().palette = sprite_.palettes.size() - 1;
    return sprite_.palettes.back();
  }

  void read_old_palette(Fields& chunk, int brightest) {
    has_old_palette_ = true;
    if (has_new_palette_) return;
    const auto channel = [&] { return static_cast<std::uint8_t>(chunk.byte() * 255 / brightest); };
    std::size_t index = 0;
    for (int packets = chunk.word(); packets > 0; --packets) {
      index += chunk.byte();
      const int count = chunk.byte();
      for (int i = count > 0 ? count : 256; i > 0; --i)
        palette()[index++ % 256] = {channel(), channel(), channel(), 255};
    }
  }

  void read_palette(Fields& chunk) {
    has_new_palette_ = true;
    chunk.dword();
    const std::uint32_t first = chunk.dword();
    const std::uint32_t last = chunk.dword();
    chunk.take(8);
    for (std::uint32_t index = first; index <= std::min(last, 255U); ++index) {
      const bool named = (chunk.word() & 1) != 0;
      const ByteView color = chunk.take(4);
      palette()[index] = {color[0], color[1], color[2], color[3]};
      if (named) chunk.text();
    }
  }

  void read_layer(Fields& chunk) {
    enum { shown = 1, background = 8, reference = 64 };
    enum { group = 1, tile_map = 2 };
    const int flags = chunk.word();
    const int kind = chunk.word();
    Layer layer{(flags & (shown | reference)) == shown, (flags & background) != 0, kind == group,
                chunk.word()};
    chunk.take(4);
    const int blend = chunk.word();
    const int opacity = chunk.byte();
    chunk.take(3);
    const std::string name = chunk.text();
    if (kind == tile_map) layer.tileset = chunk.dword();
    if (kind > tile_map || blend > static_cast<int>(BlendMode::divide))
      throw Error(sprite_.name,
                  fmt::format("its layer \"{}\" is of a kind or blend mode that is not known", name));
    layer.blend = static_cast<BlendMode>(blend);
    if (has_layer_opacity_) layer.opacity = opacity;

    const Layer before = sprite_.layers.empty() ? Layer() : sprite_.layers.back();
    require(layer.depth <= before.depth + int{before.is_group}, "a layer is in no group");
    limits::nesting.check(layer.depth, sprite_.name);
    sprite_.layers.push_back(layer);
    limits::sprite_layers.check(sprite_.layers.size(), sprite_.name);
  }

  void read_cel(Fields& chunk) {
    enum { raw, linked, compressed, tile_map };
    const int layer = chunk.word();
    Cel cel{chunk.signed_word(), chunk.signed_word(), chunk.byte()};
    const int kind = chunk.word();
    cel.z_index = chunk.signed_word();
    chunk.take(5);
    require(layer < std::ssize(sprite_.layers) && kind <= tile_map, "bad cel");
    if (kind == linked) {
      const std::size_t frame = chunk.word();
      require(frame < sprite_.frames.size() && sprite_.frames[frame].cels.contains(layer),
              "a link to no cel");
      const Cel& source = sprite_.frames[frame].cels[layer];
      cel.block = source.block;
      cel.tiles = source.tiles;
    } else {
      const ImageSize size{chunk.word(), chunk.word()};
      limits::image_pixels.check(std::uint64_t{1} * size.width * size.height, sprite_.name);
      if (kind == tile_map) {
        require(chunk.word() == 32, "tiles that are not of 32 bits");
        cel.tiles = {chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
        chunk.take(10);
        require(cel.tiles.id != 0, "tiles without numbers");
      }
      cel.block = {size, chunk.rest(), kind != raw};
    }
    sprite_.frames.back().cels[layer] = cel;
  }

  void read_tags(Fields& chunk) {
    const int count = chunk.word();
    chunk.take(8);
    for (int i = 0; i < count; ++i) {
      Tag tag{.from = chunk.word(), .to = chunk.word(), .direction = chunk.byte(), .repeat = chunk.word()};
      chunk.take(10);
      tag.name = chunk.text();
      require(tag.from <= tag.to && tag.direction < 4, "bad tag");
      sprite_.tags.push_back(std::move(tag));
    }
  }

  void read_slice(Fields& chunk) {
    const std::uint32_t count = chunk.dword();
    const std::uint32_t flags = chunk.dword();
    chunk.dword();
    Slice slice{chunk.text(), (flags & 2U) != 0};
    const auto number = [&] {
      return std::clamp(static_cast<std::int32_t>(chunk.dword()), -250'000, 250'000);
    };
    const auto rect = [&] { return Rect{number(), number(), number(), number()}; };
    for (std::uint32_t i = 0; i < count; ++i) {
      Slice::Key& key = slice.keys[std::max(number(), 0)];
      key.box = rect();
      if ((flags & 1U) != 0) key.centre = rect();
      if (!slice.has_pivot) continue;
      key.pivot_x = number();
      key.pivot_y = number();
    }
    sprite_.slices.push_back(std::move(slice));
    limits::slices.check(sprite_.slices.size(), sprite_.name);
  }

  void read_tileset(Fields& chunk) {
    const std::uint32_t id = chunk.dword();
    const std::uint32_t flags = chunk.dword();
    const std::uint64_t count = chunk.dword();
    const ImageSize tile{chunk.word(), chunk.word()};
    chunk.take(16);
    const std::string name = chunk.text();
    if ((flags & 1U) != 0) chunk.take(8);
    if ((flags & 2U) == 0)
      throw Error(sprite_.name, fmt::format("its tileset \"{}\" is in another file", name));
    require(tile.width > 0 && tile.height > 0, "tiles without pixels");
    limits::image_pixels.check(count * tile.width * tile.height, sprite_.name);
    sprite_.tilesets[id] = {tile,
                            {{tile.width, static_cast<int>(count) * tile.height}, chunk.take(chunk.dword())}};
  }

  Sprite sprite_;
  bool has_layer_opacity_ = false;
  bool has_old_palette_ = false;
  bool has_new_palette_ = false;
  bool frame_has_palette_ = false;
};

}  // namespace

bool is_sprite(ByteView file) { return file.size() >= 6 && as_text(file).substr(4, 2) == "\xE0\xA5"; }

ImageSize sprite_size(ByteView file, std::string_view name) {
  const Sprite sprite = header_of(file, name);
  return {sprite.size.width * sprite.pixel_ratio.width, sprite.size.height * sprite.pixel_ratio.height};
}

Sprite read_sprite(ByteView file, std::string_view name) { return SpriteReader(file, name).take(); }

}  // namespace zoetrope::io::aseprite
