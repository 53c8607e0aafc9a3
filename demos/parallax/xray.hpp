// An overlay for a picture drawn with DrawOptions::pull_back: the view, one layer's pool, and the tiles that
// entered it last.
#pragma once

#include <memory>

#include "zoetrope/tiles/tile_map.hpp"

namespace zoetrope::tiles {

class XRay {
 public:
  explicit XRay(gl::Device& device);
  ~XRay();

  /// After Renderer::draw, with the same view, and with the residency of `layer`.
  void draw(const Scene& scene, std::size_t layer, const Residency& residency, const View& view,
            const PullBack& pull_back);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::tiles
