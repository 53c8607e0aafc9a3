#include "zoetrope/anim/import/borrow.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::anim {
namespace {

std::vector<std::string> plain_names(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.nodes.size());
  for (const Node& node : model.nodes) names.push_back(plain_name(node.name));
  return names;
}

/// The prefixes to strip from the lender's names and from the model's, so that the most of `moved` match.
std::pair<std::string, std::string> prefixes_of(const std::vector<std::string>& ours,
                                                const std::vector<std::string>& theirs,
                                                const std::set<int>& moved) {
  constexpr std::size_t most_pairs = 4'000'000;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> votes = {{{}, 0}};
  if (ours.size() * moved.size() > most_pairs) return {};
  for (const int node : moved) {
    const std::string_view a = theirs[node];
    for (const std::string_view b : ours) {
      const std::size_t shared = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
      if (shared >= 3 || (shared > 0 && a == b))
        ++votes[{a.substr(0, a.size() - shared), b.substr(0, b.size() - shared)}];
    }
  }
  const auto best = std::max_element(votes.begin(), votes.end(),
                                     [](const auto& a, const auto& b) { return a.second < b.second; });
  if (best->second < 2 || 2 * best->second < moved.size()) return {};
  return {std::string(best->first.first), std::string(best->first.second)};
}

/// For each of the lender's nodes, the model's or -1. Nodes of one name are paired in their order.
std::vector<int> match_nodes(const Model& model, const Model& lender, const std::set<int>& moved) {
  const std::vector<std::string> ours = plain_names(model);
  const std::vector<std::string> theirs = plain_names(lender);
  const auto [their_prefix, our_prefix] = prefixes_of(ours, theirs, moved);
  std::multimap<std::string_view, int> free;
  for (std::size_t node = 0; node < ours.size(); ++node) {
    if (!ours[node].empty()) free.emplace(ours[node], static_cast<int>(node));
  }
  std::vector<int> matches(theirs.size(), -1);
  for (std::size_t node = 0; node < theirs.size(); ++node) {
    const std::string& name = theirs[node];
    for (const std::string& wanted :
         {name.starts_with(their_prefix) ? our_prefix + name.substr(their_prefix.size()) : name, name}) {
      const auto found = free.lower_bound(wanted);
      if (matches[node] >= 0 || found == free.end() || found->first != wanted) continue;
      matches[node] = found->second;
      free.erase(found);
    }
  }
  return matches;
}

Transform rest_of(const Node& node) { return node.matrix ? decomposed(*node.matrix) : node.rest; }

