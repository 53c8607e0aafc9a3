// The front door: a map that a game draws and changes, and a world whose maps come and go with the view.
#pragma once

#include <limits>
#include <memory>
#include <span>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/scene/cutouts.hpp"
#include "zoetrope/tiles/map.hpp"
#include "zoetrope/tiles/queries.hpp"

namespace zoetrope::tiles {

/// All three draw the same pixels.
enum class Method {
  plain,    ///< Every tile's quad in static buffers.
  classic,  ///< A pool of quads that are recycled.
  tuned,    ///< A wrap-around index texture and one quad.
};

/// Shrinks the picture, to show what is held round the view.
struct PullBack {
  double scale = 1;           ///< From 0.55 to 1.
  glm::dvec2 shift_px{0, 0};  ///< Of the view's centre, from the screen's.
};

/// Draws actors and the tiles and tile objects of some layers as one list, from the top of the map down by
/// their feet.
struct Sorting {
  scene::CutoutSource* actors = nullptr;  ///< Such as patch::Actors, in the map's pixels. Null sorts nothing.
  std::size_t first_layer = 0;            ///< The actors move with this one.
  std::size_t last_layer = first_layer;   ///< Included.
};

struct DrawOptions {
  double seconds = 0;       ///< For animated pictures.
  bool smooth = false;      ///< `tuned` only: filters. Turn View::snap off as well, to move by fractions.
  bool skip_hidden = true;  ///< `tuned` only: cuts from each quad what is empty or behind opaque tiles.
  bool overdraw = false;    ///< Adds heat for each pixel shaded, in place of the art. Clear to black first.
  PullBack pull_back;

  /// The layers to draw: from the first up to, and not including, the end. Draw twice to put things between.
  std::size_t first_layer = 0;
  std::size_t end_layer = std::numeric_limits<std::size_t>::max();
  bool mipmaps = true;  ///< Below zoom 0.5, reads averages of the art instead of skipping texels.
  Sorting sorting{};
};

/// What a renderer holds of one layer's tiles.
struct Residency {
  Box places;
  std::uint64_t asked = 0;  ///< Calls to the provider so far.
  bool cut_short = false;   ///< `plain` holds a stretch of the layer, not all of it.
};

class Resources;

/// Draws a scene through a view, in memory that depends on the view alone.
class Renderer {
 public:
  /// The device and the scene must outlive it, and the scene must keep its art and its list of layers.
  /// Throws io::Error if the art does not fit the GPU.
  Renderer(gl::Device& device, const Scene& scene, Method method = Method::tuned);
  /// For WorldRenderer.
  Renderer(std::shared_ptr<Resources> resources, const Scene& scene, Method method);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Blends over the viewport, which is of the view's size, in premultiplied alpha. It allocates when it
  /// first sees a layer and when the view takes in more cells than ever before; never for scrolling.
  void draw(const View& view, const DrawOptions& options = {});

  /// Has the next draw ask the layer's provider again, after the world has changed.
  void refresh(std::size_t layer);

  /// The same for one cell, which in `tuned` writes one texel. If the layer's palette has grown by a tile
  /// that takes other room than the rest, or is its first animated one, the whole layer is asked for again.
  void refresh(std::size_t layer, Point cell);

  Residency residency(std::size_t layer) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Holds GL objects: after a lost context, make another.
class TileMap {
 public:
  /// Throws io::Error if the art does not fit the GPU.
  TileMap(gl::Device& device, Map map, Method method = Method::tuned)
      : TileMap(device, std::make_shared<Map>(std::move(map)), method) {}
  /// For a map that must outlast this, with its changes.
  TileMap(gl::Device& device, std::shared_ptr<Map> map, Method method = Method::tuned)
      : map_(std::move(map)), renderer_(device, map_->scene, method) {}
  /// For WorldRenderer.
  TileMap(std::shared_ptr<Resources> resources, Map map, Method method)
      : map_(std::make_shared<Map>(std::move(map))), renderer_(std::move(resources), map_->scene, method) {}

  /// For the functions of queries.hpp. A layer's visibility, speed, offset, tint and sprites may be changed.
  Map& map() { return *map_; }
  const Map& map() const { return *map_; }

  void set_tile(std::size_t layer, Point cell, Tile tile) {
    tiles::set_tile(*map_, layer, cell, tile);
    renderer_.refresh(layer, cell);
  }

  void draw(const View& view, const DrawOptions& options = {}) { renderer_.draw(view, options); }

  /// Between the screen and the map, as that layer is drawn.
  scene::Camera2D camera(std::size_t layer, const View& view) const {
    return camera_of(map_->scene, map_->scene.layers.at(layer), view);
  }

  /// For inspection.
  const Renderer& renderer() const { return renderer_; }

 private:
  std::shared_ptr<Map> map_;
  Renderer renderer_;
};

/// Holds the maps that are within half a view of the view, and drops each once it is a whole view away. The
/// layers that set_tile has changed are kept for its return; any other change goes with it.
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
  /// Each map's warnings are added to `warnings` as it is loaded, or else go to standard error. A map that
  /// cannot be loaded is left out, with a warning.
  WorldRenderer(gl::Device& device, const World& world, Method method = Method::tuned,
                io::Warnings* warnings = nullptr);
  ~WorldRenderer();

  /// Call it once a frame. It loads the nearest missing map, for one step and then until `budget_ms` has
  /// passed.
  void follow(const View& view, double budget_ms = 1);

  /// Loads all that the view shows before it returns: for the first frame, or after a leap.
  void load_seen(const View& view);

  /// Map by map, each with all of the layers that `options` names. With actors, in the world's pixels, all
  /// maps draw what is under the sorted layers first and what is over them last; an actor is sorted in the
  /// map that it stands in.
  void draw(const View& view, const DrawOptions& options = {});

  /// In the world's order.
  std::span<const Held> held() const { return held_; }

 private:
  struct EditedLayer {
    std::size_t layer;
    Tiling tiling;
  };

  bool step_toward(const View& view, double margin);
  void draw_map(const Held& held, const View& view, const DrawOptions& options);
  void drop_far(const View& view);
  void add(std::size_t index, io::TaskOf<Map>& task);

  const World& world_;
  Method method_;
  std::shared_ptr<Resources> resources_;
  std::vector<Held> held_;
  std::vector<bool> is_settled_;  ///< For each map: held, or failed.
  std::vector<bool> has_warned_;
  std::vector<std::vector<EditedLayer>> edits_;  ///< For each map that has been dropped.
  std::unique_ptr<io::TaskOf<Map>> task_;
  std::size_t loading_ = 0;
  bool is_read_ = false;  ///< The task has ended, and the map has yet to go to the GPU.
  io::Warnings* warnings_;
  std::vector<scene::Cutout> cutouts_;  ///< Those of one map, while it is drawn.
};

}  // namespace zoetrope::tiles
