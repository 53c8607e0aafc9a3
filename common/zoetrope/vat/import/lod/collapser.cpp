#include "zoetrope/vat/import/lod/collapser.hpp"

#include <algorithm>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/vat/bake/paint.hpp"

namespace zoetrope::vat {
namespace {

/// A pole or a fan's hub may have any number of faces, and the work on it grows by their square.
constexpr std::size_t most_faces_in_fan = 100;

/// What is hidden in the key poses may show a little in others.
constexpr float hidden_leeway = 3;

/// -1 if it has none there.
int corner_at(const Face& face, std::uint32_t point) {
  return face.points.x == point ? 0 : face.points.y == point ? 1 : face.points.z == point ? 2 : -1;
}

}  // namespace

Collapser::Collapser(CoarseMesh& mesh)
    : mesh_(mesh),
      places_(mesh.surface.points),
      poses_(mesh.fans.size() > 100'000 ? 1 : std::min<std::size_t>(places_.poses, 3)),
      quadrics_(mesh.fans.size() * poses_),
      weights_(mesh.fans.size()) {
  std::vector<glm::vec4> colors;
  colors.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) colors.push_back(mesh.surface.color_of(face, glm::vec3(1.0F / 3)));
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    const Numbers& own = mesh.samples[face];
    const bool hidden = !own.empty() && std::none_of(own.begin(), own.end(), [&](std::uint32_t i) {
      return mesh.surface.samples[i].weight > 0;
    });
    const float shown = hidden ? 0.1F : 1;
    for (std::size_t pose = 0; pose < poses_; ++pose) {
      const Triangle triangle = places_.triangle(mesh.faces[face].points, pose);
      for (int corner = 0; corner < 3; ++corner) {
        add_plane(mesh.faces[face].points[corner], pose, triangle.normal(), triangle.area() * shown);
        weights_[mesh.faces[face].points[corner]] += triangle.area();
      }
    }
    add_edge_planes(face, colors, shown);
  }
}

void Collapser::add_plane(std::uint32_t point, std::size_t pose, glm::vec3 normal, float weight) {
  quadrics_[point * poses_ + pose].square += glm::outerProduct(normal, normal * weight);
}

/// Planes that stand upright on open edges and on changes of colour hold those in place.
void Collapser::add_edge_planes(std::uint32_t face, std::span<const glm::vec4> colors, float shown) {
  const glm::uvec3 points = mesh_.faces[face].points;
  for (int corner = 0; corner < 3; ++corner) {
    std::uint32_t a = points[corner];
    std::uint32_t b = points[(corner + 1) % 3];
    if (mesh_.fans[a].size() > mesh_.fans[b].size()) std::swap(a, b);
    float hold = 1;
    for (const std::uint32_t other :
         std::span(mesh_.fans[a]).first(std::min(mesh_.fans[a].size(), most_faces_in_fan))) {
      if (other != face && corner_at(mesh_.faces[other], b) >= 0)
        hold = std::min(2 * std::pow(contrast(colors[other], colors[face]), 2.0F), 1.0F);
    }
    for (std::size_t pose = 0; hold > 0.01F && pose < poses_; ++pose) {
      const Triangle triangle = places_.triangle(points, pose);
      const glm::vec3 normal =
          anim::unit_or_zero(glm::cross(places_.at(b, pose) - places_.at(a, pose), triangle.normal()));
      for (const std::uint32_t end : {a, b}) add_plane(end, pose, normal, 2 * hold * triangle.area() * shown);
    }
  }
}

void Collapser::allow(float error) {
  error_ = error;
  states_.assign(mesh_.fans.size(), State::waiting);
  queue_.clear();
}

/// The points that `from` may collapse onto, cheapest first. Those whose quadric error is already too large
/// are left out.
void Collapser::list_targets(std::uint32_t from) {
  constexpr float mean_share = 0.6F;  // Of the error, which bounds the greatest distance.
  targets_.clear();
  if (mesh_.fans[from].size() > most_faces_in_fan) return;
  for (const std::uint32_t face : mesh_.fans[from]) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t to = mesh_.faces[face].points[corner];
      const auto is_to = [&](const Option& option) { return option.point == to; };
      if (to == from || mesh_.fans[to].size() > most_faces_in_fan ||
          std::any_of(targets_.begin(), targets_.end(), is_to))
        continue;
      float cost = 0;
      for (std::size_t pose = 0; pose < poses_; ++pose)
        cost += quadrics_[from * poses_ + pose].at(places_.at(to, pose) - places_.at(from, pose));
      targets_.push_back({cost, to});
    }
  }
  std::erase_if(targets_, [&](const Option& option) {
    return !(option.cost <= weights_[from] * mean_share * mean_share * error_ * error_);
  });
  std::sort(targets_.begin(), targets_.end());
}

