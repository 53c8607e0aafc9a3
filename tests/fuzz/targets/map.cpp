// Tiled's maps, tilesets and templates, in XML and JSON.
#include "zoetrope/tiles/map.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  tiles::MapLoader loader(*inputs.source, inputs.paths[0]);
  if (!run_briefly(loader)) return;
  for (const tiles::Layer& layer : loader.result(&warnings).scene.layers) {
    for (int i = -20; layer.tiling.provider && i < 20; ++i) {
      if (layer.tiling.bounds.contains({i, i / 2})) layer.tiling.provider->tile_at({i, i / 2});
    }
  }
}
