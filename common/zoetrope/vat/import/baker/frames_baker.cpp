#include "zoetrope/vat/import/baker/frames_baker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/simulation/survey.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/import/triangle_order.hpp"

namespace zoetrope::vat {
namespace {

/// 65535 restarts a primitive.
constexpr std::size_t most_frame_vertices = 65'535;

/// Then it needs no normals, and its faces can share their vertices.
bool is_flat_shaded(const anim::PolygonMesh& mesh) {
  for (std::size_t polygon = 0; polygon < mesh.polygons(); ++polygon) {
    for (std::size_t i = mesh.polygon_starts[polygon] + 1; i < mesh.polygon_starts[polygon + 1]; ++i) {
      if (mesh.normal_of(mesh.corners[i]) != mesh.normal_of(mesh.corners[i - 1])) return false;
    }
  }
  return true;
}

/// Takes triangles off the front for as long as one mesh can hold their vertices. `seen` is all false, and is
/// left so.
std::span<std::uint32_t> take_mesh(std::span<std::uint32_t>& triangles, std::vector<bool>& seen) {
  std::size_t size = 0;
  for (std::size_t vertices = 0;
       size < triangles.size() && (size % 3 != 0 || vertices + 3 <= most_frame_vertices); ++size) {
    vertices += seen[triangles[size]] ? 0 : 1;
    seen[triangles[size]] = true;
  }
  const std::span<std::uint32_t> taken = triangles.first(size);
  for (const std::uint32_t vertex : taken) seen[vertex] = false;
  triangles = triangles.subspan(size);
  return taken;
}

}  // namespace

struct FramesBaker::Corner {
  FrameMesh::Vertex vertex;
  glm::u8vec4 color;
  glm::vec2 uv;
};

FramesBaker::FramesBaker(anim::Frames frames, float tolerance)
    : frames_(std::move(frames)),
      library_(*frames_.files, warnings_),
      bake_{.name = frames_.meshes[0], .levels = {{}}, .tolerance = tolerance, .is_simulation = true} {
  bake_.clips = {{.name = frames_.clip_name,
                  .duration_s = static_cast<float>(frames_.points.times_s.back()),
                  .loops = false,
                  .steps = static_cast<int>(frames_.count() - 1),
                  .stepping = Stepping::hold}};
}

std::vector<FramesBaker::Corner> FramesBaker::quantise(const anim::PolygonMesh& mesh, bool flat,
                                                       MeshFrame& frame) {
  anim::Box box;
  for (const anim::PolygonMesh::Corner& corner : mesh.corners) box.add(mesh.points[corner.point]);
  BakedClip& clip = bake_.clips[0];
  clip.bounds.add(box.min);
  clip.bounds.add(box.max);
  frame.origin = box.min;
  frame.unit = std::max({box.size().x, box.size().y, box.size().z, 1e-20F}) / largest_code;

  std::vector<Corner> corners;
  corners.reserve(mesh.corners.size());
  for (const anim::PolygonMesh::Corner& corner : mesh.corners) {
    const glm::vec3 point = mesh.points[corner.point];
    const glm::vec4 color = mesh.colors.empty() ? glm::vec4(1) : mesh.colors[corner.point];
    // In this order, max() turns what is not a number into 0.
    corners.push_back({{glm::min((point - frame.origin) / frame.unit + 0.5F, largest_code),
                        flat ? glm::u8vec2(127) : encode_normal(mesh.normal_of(corner))},
                       glm::min(glm::max(glm::vec4(0), color), 1.0F) * 255.0F + 0.5F,
                       mesh.uv_of(corner)});
    clip.max_error = std::max(clip.max_error, glm::distance(frame.position(corners.back().vertex), point));
  }
  return corners;
}

MeshFrame FramesBaker::bake_frame(anim::PolygonMesh mesh) {
  MeshFrame frame;
  if (mesh.polygons() == 0) return frame;
  const bool flat = mesh.has_normals() && is_flat_shaded(mesh);
  if (!mesh.has_normals()) mesh.compute_normals(glm::pi<float>());
  std::vector<Corner> corners = quantise(mesh, flat, frame);

  std::vector<anim::Part>& parts = bake_.levels[0].parts;
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_material;
  for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
    const std::vector<std::uint32_t> own = mesh.triangles(group);
    if (own.empty()) continue;
    const auto [known, added] = materials_.try_emplace(mesh.groups[group].material, parts.size());
    if (added) parts.push_back({.material = library_.of(mesh, group)});
    io::limits::simulation_materials.check(parts.size(), mesh.path);
    if (const anim::Material& material = parts[known->second].material;
        material.image < 0 && !material.maps.has_images()) {
      for (const std::uint32_t corner : own) corners[corner].uv = {};
    }
    by_material[known->second].insert(by_material[known->second].end(), own.begin(), own.end());
  }

