// Changes to a model before it is baked or drawn: meshes left out, and props put on joints.
#pragma once

#include <array>
#include <functional>
#include <set>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// The distinct values of a member, in order of first appearance. Empty ones are left out.
template <class Items, class NameOf>
std::vector<std::string> distinct_names(const Items& items, NameOf name_of) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const auto& item : items) {
    const std::string& name = std::invoke(name_of, item);
    if (!name.empty() && seen.insert(name).second) names.push_back(name);
  }
  return names;
}

/// Says that the file has no such `kind` ("joint"), and lists those that it has.
io::Error no_such(std::string_view file, std::string_view kind, std::string_view wanted,
                  std::span<const std::string> names);

/// The index of `name`. Throws no_such().
std::size_t find_name(std::span<const std::string> names, std::string_view name, std::string_view kind,
                      std::string_view file);

/// The index of the first item with this `name`. Throws no_such().
template <class Item>
std::size_t find_named(const std::vector<Item>& items, std::string_view name, std::string_view kind,
                       std::string_view file) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
  }
  throw no_such(file, kind, name, distinct_names(items, &Item::name));
}

inline std::array<int*, 5> images_of(Material& material) {
  Maps& maps = material.maps;
  return {&material.image, &maps.normal, &maps.metallic_roughness, &maps.occlusion, &maps.emission};
}

/// The parts' indices alone, end to end. The parts are made to point at them.
std::vector<std::uint32_t> gather_indices(std::span<const std::uint32_t> indices, std::span<Part> parts);

/// The parts that belong to none of these meshes. Throws io::Error, naming `file`, for a mesh that is not
/// there, or if no part would be left.
std::vector<Part> parts_without(std::span<const Part> parts, std::span<const std::string> meshes,
                                std::string_view file);

/// Takes meshes out, with their vertices and images. Throws like parts_without().
void hide(Model& model, std::span<const std::string> meshes);

/// The scaling that undoes a joint's own, so that a prop keeps its size: many rigs are in centimetres, under
/// a node that scales them.
glm::mat4 undo_scale(const glm::mat4& joint_at_rest);

/// The prop's parts, for a model that has so many indices before them. Adds those of its images that are new:
/// a prop often shares its character's.
std::vector<Part> parts_after(const Model& prop, std::size_t indices, std::vector<io::Image>& images);

/// Adds the prop's rest pose, at its own size, as a mesh that rides the named node. Throws io::Error if there
/// is none.
void attach(Model& model, std::string_view joint, const Model& prop);

/// Removes the images that no part shows, and renumbers the others.
void drop_unused_images(std::span<Part> parts, std::vector<io::Image>& images);

}  // namespace zoetrope::anim