/// The model's units in one of the lender's, by the lengths of their bones. A ratio that a taller or shorter
/// character would explain counts as 1.
float unit_ratio(const Model& model, const Model& lender, const std::vector<int>& matches) {
  std::vector<float> ratios;
  for (std::size_t node = 0; node < matches.size(); ++node) {
    const int parent = lender.nodes[node].parent;
    if (matches[node] < 0 || parent < 0 || matches[parent] < 0) continue;
    const float ratio = glm::length(rest_of(model.nodes[matches[node]]).translation) /
                        glm::length(rest_of(lender.nodes[node]).translation);
    if (std::isnormal(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty()) return 1;
  std::sort(ratios.begin(), ratios.end());
  const float median = ratios[ratios.size() / 2];
  return median > 0.5F && median < 2 ? 1 : median;
}

glm::quat turn_above(const Model& model, int node) {
  glm::quat turn(1, 0, 0, 0);
  while ((node = model.nodes[node].parent) >= 0) turn = rest_of(model.nodes[node]).rotation * turn;
  return turn;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = io::lower_case(name.substr(name.find_last_of(":|") + 1));
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  return plain;
}

std::vector<Clip> borrow_clips(Model& model, const Model& lender, io::Warnings& warnings) {
  std::set<int> moved;
  bool morphs = false;
  for (const Clip& clip : lender.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.path == Channel::Path::weights) {
        morphs = true;
      } else {
        moved.insert(channel.target);
      }
    }
  }
  const std::vector<int> matches = match_nodes(model, lender, moved);
  // A few matches prove nothing: an unrelated skeleton may also have a "body" or a "head".
  const std::size_t matched =
      std::count_if(moved.begin(), moved.end(), [&](int node) { return matches[node] >= 0; });
  if (!lender.joints.empty() && 2 * matched < moved.size()) return {};
  const float unit = unit_ratio(model, lender, matches);

  const auto borrow = [&](Channel channel) {
    const int theirs = channel.target;
    channel.target = matches[theirs];
    Node& node = model.nodes[channel.target];
    split_matrix(node);
    bool topmost = true;
    for (int above = theirs; (above = lender.nodes[above].parent) >= 0;)
      topmost = topmost && (matches[above] < 0 || !moved.contains(above));
    // What is above the skeleton differs most between files: a turn to y up, and a scale for the unit.
    const glm::quat turn =
        topmost ? glm::conjugate(turn_above(model, channel.target)) * turn_above(lender, theirs)
                : glm::quat(1, 0, 0, 0);
    const float ratio = node.rest.scale.y / rest_of(lender.nodes[theirs]).scale.y;
    const float scale = topmost && std::isnormal(ratio) ? ratio : 1;
    change_values(channel, [&](glm::vec4 value) {
      if (channel.path == Channel::Path::translation)
        return glm::vec4(turn * glm::vec3(value) * (unit * scale), 0);
      if (channel.path == Channel::Path::scale) return value * scale;
      return xyzw(turn * from_xyzw(value));
    });
    return channel;
  };
  std::vector<Clip> clips;
  for (const Clip& clip : lender.clips) {
    Clip own{clip.name, clip.duration_s};
    for (const Channel& channel : clip.channels) {
      if (channel.path != Channel::Path::weights && matches[channel.target] >= 0)
        own.channels.push_back(borrow(channel));
    }
    if (!own.channels.empty()) clips.push_back(std::move(own));
  }

  // Cameras, lights and helpers that move beside the skeleton are no joints.
  std::vector<bool> is_above_match(matches.size());
  for (const int node : moved) {
    for (int above = node; matches[node] >= 0 && above >= 0 && !is_above_match[above];) {
      is_above_match[above] = true;
      above = lender.nodes[above].parent;
    }
  }
  // Nor do those that hang from it matter, unless the model has a limb that nothing drives.
  const std::set<int> known(matches.begin(), matches.end());
  std::set<int> driven;
  for (const int node : moved) driven.insert(matches[node]);
  const bool has_idle_limb = std::any_of(model.joints.begin(), model.joints.end(), [&](const Joint& joint) {
    int above = joint.node;
    while (above >= 0 && !known.contains(above)) above = model.nodes[above].parent;
    return above >= 0 && above != joint.node && driven.contains(above);
  });
  std::vector<std::string_view> unmatched;
  for (const int node : moved) {
    int above = node;
    while (above >= 0 && (matches[above] < 0 || !moved.contains(above))) above = lender.nodes[above].parent;
    if (matches[node] < 0 && ((above >= 0 && has_idle_limb) || is_above_match[node] || matched == 0))
      unmatched.push_back(lender.nodes[node].name);
  }
  constexpr std::size_t most_listed = 6;
  if (!unmatched.empty()) {
    io::warn(
        warnings, lender.name,
        fmt::format("{} of its {} moving joints {} no match in {}: \"{}\"{}", unmatched.size(), moved.size(),
                    unmatched.size() == 1 ? "has" : "have", io::file_name(model.name),
                    fmt::join(std::span(unmatched).first(std::min(unmatched.size(), most_listed)), "\", \""),
                    unmatched.size() > most_listed ? " and more" : ""));
  }
  if (morphs && !clips.empty())
    io::warn(warnings, lender.name,
             "its morph keys are left out: only joints move in a clip from another file");
  return clips;
}

}  // namespace zoetrope::anim
