// The order in which to draw triangles.
#pragma once

#include <cstdint>
#include <span>

namespace zoetrope::vat {

/// Reorders a triangle list for the vertex cache. Each triangle keeps its winding.
void order_for_cache(std::span<std::uint32_t> indices);

}  // namespace zoetrope::vat
