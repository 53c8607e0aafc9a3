// The order of a rig's parts, which every pose and wave follows.
#pragma once

#include <span>

#include <fmt/format.h>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// Visits every key's pose and handles.
template <class AnyRig, class Visit>
void for_each_pose(AnyRig& rig, Visit visit) {
  for (auto& clip : rig.clips) {
    for (auto& key : clip.keys) {
      visit(key.pose);
      for (auto& handle : key.handles) visit(handle);
    }
  }
}

/// One past the last of the part's descendants.
int subtree_end(const Rig& rig, int part);

inline bool is_within(const Rig& rig, int part, int top) {
  return part >= top && part < subtree_end(rig, top);
}

/// Keeps only these parts, in this order, which includes the parent of each.
void keep_parts(Rig& rig, std::span<const int> order);

/// Puts the parts in depth first order. They must have no cycle.
void sort_parts(Rig& rig);

/// `stem`, or if that is taken "stem 2" and so on.
template <class IsTaken>
std::string numbered(const std::string& stem, IsTaken is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

template <class Named>
std::string unused_name(const std::vector<Named>& items, const std::string& stem) {
  return numbered(stem, [&](const std::string& name) { return find(items, name) != none; });
}

/// Throws io::Error, naming `file`, if a rig of these parts may not have so many keys.
void check_key_count(std::size_t keys, const Rig& rig, std::string_view file);

}  // namespace zoetrope::rig
