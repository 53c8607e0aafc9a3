#include "zoetrope/anim/edit.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {

io::Error no_such(std::string_view file, std::string_view kind, std::string_view wanted,
                  std::span<const std::string> names) {
  constexpr std::size_t most_listed = 100;
  const std::string list =
      fmt::format("\"{}\"{}", fmt::join(names.first(std::min(names.size(), most_listed)), "\", \""),
                  names.size() > most_listed ? " and more" : "");
  return {file, fmt::format("has no {} \"{}\"; it has {}", kind, wanted, names.empty() ? "none" : list)};
}

std::size_t find_name(std::span<const std::string> names, std::string_view name, std::string_view kind,
                      std::string_view file) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw no_such(file, kind, name, names);
  return found - names.begin();
}

std::vector<std::uint32_t> gather_indices(std::span<const std::uint32_t> indices, std::span<Part> parts) {
  std::vector<std::uint32_t> gathered;
  for (Part& part : parts) {
    const auto own = indices.subspan(part.first_index, part.index_count);
    part.first_index = static_cast<std::uint32_t>(gathered.size());
    gathered.insert(gathered.end(), own.begin(), own.end());
  }
  return gathered;
}

std::vector<Part> parts_without(std::span<const Part> parts, std::span<const std::string> meshes,
                                std::string_view file) {
  std::vector<Part> kept(parts.begin(), parts.end());
  const std::vector<std::string> names = distinct_names(parts, &Part::mesh);
  for (const std::string& mesh : meshes) {
    find_name(names, mesh, "mesh", file);
    std::erase_if(kept, [&](const Part& part) { return part.mesh == mesh; });
  }
  if (kept.empty()) throw io::Error(file, "would have nothing left to draw without those meshes");
  return kept;
}

void drop_unused_images(std::span<Part> parts, std::vector<io::Image>& images) {
  std::vector<int> numbers(images.size(), -1);
  std::vector<io::Image> used;
  for (Part& part : parts) {
    for (int* image : images_of(part.material)) {
      if (*image < 0) continue;
      if (numbers[*image] < 0) {
        numbers[*image] = static_cast<int>(used.size());
        used.push_back(std::move(images[*image]));
      }
      *image = numbers[*image];
    }
  }
  images = std::move(used);
}

void hide(Model& model, std::span<const std::string> meshes) {
  if (meshes.empty()) return;
  model.parts = parts_without(model.parts, meshes, model.name);
  drop_unused_images(model.parts, model.images);
  std::vector<std::uint32_t> indices = gather_indices(model.indices, model.parts);
  Model shown = subset(model, renumber(indices));
  model.indices = std::move(indices);
  model.vertices = std::move(shown.vertices);
  model.influences = std::move(shown.influences);
  model.morphs = std::move(shown.morphs);
  model.frame_tracks = std::move(shown.frame_tracks);
  model.points.clear();
}

glm::mat4 undo_scale(const glm::mat4& joint_at_rest) {
  glm::mat4 scaling(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (const float scale = glm::length(joint_at_rest[axis]); scale > 0) scaling[axis][axis] = 1 / scale;
  }
  // Under a mirrored joint the prop would be inside out.
  if (glm::determinant(glm::mat3(joint_at_rest)) < 0) scaling[0][0] *= -1;
  return scaling;
}

std::vector<Part> parts_after(const Model& prop, std::size_t indices, std::vector<io::Image>& images) {
  std::vector<int> numbers;
  for (const io::Image& image : prop.images) {
    const auto found = std::find(images.begin(), images.end(), image);
    numbers.push_back(static_cast<int>(found - images.begin()));
    if (found == images.end()) images.push_back(image);
  }
  std::vector<Part> parts = prop.parts;
  for (Part& part : parts) {
    part.first_index += static_cast<std::uint32_t>(indices);
    for (int* image : images_of(part.material)) *image = *image < 0 ? -1 : numbers[*image];
  }
  return parts;
}

void attach(Model& model, std::string_view joint, const Model& prop) {
  const std::size_t node = find_named(model.nodes, joint, "joint", model.name);
  io::limits::model_vertices.check(model.vertices.size() + prop.vertices.size(), model.name);
  io::limits::model_triangles.check((model.indices.size() + prop.indices.size()) / 3, model.name);

  model.points.clear();
  const auto number = static_cast<std::uint32_t>(model.joints.size());
  model.joints.push_back({static_cast<int>(node)});
  const glm::mat4 at_rest = Pose(model).palette()[number];
  model.joints[number].inverse_bind = undo_scale(at_rest);

  for (Part& part : parts_after(prop, model.indices.size(), model.images))
    model.parts.push_back(std::move(part));
  for (const std::uint32_t index : prop.indices)
    model.indices.push_back(static_cast<std::uint32_t>(model.vertices.size()) + index);
  const Pose rest(prop);
  for (std::size_t v = 0; v < prop.vertices.size(); ++v) {
    Vertex& vertex = model.vertices.emplace_back(prop.vertices[v]);
    vertex.position = rest.position(v);
    if (vertex.normal != glm::vec3(0)) vertex.normal = rest.normal(v);
    model.influences.items.push_back({number, 1});
    model.influences.end_vertex();
    model.morphs.end_vertex();
  }
}

}  // namespace zoetrope::anim
