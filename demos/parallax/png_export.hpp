// A picture of a map that may be larger than the GPU's textures, and than memory.
#pragma once

#include <functional>

#include "zoetrope/io/import/png_stream.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/tiles/draw/area_renderer.hpp"

namespace zoetrope::tiles {

/// Makes a PNG of an area, and holds one strip of its pixels at a time.
class PngExport final : public io::TaskOf<io::Bytes> {
 public:
  /// As AreaRenderer::draw. It is a function so that the renderer can go with a lost context.
  using Draw = std::function<io::Image(const Box&)>;

  /// `name` is for messages. Throws io::Error at the limits; so does a step, as soon as the file is seen to
  /// be heading for more than `most_bytes`.
  PngExport(std::string name, const Box& area_px, std::uint64_t most_bytes, Draw draw);

  bool step() override;
  float progress() const override;

 private:
  io::Bytes take() override { return png_.take(); }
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
