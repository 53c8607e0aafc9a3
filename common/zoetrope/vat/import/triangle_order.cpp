// meshoptimizer's order brings in about one new vertex with each triangle. A renderer that shades the next
// four indices together at each cache miss, as SwiftShader does, then wastes most of its lanes. So within
// each window that any cache holds, triangles that bring new vertices go first, and the rest are all hits.
#include "zoetrope/vat/import/triangle_order.hpp"

#include <algorithm>
#include <vector>

#include <meshoptimizer.h>

#include "zoetrope/anim/geometry.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t window_vertices = 32;

using Vertices = std::vector<std::uint32_t>;

bool has(const Vertices& vertices, std::uint32_t vertex) {
  return std::find(vertices.begin(), vertices.end(), vertex) != vertices.end();
}

std::size_t count_new(const Vertices& seen, const std::uint32_t* corners) {
  return std::count_if(corners, corners + 3, [&](std::uint32_t vertex) { return !has(seen, vertex); });
}

void see(Vertices& seen, const std::uint32_t* corners) {
  for (int i = 0; i < 3; ++i) {
    if (!has(seen, corners[i])) seen.push_back(corners[i]);
  }
}

}  // namespace

void order_for_cache(std::span<std::uint32_t> indices) {
  const Vertices used = anim::renumber(indices);
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), used.size());
  for (std::uint32_t& index : indices) index = used[index];

  Vertices window;
  Vertices seen;
  for (std::size_t first = 0, end = 0; first < indices.size(); first = end) {
    seen = window;  // The window before is still in the cache.
    window.clear();
    for (; end < indices.size() && window.size() + count_new(window, &indices[end]) <= window_vertices;
         end += 3) {
      see(window, &indices[end]);
    }
    for (std::size_t wanted = 3, placed = first; wanted > 0; --wanted) {
      for (std::size_t at = placed; at < end; at += 3) {
        if (count_new(seen, &indices[at]) < wanted) continue;
        see(seen, &indices[at]);
        std::rotate(&indices[placed], &indices[at], &indices[at] + 3);
        placed += 3;
      }
    }
  }
}

}  // namespace zoetrope::vat
