// The order in which a LOD's triangles are drawn: in horizontal slabs from the head down. In a crowd it is
// the lower part of a character that others hide, so one shorter draw then leaves that part out.
#pragma once

#include <functional>

#include "zoetrope/vat/bake/key_poses.hpp"

namespace zoetrope::vat {

inline constexpr std::size_t most_slabs = 12;

struct SlabbedPart {
  anim::Part part;
  /// How many of its indices the first n slabs have.
  std::array<std::uint32_t, most_slabs + 1> ends{};
};

struct SlabbedLod {
  /// Joined where they look alike. The closed pieces of a two-sided part are a one-sided part of their own,
  /// since their back faces cannot show.
  std::vector<SlabbedPart> parts;
  std::size_t slabs = 1;
};

struct SlabbedMesh {
  std::vector<std::uint32_t> indices;
  std::vector<SlabbedLod> lods;
};

/// The parts that are `wanted`. A bake without occluders gets one slab for each LOD.
SlabbedMesh cut_into_slabs(const Bake& bake, const KeyPoses& keys,
                           const std::function<bool(const anim::Part&)>& wanted);

}  // namespace zoetrope::vat
