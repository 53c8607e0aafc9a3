// A picture of a scene that may be larger than the GPU's textures, and than memory.
#pragma once

#include <functional>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/image/png_stream.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/tiles/tile_map.hpp"

namespace zoetrope::tiles {

/// Draws parts of a scene or a world as draw_area does. The device and what it draws must outlive it.
class AreaRenderer {
 public:
  static constexpr int longest_side = 960;  ///< Small enough for zoom 1 with the smallest cells.

  AreaRenderer(gl::Device& device, const Scene& scene, Method method, double seconds);
  AreaRenderer(gl::Device& device, const World& world, Method method, double seconds);

  io::Image draw(const Box& area_px);

  /// Of a world's maps, as they are loaded.
  io::Warnings take_warnings() { return world_ ? world_->take_warnings() : io::Warnings{}; }

 private:
  gl::Device& device_;
  std::size_t layers_ = 0;
  double seconds_;
  std::optional<Renderer> renderer_;
  std::optional<WorldRenderer> world_;
  gl::Target target_;
};

/// Makes a PNG of an area, and holds one strip of its pixels at a time.
class PngExport final : public io::Task {
 public:
  /// As AreaRenderer::draw. It is a function so that the renderer can go with a lost context.
  using Draw = std::function<io::Image(const Box&)>;

  /// `name` is for messages. Throws io::Error at the limits; so does a step, as soon as the file is seen to
  /// be heading for more than `most_bytes`.
  PngExport(std::string name, const Box& area_px, std::uint64_t most_bytes, Draw draw);

  bool step() override;
  float progress() const override;

  /// Once it is finished.
  io::Bytes take() { return png_.take(); }

 private:
  void check_bytes() const;

  std::string name_;
  Box area_px_;
  std::uint64_t most_bytes_;
  Draw draw_;
  io::PngStream png_;
  io::Image strip_;
  int columns_drawn_ = 0;  ///< Of the strip.
  std::int64_t rows_written_ = 0;
};

}  // namespace zoetrope::tiles
