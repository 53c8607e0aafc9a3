// The front door: a map that a game draws and changes, and a world whose maps come and go with the view.
#pragma once

#include <span>

#include "zoetrope/tiles/queries.hpp"
#include "zoetrope/tiles/renderer.hpp"
#include "zoetrope/tiles/world.hpp"

namespace zoetrope::tiles {

/// Holds GL objects: after a lost context, make another.
class TileMap {
 public:
  /// Throws io::Error if the art does not fit the GPU.
  TileMap(gl::Device& device, Map map, Method method = Method::tuned)
      : map_(std::move(map)), renderer_(device, map_.scene, method) {}
  /// For WorldRenderer.
  TileMap(std::shared_ptr<Resources> resources, Map map, Method method)
      : map_(std::move(map)), renderer_(std::move(resources), map_.scene, method) {}
  TileMap(const TileMap&) = delete;
  TileMap& operator=(const TileMap&) = delete;

  /// For the functions of queries.hpp. A layer's visibility, speed, offset, tint and sprites may be changed.
  Map& map() { return map_; }
  const Map& map() const { return map_; }

  void set_tile(std::size_t layer, Point cell, Tile tile) {
    tiles::set_tile(map_, layer, cell, tile);
    renderer_.refresh(layer, cell);
  }

  void draw(const View& view, const DrawOptions& options = {}) { renderer_.draw(view, options); }

  /// Between the screen and the map, as that layer is drawn.
  scene::Camera2D camera(std::size_t layer, const View& view) const {
    return camera_of(map_.scene, map_.scene.layers.at(layer), view);
  }

 private:
  Map map_;
  Renderer renderer_;
};

/// Holds the maps that are within half a view of the view, and drops each once it is a whole view away. What
/// a game has changed in a map goes with it.
class WorldRenderer {
 public:
  struct Held {
    std::size_t index = 0;  ///< In World::maps.
    Point position_px{0, 0};
    Box bounds_px;
    std::unique_ptr<TileMap> tiles;  ///< Its sheets have no pixels, which are on the GPU.

    /// The world's view as this map's own.
    View view_of(View view) const {
      view.centre -= glm::dvec2(position_px);
      return view;
    }
  };

  /// The device and the world must outlive it. Of an LDtk project with several worlds, give it World::only().
  WorldRenderer(gl::Device& device, const World& world, Method method = Method::tuned);
  ~WorldRenderer();

  /// Call it once a frame. It loads the nearest missing map, for one step and then until `budget_ms` has
  /// passed.
  void follow(const View& view, double budget_ms = 1);

  /// Loads all that the view shows before it returns: for the first frame, or after a leap.
  void load_seen(const View& view);

  /// Map by map, each with all of the layers that `options` names.
  void draw(const View& view, const DrawOptions& options = {});

  /// In the world's order.
  std::span<const Held> held() const { return held_; }

  /// What has come up since the last call. A map that cannot be loaded is left out, and says why here.
  io::Warnings take_warnings();

 private:
  bool step_toward(const View& view, double margin);
  void drop_far(const View& view);
  void add(std::size_t index, Map map);

  const World& world_;
  Method method_;
  std::shared_ptr<Resources> resources_;
  std::vector<Held> held_;
  std::vector<bool> is_settled_;  ///< For each map: held, or failed.
  std::vector<bool> has_warned_;
  std::unique_ptr<MapTask> task_;
  std::size_t loading_ = 0;
  bool is_read_ = false;  ///< The task has ended, and the map has yet to go to the GPU.
  io::Warnings warnings_;
};

}  // namespace zoetrope::tiles
