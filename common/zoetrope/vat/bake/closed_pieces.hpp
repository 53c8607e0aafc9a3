// Blender exports every material as two-sided unless told otherwise. The back faces of a closed piece never
// show, so culling them changes nothing but the time.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"

namespace zoetrope::vat {

class ClosedPieces {
 public:
  /// Both must outlive it.
  ClosedPieces(const Bake& bake, std::span<const Moment> poses) : bake_(bake), poses_(poses) {}

  /// Puts first the triangles of the connected pieces that have no open edge, and are not inside out in any
  /// of the poses. Returns how many indices those have.
  std::uint32_t move_to_front(std::span<std::uint32_t> indices);

 private:
  const Bake& bake_;
  std::span<const Moment> poses_;
  std::vector<std::uint32_t> points_;  ///< See first_coincident. Found when first needed.
};

}  // namespace zoetrope::vat