/// No face may turn over, or land on another, which would leave a closed part without volume.
bool Collapser::keeps_shape(std::uint32_t from, std::uint32_t to) const {
  for (const std::uint32_t number : mesh_.fans[from]) {
    const Face& face = mesh_.faces[number];
    if (corner_at(face, to) >= 0) continue;
    const int corner = corner_at(face, from);
    glm::uvec3 moved = face.points;
    moved[corner] = to;
    if (glm::dot(places_.triangle(moved, 0).normal(), places_.triangle(face.points, 0).normal()) < 0)
      return false;
    for (const std::uint32_t other : mesh_.fans[to]) {
      if (corner_at(mesh_.faces[other], moved[(corner + 1) % 3]) >= 0 &&
          corner_at(mesh_.faces[other], moved[(corner + 2) % 3]) >= 0)
        return false;
    }
  }
  return true;
}

/// Fills `moves_`.
bool Collapser::keeps_samples(std::uint32_t from, std::uint32_t to) {
  kept_.clear();
  for (const std::uint32_t face : mesh_.fans[from]) {
    if (corner_at(mesh_.faces[face], to) < 0) kept_.push_back(face);
  }
  const std::size_t changed = kept_.size();
  for (const std::uint32_t face : mesh_.fans[to]) {
    if (corner_at(mesh_.faces[face], from) < 0) kept_.push_back(face);
  }
  const auto move_corners = [&](std::uint32_t old_point, std::uint32_t new_point) {
    for (const std::uint32_t face : std::span(kept_).first(changed))
      mesh_.faces[face].points[corner_at(mesh_.faces[face], old_point)] = new_point;
  };
  const auto stays_near = [&](std::uint32_t sample) {
    const float allowed = mesh_.surface.samples[sample].weight > 0 ? error_ : hidden_leeway * error_;
    const NearestPoint nearest = mesh_.nearest_point(sample, kept_, places_, error_);
    moves_.emplace_back(sample, nearest.face);
    return mesh_.distance(sample, nearest, kept_, places_, allowed, allowed) <= allowed;
  };
  moves_.clear();
  move_corners(from, to);
  const bool keeps = !kept_.empty() &&
                     std::all_of(mesh_.fans[from].begin(), mesh_.fans[from].end(), [&](std::uint32_t face) {
                       return std::all_of(mesh_.samples[face].begin(), mesh_.samples[face].end(), stays_near);
                     });
  move_corners(to, from);
  return keeps;
}

void Collapser::collapse(std::uint32_t from, std::uint32_t to) {
  const Numbers fan = mesh_.fans[from];
  for (const std::uint32_t number : fan) {
    Face& face = mesh_.faces[number];
    for (int corner = 0; corner < 3; ++corner) states_[face.points[corner]] = State::waiting;
    mesh_.samples[number].clear();
    if (corner_at(face, to) >= 0) continue;

    // A corner takes the attributes that its own UV island has at the new point. If the island does not reach
    // that point, the corner keeps its attributes, so that no face spans two islands.
    const int corner = corner_at(face, from);
    const BakedVertex& own = mesh_.surface.bake.vertices[face.looks[corner]];
    float best = -2;
    for (const std::uint32_t other : fan) {
      const Face& edge = mesh_.faces[other];
      if (corner_at(edge, to) < 0 || corner_at(edge, from) < 0 || edge.part != face.part) continue;
      const BakedVertex& beside = mesh_.surface.bake.vertices[edge.looks[corner_at(edge, from)]];
      const float likeness = glm::dot(beside.normal, own.normal);
      if (beside.uv != own.uv || beside.color != own.color || likeness <= best ||
          (likeness < 0.8F && own.normal != beside.normal))
        continue;
      best = likeness;
      face.looks[corner] = edge.looks[corner_at(edge, to)];
    }
    face.points[corner] = to;
    std::erase(mesh_.fans[from], number);
    mesh_.fans[to].push_back(number);
  }
  while (!mesh_.fans[from].empty()) mesh_.remove(mesh_.fans[from].back());
  for (const auto& [sample, face] : moves_) mesh_.samples[face].push_back(sample);

  weights_[to] += weights_[from];
  for (std::size_t pose = 0; pose < poses_; ++pose) {
    const Quadric& old = quadrics_[from * poses_ + pose];
    const glm::vec3 offset = places_.at(to, pose) - places_.at(from, pose);
    Quadric& sum = quadrics_[to * poses_ + pose];
    sum = {sum.square + old.square, sum.linear + old.linear + old.square * offset,
           sum.constant + old.at(offset)};
  }
}

bool Collapser::step() {
  if (queue_.empty()) {
    for (std::uint32_t point = 0; point < states_.size(); ++point) {
      if (states_[point] != State::waiting) continue;
      list_targets(point);
      states_[point] = targets_.empty() ? State::stuck : State::queued;
      if (!targets_.empty()) queue_.push_back({targets_[0].cost, point});
    }
    std::sort(queue_.rbegin(), queue_.rend());
    return !queue_.empty();
  }
  constexpr std::size_t tries = 3;
  for (int left = 2000; left > 0 && !queue_.empty(); --left) {
    const std::uint32_t from = queue_.back().point;
    queue_.pop_back();
    if (states_[from] != State::queued) continue;
    states_[from] = State::stuck;
    list_targets(from);
    for (const Option& target : std::span(targets_).first(std::min(targets_.size(), tries))) {
      if (!keeps_shape(from, target.point) || !keeps_samples(from, target.point)) continue;
      collapse(from, target.point);
      break;
    }
  }
  return true;
}

}  // namespace zoetrope::vat
