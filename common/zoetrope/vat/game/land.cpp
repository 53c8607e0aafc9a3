#include "zoetrope/vat/game/land.hpp"

#include <stdexcept>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/landscape.hpp"

namespace zoetrope::vat {

std::vector<anim::Vertex> first_pose_of(const anim::Model& model) {
  anim::Pose pose(model);
  pose.set(model.clips[0], 0);
  std::vector<anim::Vertex> vertices = model.vertices;
  for (std::size_t v = 0; v < vertices.size(); ++v) {
    vertices[v].position = pose.position(v);
    vertices[v].normal = pose.normal(v);
  }
  return vertices;
}

float longer_side_of(std::span<const anim::Vertex> vertices) {
  anim::Box box;
  for (const anim::Vertex& vertex : vertices) box.add(vertex.position);
  return std::max(box.size().x, box.size().z);
}

Land::Land(std::shared_ptr<const anim::Model> mesh, float size_m) : model(std::move(mesh)) {
  const std::vector<anim::Vertex> vertices = first_pose_of(*model);
  if (size_m > 0) unit_m = size_m / longer_side_of(vertices);
  std::vector<glm::vec3> positions_m;
  positions_m.reserve(vertices.size());
  for (const anim::Vertex& vertex : vertices) positions_m.push_back(vertex.position * unit_m);

  std::vector<const anim::Material*> materials(model->indices.size() / 3, &model->parts.at(0).material);
  for (const anim::Part& part : model->parts)
    std::fill_n(materials.begin() + part.first_index / 3, part.index_count / 3, &part.material);
  const auto color_of = [&](std::size_t triangle, glm::vec3 weights) {
    glm::vec2 uv(0);
    glm::vec3 color(0);
    for (int corner = 0; corner < 3; ++corner) {
      const anim::Vertex& vertex = vertices[model->indices[3 * triangle + corner]];
      uv += vertex.uv * weights[corner];
      color += glm::vec3(vertex.color) * weights[corner];
    }
    return color * color_at(*materials[triangle], model->images, uv);
  };
  try {
    ground = scene::ground_from_mesh(positions_m, model->indices, color_of);
  } catch (const std::invalid_argument& refusal) {
    throw io::Error(model->name, refusal.what());
  }
  ground.slope_limit_deg = 42;
}

}  // namespace zoetrope::vat
