#include "zoetrope/rig/tree.hpp"

#include <utility>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::rig {

int subtree_end(const Rig& rig, int part) {
  int end = part + 1;
  while (end < count(rig.parts) && rig.parts[end].parent >= part) ++end;
  return end;
}

void keep_parts(Rig& rig, std::span<const int> order) {
  std::vector<int> new_index(rig.parts.size(), none);
  for (std::size_t i = 0; i < order.size(); ++i) new_index[order[i]] = static_cast<int>(i);
  const auto reorder = [&](auto& items) {
    if (items.empty()) return;
    auto before = std::exchange(items, {});
    for (const int part : order) items.push_back(std::move(before[part]));
  };
  reorder(rig.parts);
  for (Part& part : rig.parts) {
    if (part.parent != none) part.parent = new_index[part.parent];
  }
  for_each_pose(rig, [&](Pose& pose) {
    for (auto* values : {&pose.rotations_deg, &pose.translations, &pose.scales}) reorder(*values);
  });
  for (Clip& clip : rig.clips) {
    for (Wave& wave : clip.waves) {
      for (int& part : wave.parts) part = new_index[part];
      std::erase(wave.parts, none);
    }
    std::erase_if(clip.waves, [](const Wave& wave) { return wave.parts.empty(); });
  }
}

void sort_parts(Rig& rig) {
  std::vector<int> order;
  std::vector<int> waiting;
  const auto add_children = [&](int parent) {
    for (int part = count(rig.parts) - 1; part >= 0; --part) {
      if (rig.parts[part].parent == parent) waiting.push_back(part);
    }
  };
  add_children(none);
  while (!waiting.empty()) {
    order.push_back(waiting.back());
    waiting.pop_back();
    add_children(order.back());
  }
  keep_parts(rig, order);
}

void check_key_count(std::size_t keys, const Rig& rig, std::string_view file) {
  io::limits::rig_keys.check(keys, file);
  io::limits::rig_part_keys.check(std::uint64_t{keys} * rig.parts.size(), file);
}

}  // namespace zoetrope::rig
