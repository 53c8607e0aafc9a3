#include "zoetrope/anim/import/simulation/reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/simulation/materials.hpp"
#include "zoetrope/anim/reading.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

constexpr float crease_rad = 1.0F;

/// The files were read once already, so a difference means that they have been written since.
PolygonMesh read_again(const Frames& frames, std::size_t frame, Reading reading, std::size_t points,
                       std::size_t corners) {
  PolygonMesh mesh = read_polygon_mesh(*frames.files, frames.meshes[frame], reading);
  if (mesh.points.size() != points || (reading == Reading::whole && mesh.corners.size() != corners))
    throw io::Error(mesh.path, "has changed since it was opened");
  return mesh;
}

/// A mesh may have been saved in another pose than its cache starts in. Its normals turn as its faces do.
void move_to_first_frame(PolygonMesh& mesh, std::vector<glm::vec3> points) {
  PolygonMesh before = mesh;
  mesh.points = std::move(points);
  if (!mesh.has_normals()) return;
  PolygonMesh after = mesh;
  before.compute_normals(crease_rad);
  after.compute_normals(crease_rad);
  std::vector<glm::vec3> normals;
  for (PolygonMesh::Corner& corner : mesh.corners) {
    const glm::vec3 from = before.normal_of(before.corners[normals.size()]);
    const glm::vec3 to = after.normal_of(after.corners[normals.size()]);
    const bool has_turned = glm::distance(from, to) > 0.01F && glm::length(from) * glm::length(to) > 0;
    normals.push_back(has_turned ? glm::quat(from, to) * mesh.normal_of(corner) : mesh.normal_of(corner));
    corner.normal = static_cast<std::uint32_t>(normals.size() - 1);
  }
  mesh.normals = std::move(normals);
}

}  // namespace

SimulationReader::SimulationReader(Frames frames, float tolerance)
    : frames_(std::move(frames)), mesh_(read_polygon_mesh(*frames_.files, frames_.meshes[0])) {
  if (mesh_.polygons() == 0 && frames_.meshes.size() > 1) return;
  if (mesh_.polygons() == 0) throw io::Error(mesh_.path, "has no faces");
  if (!mesh_.ignored.empty()) io::warn(warnings_, mesh_.path, mesh_.ignored);
  if (frames_.cache.empty()) {
    frames_have_normals_ = mesh_.has_normals();
    frames_.points.read = [all = frames_, points = mesh_.points.size()](std::size_t frame) {
      return read_again(all, frame, Reading::points, points, 0).points;
    };
  } else {
    frames_.points = fitted_to(mesh_, std::move(frames_.points), frames_.cache, warnings_);
    move_to_first_frame(mesh_, frames_.points.read(0));
  }
  if (!mesh_.has_normals()) mesh_.compute_normals(crease_rad);
  Box box;
  for (const glm::vec3 point : mesh_.points) box.add(point);
  tolerance_ = std::min(box.diagonal() / 1000, tolerance > 0 ? tolerance : box.diagonal()) / 10;
  survey_.emplace(mesh_);
}

bool SimulationReader::survey(std::size_t frame) {
  std::vector<glm::vec3> points;
  if (frames_.cache.empty()) {
    PolygonMesh mesh = read_polygon_mesh(*frames_.files, frames_.meshes[frame]);
    if (!mesh_.is_posed_like(mesh) || (frames_have_normals_ && !mesh.has_normals())) return false;
    if (frames_have_normals_) survey_->add_normals(mesh);
    points = std::move(mesh.points);
  } else {
    points = frames_.points.read(frame);
  }
  survey_->add_points(points);
  ends_at_start_ = std::equal(points.begin(), points.end(), mesh_.points.begin(),
                              [&](glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) <= tolerance_; });
  return true;
}

bool SimulationReader::step() {
  if (!survey_) return false;
  if (next_frame_ < frames_.count() && !pieces_) {
    if (!survey(next_frame_++)) survey_.reset();
  } else if (!pieces_) {
    twins_ = survey_->first_twins();
    pieces_.emplace(mesh_.points, survey_->moving_shells(twins_), tolerance_);
    next_frame_ = 1;
  } else if (next_frame_ < frames_.count() && pieces_->has_pieces()) {
    pieces_->add_frame(frames_.points.read(next_frame_++));
  } else {
    return false;
  }
  return true;
}

float SimulationReader::progress() const {
  const float share = static_cast<float>(next_frame_) / static_cast<float>(frames_.count());
  return pieces_ ? 0.8F + 0.2F * share : 0.8F * share;
}

void SimulationReader::add_pieces(Model& model, std::vector<std::uint32_t>& joints) {
  const std::vector<Piece> pieces = std::move(*pieces_).take();
  io::limits::model_nodes.check(pieces.size() + 1, model.name);
  const std::vector<float> times_s(frames_.points.times_s.begin(), frames_.points.times_s.end());
  for (const Piece& piece : pieces) {
    const auto node = static_cast<int>(model.nodes.size());
    model.nodes.push_back({fmt::format("Piece {}", node), 0, {piece.centre}});
    model.joints.push_back({node, glm::translate(glm::mat4(1), -piece.centre)});
    model.error = std::max(model.error, piece.error);
    for (const std::uint32_t point : piece.points) joints[point] = node;

    const auto add_channel = [&](Channel::Path path, auto value_of) {
      Channel channel{path, node, value_of(Transform()).length(), Channel::Interpolation::linear, times_s};
      for (const Transform& pose : piece.poses) {
        for (int i = 0; i < channel.width; ++i) channel.values.push_back(value_of(pose)[i]);
      }
      if (!std::equal(channel.values.begin() + channel.width, channel.values.end(), channel.values.begin()))
        model.clips[0].channels.push_back(std::move(channel));
    };
    add_channel(Channel::Path::translation, [](const Transform& pose) { return pose.translation; });
    add_channel(Channel::Path::rotation, [](const Transform& pose) { return xyzw(pose.rotation); });
    add_channel(Channel::Path::scale, [](const Transform& pose) { return pose.scale; });
  }
}

