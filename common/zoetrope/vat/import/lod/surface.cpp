#include "zoetrope/vat/import/lod/surface.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/bake/key_poses.hpp"
#include "zoetrope/vat/bake/motion.hpp"
#include "zoetrope/vat/bake/paint.hpp"

namespace zoetrope::vat {
namespace {

void join_points(Surface& surface) {
  const Bake& bake = surface.bake;
  surface.vertex_points = first_coincident(bake.vertices);
  std::map<std::pair<std::uint32_t, Wearers>, std::uint32_t> firsts;
  const std::vector<std::uint32_t> places = surface.vertex_points;
  for (const anim::Part& part : bake.levels[0].parts) {
    const Wearers wearers = surface.wearers.emplace_back(bake.wearers_of(part));
    if (bake.outfits.empty()) continue;
    for (const std::uint32_t v : std::span(bake.indices).subspan(part.first_index, part.index_count))
      surface.vertex_points[v] = firsts.try_emplace({places[v], wearers}, v).first->second;
  }
  surface.point_vertices = anim::renumber(surface.vertex_points);
}

void pose_points(Surface& surface) {
  const Bake& bake = surface.bake;
  const std::size_t count = surface.point_vertices.size();
  const std::vector<Moment> moments = choose_key_poses(bake, count > 100'000 ? 3 : 12).poses;
  surface.points = {moments.size(), std::vector<glm::vec3>(count * moments.size())};
  std::vector<anim::Box> boxes(moments.size());
  for (std::size_t pose = 0; pose < moments.size(); ++pose) {
    const BakedPose& posed = surface.poses.emplace_back(bake, moments[pose]);
    for (std::size_t point = 0; point < count; ++point)
      boxes[pose].add(surface.points.at(point, pose) =
                          posed.position(bake.vertices[surface.point_vertices[point]]));
  }
  // A clip may start from nothing, so the size is that of a middling pose.
  std::vector<float> sizes(boxes.size());
  std::transform(boxes.begin(), boxes.end(), sizes.begin(),
                 [](const anim::Box& box) { return box.diagonal(); });
  std::sort(sizes.begin(), sizes.end());
  surface.size = std::max(sizes[sizes.size() / 2], 1e-20F);
  for (std::size_t i = 0; i < surface.points.all.size(); ++i)
    surface.points.all[i] = (surface.points.all[i] - boxes[i % boxes.size()].centre()) / surface.size;
}

/// Evenly over the area, and at the corners, which is where a mesh reaches farthest.
void scatter_samples(Surface& surface) {
  constexpr std::size_t most_corners = 4000;
  const std::vector<Face>& faces = surface.faces;
  std::vector<float> areas;
  for (const Face& face : faces) {
    float area = 0;
    for (std::size_t pose = 0; pose < std::min<std::size_t>(surface.points.poses, 3); ++pose)
      area = std::max(area, surface.points.triangle(face.points, pose).area());
    areas.push_back(area);
  }
  const double share = std::accumulate(areas.begin(), areas.end(), 0.0) /
                       static_cast<double>(std::clamp<std::size_t>(faces.size(), 2500, 5000));
  const auto weight = static_cast<float>(share);

  io::Random random(1);
  std::vector<bool> taken(surface.point_vertices.size());
  double owed = share / 2;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (owed += areas[face]; share > 0 && owed >= share; owed -= share) {
      const glm::vec2 at{random.uniform(), random.uniform()};
      const glm::vec2 within = at.x + at.y > 1 ? 1.0F - at : at;
      surface.samples.push_back({face, {within, 1 - within.x - within.y}, weight});
    }
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t point = faces[face].points[corner];
      if (taken[point] || point % (taken.size() / most_corners + 1) != 0) continue;
      taken[point] = true;
      surface.samples.push_back({face, glm::mat3(1)[corner], weight / 20});
    }
  }
}

bool uses_palette(const Surface& surface) {
  constexpr float probes_in_size = 300;
  constexpr float most_contrast = 0.15F;
  const std::vector<anim::Part>& parts = surface.bake.levels[0].parts;
  bool textured = false;
  for (const Face& face : surface.faces) {
    const anim::Material& material = parts[face.part].material;
    if (!takes_paint(material)) continue;
    if (!material.maps.is_matte()) return false;
    if (material.image < 0) continue;
    textured = true;
    const glm::mat3x4 corners(surface.color_of(face, {1, 0, 0}), surface.color_of(face, {0, 1, 0}),
                              surface.color_of(face, {0, 0, 1}));
    const float probes = std::sqrt(surface.points.triangle(face.points, 0).area()) * probes_in_size;
    const int steps = 3 + static_cast<int>(std::min(probes_in_size, probes));
    for (int u = 0; u <= steps; ++u) {
      for (int v = 0; u + v <= steps; ++v) {
        const glm::vec3 at = glm::vec3(u, v, steps - u - v) / static_cast<float>(steps);
        if (!(contrast(corners * at, surface.color_of(face, at)) <= most_contrast)) return false;
      }
    }
  }
  return textured;
}

}  // namespace

Surface::Surface(const Bake& source) : bake(source) {
  join_points(*this);
  pose_points(*this);
  const std::vector<anim::Part>& parts = bake.levels[0].parts;
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    for (std::size_t i = parts[part].first_index; i < parts[part].first_index + parts[part].index_count;
         i += 3) {
      const glm::uvec3 looks(bake.indices[i], bake.indices[i + 1], bake.indices[i + 2]);
      const glm::uvec3 at(vertex_points[looks.x], vertex_points[looks.y], vertex_points[looks.z]);
      if (at.x != at.y && at.y != at.z && at.z != at.x) faces.push_back({at, looks, part});
    }
  }

  has_palette = uses_palette(*this);
  scatter_samples(*this);
  sample_places.poses = points.poses;
  for (Sample& sample : samples) {
    const Face& face = faces[sample.face];
    for (std::size_t pose = 0; pose < points.poses; ++pose)
      sample_places.all.push_back(points.triangle(face.points, pose).at(sample.barycentric));
    sample.color = color_of(face, sample.barycentric);
    sample.facing = sample.normal = points.triangle(face.points, 0).normal();
    if (parts[face.part].flat) continue;
    const auto normal = [&](int corner) { return poses[0].normal(bake.vertices[face.looks[corner]]); };
    sample.normal = anim::unit_or_zero(Triangle{normal(0), normal(1), normal(2)}.at(sample.barycentric));
  }
  weigh_by_visibility(*this);
}

glm::vec4 Surface::color_of(const Face& face, glm::vec3 barycentric) const {
  glm::vec2 uv(0);
  glm::vec3 color(0);
  for (int corner = 0; corner < 3; ++corner) {
    const BakedVertex& vertex = bake.vertices[face.looks[corner]];
    uv += vertex.uv * barycentric[corner];
    color += glm::vec3(vertex.color) * (barycentric[corner] / largest_code);
  }
  color *= color_at(bake.levels[0].parts[face.part].material, bake.images, uv);
  return {glm::clamp(color, 0.0F, 1.0F), bake.levels[0].parts[face.part].team ? 1 : 0};
}

}  // namespace zoetrope::vat
