// Draws a scene through a view, in memory that depends on the view alone.
#pragma once

#include <limits>
#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/tiles/view.hpp"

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
};

/// What a renderer holds of one layer's tiles.
struct Residency {
  Box places;
  std::uint64_t asked = 0;  ///< Calls to the provider so far.
  bool cut_short = false;   ///< `plain` holds a stretch of the layer, not all of it.
};

class Resources;

class Renderer {
 public:
  /// The device and the scene must outlive it, and the scene must keep its art and its list of layers.
  /// Throws io::Error if the art does not fit the GPU.
  Renderer(gl::Device& device, const Scene& scene, Method method = Method::tuned);
  /// For WorldRenderer.
  Renderer(std::shared_ptr<Resources> resources, const Scene& scene, Method method);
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

/// `area_px` of the scene at zoom 1 with parallax off, on transparent, with straight alpha. It may be larger
/// than the GPU's textures.
io::Image draw_area(gl::Device& device, const Scene& scene, const Box& area_px, Method method,
                    double seconds = 0);

}  // namespace zoetrope::tiles