/// Returns each vertex, with its point and a corner that has its normal.
std::vector<VertexOfPoint> SimulationReader::add_mesh(Model& model) {
  struct Key {
    std::uint32_t shading;
    glm::vec2 uv;
    std::uint32_t part = 0;
  };
  std::vector<Key> keys;
  for (const PolygonMesh::Corner& corner : mesh_.corners)
    keys.push_back({survey_->shading()[keys.size()], mesh_.uv_of(corner)});
  MaterialLibrary materials(*frames_.files, warnings_);
  for (std::size_t group = 0; group < mesh_.groups.size(); ++group) {
    const std::vector<std::uint32_t> corners = mesh_.triangles(group);
    if (corners.empty()) continue;
    for (const std::uint32_t corner : corners)
      keys[corner].part = static_cast<std::uint32_t>(model.parts.size());
    model.parts.push_back({static_cast<std::uint32_t>(model.indices.size()),
                           static_cast<std::uint32_t>(corners.size()), materials.of(mesh_, group), false,
                           mesh_.groups[group].object});
    model.indices.insert(model.indices.end(), corners.begin(), corners.end());
  }
  model.images = materials.take_images();

  // Each point is the vertex of its number, and those that are split from them follow.
  std::vector<VertexOfPoint> vertices;
  for (std::uint32_t point = 0; point < mesh_.points.size(); ++point) vertices.push_back({point, point});
  model.vertices.resize(vertices.size());
  std::vector<bool> taken(vertices.size());
  std::vector<std::uint32_t> vertex_of = first_alike(io::bytes_of(keys), sizeof(Key));
  for (std::uint32_t i = 0; i < vertex_of.size(); ++i) {
    const std::uint32_t point = mesh_.corners[i].point;
    if (vertex_of[i] < i) {
      vertex_of[i] = vertex_of[vertex_of[i]];
      continue;
    }
    vertex_of[i] = taken[point] ? static_cast<std::uint32_t>(vertices.size()) : point;
    taken[point] = true;
    vertices.resize(std::max<std::size_t>(vertices.size(), vertex_of[i] + 1));
    model.vertices.resize(vertices.size());
    vertices[vertex_of[i]] = {vertex_of[i], point, keys[i].shading};
    model.vertices[vertex_of[i]] = {.normal = mesh_.normal_of(mesh_.corners[i]), .uv = keys[i].uv};
  }
  io::limits::model_vertices.check(vertices.size(), model.name);
  for (std::uint32_t& index : model.indices) index = vertex_of[index];
  for (const VertexOfPoint& one : vertices) {
    model.points.push_back(one.point);
    model.vertices[one.vertex].position = mesh_.points[one.point];
    if (!mesh_.colors.empty())
      model.vertices[one.vertex].color =
          glm::convertSRGBToLinear(glm::clamp(mesh_.colors[one.point], 0.0F, 1.0F));
  }
  return vertices;
}

void SimulationReader::add_vertex_frames(Model& model, std::vector<VertexOfPoint> vertices) {
  std::vector<bool> is_soft(model.vertices.size());
  for (VertexOfPoint& one : vertices) {
    is_soft[one.vertex] = true;
    one.point = twins_[one.point];
    if (!frames_have_normals_) one.shading = 0;
  }
  std::vector<std::uint32_t> triangles;
  std::copy_if(model.indices.begin(), model.indices.end(), std::back_inserter(triangles),
               [&](std::uint32_t vertex) { return is_soft[vertex]; });
  const ReadFrame normals = [all = frames_, points = mesh_.points.size(),
                             corners = mesh_.corners.size()](std::size_t frame) {
    const PolygonMesh mesh = read_again(all, frame, Reading::whole, points, corners);
    std::vector<glm::vec3> result(corners);
    for (std::size_t i = 0; i < corners; ++i) result[i] = mesh.normal_of(mesh.corners[i]);
    return result;
  };
  const int weight = add_point_cache(model, vertices, triangles, frames_.points,
                                     frames_have_normals_ ? normals : ReadFrame());
  play_frames(model.clips[0], weight, frames_.points.times_s, 0);
}

std::optional<Model> SimulationReader::take() {
  if (!survey_) {
    warnings_.clear();
    return std::nullopt;
  }
  Model model{
      .name = mesh_.path,
      .nodes = {{}},
      .joints = {{}},
      .clips = {{frames_.clip_name, static_cast<float>(frames_.points.times_s.back()), {}, ends_at_start_}},
      .is_simulation = true};
  std::vector<std::uint32_t> joints(mesh_.points.size());
  add_pieces(model, joints);

  // The pinned points of a cloth stay where they are, but their normals turn.
  std::vector<bool> is_soft(joints.size());
  for (const std::vector<std::uint32_t>& shell : survey_->moving_shells(twins_)) {
    for (const std::uint32_t point : shell) is_soft[point] = joints[point] == 0;
  }
  std::vector<VertexOfPoint> soft;
  for (const VertexOfPoint& one : add_mesh(model)) {
    model.influences.items.push_back({joints[one.point], 1});
    model.influences.end_vertex();
    model.morphs.end_vertex();
    if (is_soft[one.point]) soft.push_back(one);
  }
  if (!soft.empty()) add_vertex_frames(model, std::move(soft));
  return finished(std::move(model));
}

}  // namespace zoetrope::anim
