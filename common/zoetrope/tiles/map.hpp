// A map as a game needs it, and reading Tiled's .tmx and .tmj into one.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/tiles/objects.hpp"
#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

class ImageCache;

struct Map {
  /// Groups are flattened: each layer has their names before its own and their settings in its own.
  Scene scene;
  Box bounds_px;          ///< What Tiled's own export to an image shows.
  io::Rgba background;    ///< Clear if the map sets none.
  io::Warnings warnings;  ///< What the map has and the scene lacks.

  /// A visible tile or object near the middle of the bounds, for a camera to start on.
  glm::dvec2 content_px{0, 0};

  std::string class_name{};
  Properties properties{};
  std::vector<LayerInfo> layers{};  ///< One for each of the scene's.
  std::vector<TilesetInfo> tilesets{};
  std::map<PictureId, TileInfo> tiles{};  ///< Those that have a class, properties or shapes.
};

/// Loads in short steps. `files` must outlive it.
class MapLoader final : public io::Task {
 public:
  MapLoader(const io::FileSource& files, std::string path, ImageCache* images = nullptr);
  ~MapLoader() override;

  bool step() override;
  float progress() const override;

  /// Once, after the last step.
  Map take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws io::Error.
Map load_map(const io::FileSource& files, const std::string& path);

/// The maps, worlds and LDtk projects among the inputs: the files named, or else those in the folders named,
/// at any depth, nearest first, and worlds after maps. Throws io::Error if there is none.
std::vector<std::string> find_maps(const io::Inputs& inputs);

}  // namespace zoetrope::tiles
