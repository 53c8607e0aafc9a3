// A bounding volume hierarchy over areas that do not move.
#pragma once

#include <span>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

inline bool touches(const Area& a, const Area& b) {
  return a.min.x <= b.max.x && a.min.y <= b.max.y && b.min.x <= a.max.x && b.min.y <= a.max.y;
}

class AreaTree {
 public:
  explicit AreaTree(std::span<const Area> areas);

  std::size_t size() const { return nodes_.size(); }

  /// The numbers of those that touch `area`, in rising order.
  std::vector<std::size_t> touching(const Area& area) const;

 private:
  /// The middle one of a run of nodes is the root of that run.
  struct Node {
    Area own;
    Area all;
    std::size_t number;
  };

  static void arrange(std::span<Node> nodes);
  static void collect(std::span<const Node> nodes, const Area& area, std::vector<std::size_t>& found);

  std::vector<Node> nodes_;
};

}  // namespace zoetrope::tiles
