#include "zoetrope/vat/bake/motion.hpp"

#include <numeric>

namespace zoetrope::vat {

std::vector<std::uint32_t> first_coincident(std::span<const BakedVertex> vertices) {
  const auto motion = [&](std::uint32_t v) { return motion_of(vertices[v]); };
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return motion(a) < motion(b); });
  std::vector<std::uint32_t> firsts(order.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    firsts[order[i]] = i > 0 && motion(order[i - 1]) == motion(order[i]) ? firsts[order[i - 1]] : order[i];
  return firsts;
}

}  // namespace zoetrope::vat
