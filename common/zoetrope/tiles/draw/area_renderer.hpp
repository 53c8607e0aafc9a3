// Parts of a scene or a world as pictures.
#pragma once

#include "zoetrope/gl/target.hpp"
#include "zoetrope/tiles/tile_map.hpp"

namespace zoetrope::tiles {

/// Draws at zoom 1 with parallax off, on transparent, with straight alpha. The device and what it draws must
/// outlive it.
class AreaRenderer {
 public:
  static constexpr int longest_side = 960;  ///< Small enough for zoom 1 with the smallest cells.

  AreaRenderer(gl::Device& device, const Scene& scene, Method method, double seconds);
  AreaRenderer(gl::Device& device, const World& world, Method method, double seconds,
               io::Warnings* warnings = nullptr);

  io::Image draw(const Box& area_px);

 private:
  gl::Device& device_;
  std::size_t layers_ = 0;
  double seconds_;
  std::optional<Renderer> renderer_;
  std::optional<WorldRenderer> world_;
  gl::Target target_;
};

}  // namespace zoetrope::tiles
