// The three kinds of layer that a map has, each into a Layer of the scene.
#pragma once

#include <map>
#include <memory>

#include "zoetrope/tiles/import/tiled/cells.hpp"
#include "zoetrope/tiles/import/tiled/tilesets.hpp"
#include "zoetrope/tiles/stored_tiles.hpp"

namespace zoetrope::tiles::tiled {

/// An object that others are copies of.
struct Template {
  std::unique_ptr<Document> document;
  GidTable gids;
};

/// What the readers of one map share.
struct Context {
  Context(const io::FileSource& source, std::string map_path, WorldCache* images, io::Warnings& heard)
      : files(source), path(std::move(map_path)), warnings(heard), art(source, path, map, images, heard) {}

  /// Names what is left out of `element`.
  void warn(const Element& element, std::string_view cause);

  const io::FileSource& files;
  const std::string path;
  io::Warnings& warnings;
  Map map;
  ArtReader art;
  GidTable gids;
  std::map<std::string, Template> templates;

  Grid grid;
  bool infinite = false;
  double grid_origin_x = 0;  ///< An isometric map is moved right until its left corner is at 0.
  /// Round the image layers, along the axes on which they do not repeat. Empty, with `min` beyond `max`,
  /// until there is one.
  Box image_extent_px{{endless, endless}, {-endless, -endless}};
  std::uint64_t cells = 0;
  std::uint64_t objects = 0;
};

/// Reads a <layer> in steps. The layer's tiling is complete after the last.
class TileLayerReader {
 public:
  TileLayerReader(Context& context, const Element& element, Tiling& tiling);

  /// Returns whether more is left.
  bool step();

 private:
  void open(const Element& holder);
  void read_row();
  void close();
  void check_overlap() const;
  Tile tile_of(std::uint32_t gid);

  Context& context_;
  Element element_;
  Tiling& tiling_;
  std::shared_ptr<StoredTiles> stored_;
  std::vector<std::uint32_t> used_;  ///< For each picture, in how many cells.
  std::uint32_t flags_used_ = 0;
  std::uint32_t unknown_gid_ = 0;

  Element holder_;  ///< The <data> or <chunk> being read.
  std::unique_ptr<CellReader> reader_;
  Box box_;
  std::int64_t next_row_ = 0;
  std::vector<std::uint32_t> row_;
};

void read_object_layer(Context& context, const Element& element, Layer& layer, LayerInfo& info);
void read_image_layer(Context& context, const Element& element, Layer& layer);

/// Asks for each file that a layer names, and passes over those that are missing.
void request_files(Context& context, const Element& element);

}  // namespace zoetrope::tiles::tiled
