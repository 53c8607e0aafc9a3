#include "zoetrope/patch/draw/trimming.hpp"

#include <cmath>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace zoetrope::patch {
namespace {

struct Extent {
  glm::vec2 low;
  glm::vec2 high;

  /// The box round this one after an affine transform.
  Extent through(const glm::mat3& transform) const {
    const glm::vec2 half = (high - low) / 2.0F;
    const glm::vec2 middle = transform * glm::vec3(low + half, 1);
    const glm::vec2 reach =
        glm::abs(glm::vec2(transform[0])) * half.x + glm::abs(glm::vec2(transform[1])) * half.y;
    return {middle - reach, middle + reach};
  }
};

}  // namespace

void Trimming::reset(glm::vec2 viewport_px) {
  mask_.reset(viewport_px);
  to_mask_[0].x = mask_.size().x / viewport_px.x;
  to_mask_[1].y = mask_.size().y / viewport_px.y;
}

Bands Trimming::shown_of(const Bands& visible, int height, const glm::mat3& to_px) const {
  const glm::mat3 to_mask = to_mask_ * to_px;
  const glm::mat3 to_picture = glm::inverse(to_mask);
  Bands shown{};
  for (int band = 0; band < band_count; ++band) {
    const Span span = visible[band];
    if (span.empty()) continue;
    Extent box =
        Extent{{span.left, band_top(band, height)}, {span.right, band_top(band + 1, height)}}.through(
            to_mask);
    const glm::ivec2 open = mask_.open_columns(box.low, box.high);
    if (open.x >= open.y) continue;
    box.low.x = static_cast<float>(open.x);
    box.high.x = static_cast<float>(open.y);
    box = box.through(to_picture);
    // In this order, max() and min() keep the span for what is not a number.
    const glm::vec2 ends(span.left, span.right);
    shown[band] = {static_cast<int>(std::min(ends.y, std::max(ends.x, std::floor(box.low.x) - 1))),
                   static_cast<int>(std::max(ends.x, std::min(ends.y, std::ceil(box.high.x) + 1)))};
  }
  return shown;
}

void Trimming::cover(const Bands& opaque, int height, int overlap, const glm::mat3& to_px) {
  const glm::mat3 to_mask = to_mask_ * to_px;
  for (int band = 0; band < band_count; ++band) {
    const Span span = opaque[band];
    if (span.empty()) continue;
    const int top = std::max(band_top(band, height) - overlap, 0);
    const int bottom = std::min(band_top(band + 1, height) + overlap, height);
    mask_.cover(io::Parallelogram{to_mask * glm::vec3(span.left, top, 1),
                                  to_mask[0] * static_cast<float>(span.right - span.left),
                                  to_mask[1] * static_cast<float>(bottom - top)});
  }
}

}  // namespace zoetrope::patch
