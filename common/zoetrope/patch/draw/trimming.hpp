// Cuts sprites down to what can show. They are visited from front to back, and each large one covers a mask
// with its opaque inside.
#pragma once

#include <glm/mat3x3.hpp>

#include "zoetrope/io/coverage_mask.hpp"
#include "zoetrope/patch/draw/outline.hpp"

namespace zoetrope::patch {

class Trimming {
 public:
  void reset(glm::vec2 viewport_px);

  /// What nearer sprites leave of these bands. `to_px` leads from the picture to the viewport.
  Bands shown_of(const Bands& visible, int height, const glm::mat3& to_px) const;

  /// Hides what lies behind these bands, and `overlap` of the picture's pixels above and below each.
  void cover(const Bands& opaque, int height, int overlap, const glm::mat3& to_px);

 private:
  io::CoverageMask mask_;
  glm::mat3 to_mask_{1};
};

}  // namespace zoetrope::patch
