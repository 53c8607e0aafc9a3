#include "zoetrope/tiles/area_tree.hpp"

#include <algorithm>

namespace zoetrope::tiles {

AreaTree::AreaTree(std::span<const Area> areas) {
  nodes_.reserve(areas.size());
  for (const Area& area : areas) nodes_.push_back({area, {}, nodes_.size()});
  arrange(nodes_);
}

void AreaTree::arrange(std::span<Node> nodes) {
  if (nodes.empty()) return;
  Area all;
  for (const Node& node : nodes) all = {glm::min(all.min, node.own.min), glm::max(all.max, node.own.max)};
  const int axis = all.size().x > all.size().y ? 0 : 1;
  const std::size_t middle = nodes.size() / 2;
  std::nth_element(nodes.begin(), nodes.begin() + std::ssize(nodes) / 2, nodes.end(),
                   [axis](const Node& a, const Node& b) { return a.own.min[axis] < b.own.min[axis]; });
  nodes[middle].all = all;
  arrange(nodes.first(middle));
  arrange(nodes.subspan(middle + 1));
}

void AreaTree::collect(std::span<const Node> nodes, const Area& area, std::vector<std::size_t>& found) {
  const std::size_t middle = nodes.size() / 2;
  if (nodes.empty() || !touches(nodes[middle].all, area)) return;
  if (touches(nodes[middle].own, area)) found.push_back(nodes[middle].number);
  collect(nodes.first(middle), area, found);
  collect(nodes.subspan(middle + 1), area, found);
}

std::vector<std::size_t> AreaTree::touching(const Area& area) const {
  std::vector<std::size_t> found;
  collect(nodes_, area, found);
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace zoetrope::tiles
