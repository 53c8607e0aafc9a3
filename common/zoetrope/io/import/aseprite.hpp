// Aseprite's own files, .aseprite and .ase. aseprite_read.cpp parses them and aseprite_draw.cpp flattens a
// frame.
#pragma once

#include <map>
#include <string>

#include "zoetrope/io/import/blend.hpp"

namespace zoetrope::io::aseprite {

struct Layer {
  bool visible = true;  ///< And not a reference layer.
  bool is_background = false;
  bool is_group = false;
  int depth = 0;  ///< How many groups it is in. A group comes before what it holds.
  BlendMode blend = BlendMode::normal;
  int opacity = 255;
  std::uint32_t tileset = 0;
};

/// Pixels or tiles, still as the file has them.
struct Block {
  ImageSize size;
  ByteView data;
  bool compressed = true;
};

/// In a tile's 32 bits.
struct TileMasks {
  std::uint32_t id = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t transposed = 0;
};

struct Cel {
  int x = 0;
  int y = 0;
  int opacity = 255;
  int z_index = 0;
  Block block;
  TileMasks tiles;  ///< All zero for pixels.
};

struct Tileset {
  ImageSize tile_size;
  Block block;  ///< The tiles, one above another.
};

struct Frame {
  int duration_ms = 0;
  std::map<int, Cel> cels;  ///< By layer.
  std::size_t palette = 0;
};

struct Tag {
  std::string name;
  int from = 0;
  int to = 0;
  int direction = 0;  ///< Forward, reverse, ping-pong, ping-pong in reverse.
  int repeat = 0;
};

struct Slice {
  /// The centre and the pivot count from the box's corner.
  struct Key {
    Rect box;
    Rect centre{};
    int pivot_x = 0;
    int pivot_y = 0;
  };

  std::string name;
  bool has_pivot = false;
  std::map<int, Key> keys{};  ///< By the frame from which each holds.
};

/// It points into the file, and at its name.
struct Sprite {
  std::string_view name;
  ImageSize size;
  ImageSize pixel_ratio{1, 1};  ///< How many square pixels wide and high each of its own is shown.
  int pixel_bytes = 4;          ///< 4 for RGBA, 2 for grey with alpha, 1 for an index.
  int transparent_index = 0;
  /// Otherwise a group only shows and hides its layers, as in Aseprite by default.
  bool blends_groups = false;
  std::vector<Layer> layers;  ///< From the bottom.
  std::vector<Frame> frames;
  std::vector<std::array<Rgba, 256>> palettes;
  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<Tag> tags;
  std::vector<Slice> slices;
};

bool is_sprite(ByteView file);

// All throw Error.
/// As it is shown, like the pictures below.
ImageSize sprite_size(ByteView file, std::string_view name);
Sprite read_sprite(ByteView file, std::string_view name);

Image first_frame(ByteView file, std::string_view name);

/// Flattens the visible layers of one frame after another, with straight alpha, and repaints only what has
/// changed.
class Painter {
 public:
  /// The sprite must outlive it.
  explicit Painter(const Sprite& sprite) : sprite_(sprite) {}

  /// Turns `picture`, as the last call left it, into this frame. Returns a rectangle outside which it is as
  /// before.
  Rect paint(std::size_t number, Image& picture);

 private:
  struct Unpacked {
    Image image;
    bool opaque = false;
  };

  void spend(ImageSize size);
  Rect area_of(const Cel& cel, const Layer& layer) const;
  Rect changes_since(const Frame& before) const;
  Image paint_group(std::size_t& next, int depth, const Rect& area);
  void paint_cel(int layer, Image& canvas, const Rect& area);
  Bytes inflate(const Block& block, std::size_t item_bytes);
  Image pixels_of(const Block& block, const Layer& layer);
  Image tiles_of(const Cel& cel, const Layer& layer);

  const Sprite& sprite_;
  const Frame* frame_ = nullptr;
  std::uint64_t pixels_ = 0;        ///< Spent on this frame.
  std::map<int, Unpacked> linked_;  ///< By layer, for as long as frames link to them.
  std::uint64_t linked_pixels_ = 0;
};

}  // namespace zoetrope::io::aseprite