  // A vertex goes by its first corner, and they keep the order of their points.
  const std::vector<std::uint32_t> firsts = anim::first_alike(io::bytes_of(corners), sizeof(Corner));
  std::vector<std::uint32_t> sources;
  for (std::uint32_t corner = 0; corner < firsts.size(); ++corner) {
    if (firsts[corner] == corner) sources.push_back(corner);
  }
  std::stable_sort(sources.begin(), sources.end(), [&](std::uint32_t a, std::uint32_t b) {
    return mesh.corners[a].point < mesh.corners[b].point;
  });
  std::vector<std::uint32_t> numbers(corners.size());
  for (std::uint32_t number = 0; number < sources.size(); ++number) numbers[sources[number]] = number;

  std::vector<bool> seen(sources.size());
  for (auto& [material, triangles] : by_material) {
    for (std::uint32_t& index : triangles) index = numbers[firsts[index]];
    order_for_cache(triangles);
    const bool has_uvs = parts[material].material.image >= 0 || parts[material].material.maps.has_images();
    for (std::span<std::uint32_t> rest = triangles; !rest.empty();) {
      const std::span<std::uint32_t> indices = take_mesh(rest, seen);
      FrameMesh& made = frame.meshes.emplace_back(FrameMesh{material, flat});
      const std::vector<std::uint32_t> used = anim::renumber(indices);
      made.vertices.reserve(used.size());
      for (const std::uint32_t vertex : used) {
        const Corner& corner = corners[sources[vertex]];
        made.vertices.push_back(corner.vertex);
        if (!mesh.colors.empty()) made.colors.push_back(corner.color);
        if (has_uvs) made.uvs.push_back(corner.uv);
      }
      made.indices.assign(indices.begin(), indices.end());
    }
  }
  return frame;
}

bool FramesBaker::step() {
  if (bake_.frames.size() == frames_.count()) return false;
  anim::PolygonMesh mesh = anim::read_polygon_mesh(*frames_.files, frames_.meshes[bake_.frames.size()]);
  if (!mesh.ignored.empty()) io::warn(warnings_, bake_.name, mesh.ignored);
  sizes_.emplace_back(mesh.points.size(), mesh.corners.size());
  bytes_ += bytes_in(bake_.frames.emplace_back(bake_frame(std::move(mesh))));
  io::limits::bake_bytes.check(bytes_, bake_.name);
  return true;
}

float FramesBaker::progress() const {
  return static_cast<float>(bake_.frames.size()) / static_cast<float>(frames_.count());
}

/// One frame that differs from all the others is more likely a stray or a cut-off file than a change of
/// topology.
void FramesBaker::warn_of_odd_frame() {
  if (sizes_.size() < 4) return;
  const auto usual = sizes_[0] == sizes_[1] ? sizes_[0] : sizes_[2];
  if (std::count(sizes_.begin(), sizes_.end(), usual) != std::ssize(sizes_) - 1) return;
  const auto odd =
      std::find_if(sizes_.begin(), sizes_.end(), [&](const auto& size) { return size != usual; });
  io::warn(
      warnings_, frames_.meshes[odd - sizes_.begin()],
      fmt::format(
          "has {} vertices and {} corners of faces, where every other frame has {} and {}; so each frame "
          "is stored as a mesh of its own",
          odd->first, odd->second, usual.first, usual.second));
}

Bake FramesBaker::take() {
  const BakedClip& clip = bake_.clips[0];
  if (materials_.empty()) throw io::Error(bake_.name, "has no faces, and nor has any other frame");
  for (anim::Part& part : bake_.levels[0].parts) {
    part.first_index = static_cast<std::uint32_t>(bake_.indices.size());
    part.index_count = 3;
    for (const glm::vec3 corner :
         {clip.bounds.min, {clip.bounds.max.x, clip.bounds.min.y, clip.bounds.max.z}, clip.bounds.max}) {
      bake_.indices.push_back(static_cast<std::uint32_t>(bake_.vertices.size()));
      bake_.vertices.push_back({corner, {0, 1, 0}, {}, pack_color(glm::vec4(1))});
    }
  }
  bake_.source_vertices = bake_.indices;
  bake_.images = library_.take_images();
  anim::drop_unused_images(bake_.levels[0].parts, bake_.images);
  if (!(bake_.tolerance > 0)) bake_.tolerance = clip.bounds.diagonal() / 1000;
  if (clip.max_error > bake_.tolerance)
    io::warn(warnings_, bake_.name,
             fmt::format("the tolerance of {:.3g} cannot be met: its error is {:.3g} at 16 bits",
                         bake_.tolerance, clip.max_error));
  warn_of_odd_frame();
  return std::move(bake_);
}

}  // namespace zoetrope::vat
