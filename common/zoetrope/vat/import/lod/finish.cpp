// From a simplified mesh to a LOD. Collapses leave a mesh inside the rounded surface that it came from, so a
// crowd of them would lose cover; its points are therefore fitted to the samples. Then it takes vertex
// colours for its stretched texture, and face normals for its own, where those look more like the samples.
#include <algorithm>
#include <map>
#include <utility>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/vat/bake/motion.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/import/lod/coarse_mesh.hpp"
#include "zoetrope/vat/import/triangle_order.hpp"

namespace zoetrope::vat {
namespace {

/// Of the surface's size. A finer LOD is shown large enough for texture and maps to matter.
constexpr float least_painted_error = 0.03F;

/// Moves values at the points toward what samples between them ask for: a damped step of least squares.
template <class Value>
class Corrections {
 public:
  explicit Corrections(std::size_t points) : sums_(points, Value(0)), weights_(points) {}

  void add(std::uint32_t point, Value wanted, float weight) {
    sums_[point] += wanted * weight;
    weights_[point] += weight;
  }
  Value of(std::uint32_t point) const {
    return weights_[point] > 0 ? sums_[point] / weights_[point] : Value(0);
  }

 private:
  std::vector<Value> sums_;
  std::vector<float> weights_;
};

/// Equal for corners that can share a vertex.
using Look = std::array<std::uint32_t, 10>;

/// Paint is compared in `paint_steps` steps of brightness. With 0, the part keeps its texture.
Look look_of(std::uint32_t point, std::uint32_t part, const BakedVertex& vertex, float paint_steps,
             bool flat) {
  const bool painted = paint_steps > 0;
  const glm::u16vec4 paint = glm::round(glm::sqrt(glm::vec4(vertex.paint) / largest_code) * paint_steps);
  return key_of(point, part, flat ? glm::vec3(0) : vertex.normal, flat ? 0 : vertex.normal_track,
                painted ? glm::vec2(0) : vertex.uv, painted ? paint : vertex.color);
}

class Finisher {
 public:
  Finisher(const CoarseMesh& mesh, float error)
      : mesh_(mesh), surface_(mesh.surface), error_(error), places_(surface_.points) {
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
      if (mesh.gone[face]) continue;
      faces_.push_back(face);
      for (const std::uint32_t sample : mesh.samples[face]) {
        if (surface_.samples[sample].weight > 0) nearest_points_.emplace_back(sample, NearestPoint{face});
      }
    }
    for (std::uint32_t point = 0; point < mesh.fans.size(); ++point) {
      if (!mesh.fans[point].empty()) points_.push_back(point);
    }
    if (2 * faces_.size() <= nearest_points_.size()) fit();
    settle();
    if (!shifts_.empty() && error >= least_painted_error) paint();
  }

  Level add_to(Bake& bake) {
    const glm::dvec2 gains = gains_of_paint_and_facets();
    const bool fitted_paint = gains.x > 0;
    Level lod{bake.levels[0].parts, 0, fitted_paint || surface_.has_palette};
    lod.error = (shifts_.empty() ? std::max(measured_error(), error_) : measured_error()) * surface_.size;
    std::map<Look, std::uint32_t> made;
    auto face = faces_.begin();
    for (std::uint32_t number = 0; number < lod.parts.size(); ++number) {
      anim::Part& part = lod.parts[number];
      const bool painted = lod.painted && takes_paint(part.material);
      const float paint_steps = painted ? std::clamp(0.2F / error_, 12.0F, 128.0F) : 0;
      part.flat = part.flat || gains.y > 0;
      part.first_index = static_cast<std::uint32_t>(bake.indices.size());
      for (; face != faces_.end() && mesh_.faces[*face].part == number; ++face) {
        for (int corner = 0; corner < 3; ++corner) {
          const std::uint32_t point = mesh_.faces[*face].points[corner];
          const std::uint32_t look = mesh_.faces[*face].looks[corner];
          const bool as_it_was = shifts_.empty() && !lod.painted && surface_.vertex_points[look] == point;
          BakedVertex vertex = vertex_at(point, look);
          if (lod.painted) {
            vertex.paint = pack_color(
                fitted_paint ? paints_[point] : surface_.color_of(mesh_.faces[*face], glm::mat3(1)[corner]));
          }
          const auto [entry, added] = made.try_emplace(look_of(point, number, vertex, paint_steps, part.flat),
                                                       as_it_was ? look : bake.vertices.size());
          if (added && !as_it_was) bake.vertices.push_back(vertex);
          bake.indices.push_back(entry->second);
        }
      }
      part.index_count = static_cast<std::uint32_t>(bake.indices.size()) - part.first_index;
      order_for_cache(std::span(bake.indices).subspan(part.first_index));
    }
    return lod;
  }

 private:
  /// The faces that share a point with this one.
  const Numbers& around(std::uint32_t face) {
    if (std::exchange(around_face_, face) == face) return around_;
    around_.assign(1, face);
    for (int corner = 0; corner < 3; ++corner) {
      const Numbers& fan = mesh_.fans[mesh_.faces[face].points[corner]];
      for (const std::uint32_t other : std::span(fan).first(std::min<std::size_t>(fan.size(), 20))) {
        if (std::find(around_.begin(), around_.end(), other) == around_.end()) around_.push_back(other);
      }
    }
    return around_;
  }

  /// Moves each sample to the nearest face round its own.
  void settle() {
    for (auto& [sample, nearest] : nearest_points_) {
      const NearestPoint found = mesh_.nearest_point(sample, around(nearest.face), places_, error_);
      if (!std::isinf(found.distance)) nearest = found;
    }
  }

  void fit() {
    constexpr int rounds = 5;
    constexpr float haste = 1.5F;
    const std::size_t poses = places_.poses;
    std::vector<std::size_t> firsts(mesh_.fans.size());
    std::vector<glm::mat3> jacobians;
    for (const std::uint32_t point : points_) {
      firsts[point] = jacobians.size();
      for (const BakedPose& pose : surface_.poses)
        jacobians.push_back(pose.jacobian(surface_.bake.vertices[surface_.point_vertices[point]]));
    }
    shifts_.resize(mesh_.fans.size());
    for (int round = 0; round < rounds; ++round) {
      if (round == 1) settle();
      Corrections<glm::vec3> corrections(shifts_.size());
      for (const auto& [sample, nearest] : nearest_points_) {
        const std::size_t pose = sample % poses;
        const glm::uvec3 points = mesh_.faces[nearest.face].points;
        const Triangle triangle = places_.triangle(points, pose);
        const glm::vec3 place = surface_.sample_places.at(sample, pose);
        const glm::vec3 barycentric = triangle.nearest(place);
        const glm::vec3 miss = place - triangle.at(barycentric);
        for (int corner = 0; corner < 3; ++corner)
          corrections.add(points[corner], miss * jacobians[firsts[points[corner]] + pose],
                          surface_.samples[sample].weight * barycentric[corner]);
      }
      for (const std::uint32_t point : points_) {
        glm::vec3& shift = shifts_[point] += corrections.of(point) * haste;
        shift *= std::min(0.8F * error_ / std::max(glm::length(shift), 1e-30F), 1.0F);
        for (std::size_t pose = 0; pose < poses; ++pose)
          places_.at(point, pose) = surface_.points.at(point, pose) + jacobians[firsts[point] + pose] * shift;
      }
    }
  }

  glm::vec4 paint_at(const NearestPoint& nearest) const {
    const glm::uvec3 points = mesh_.faces[nearest.face].points;
    return glm::mat3x4(paints_[points.x], paints_[points.y], paints_[points.z]) * nearest.barycentric;
  }

  void paint() {
    paints_.resize(mesh_.fans.size());
    for (const std::uint32_t point : points_)
      paints_[point] = surface_.color_of(mesh_.faces[mesh_.fans[point][0]], glm::vec3(1.0F / 3));
    // More rounds would overshoot, to colours at the corners that the surface has nowhere.
    for (int round = 0; round < 3; ++round) {
      Corrections<glm::vec4> corrections(paints_.size());
      for (const auto& [number, nearest] : nearest_points_) {
        const Sample& sample = surface_.samples[number];
        // A compromise between averaging linear colours, as mip levels do, and averaging their square roots,
        // as multisampling does.
        const glm::vec4 now = paint_at(nearest);
        const glm::vec4 root = glm::sqrt(glm::abs(now));
        const glm::vec4 miss = (sample.color - now) / 2.0F + root * (glm::sqrt(sample.color) - root);
        for (int corner = 0; corner < 3; ++corner)
          corrections.add(mesh_.faces[nearest.face].points[corner], miss,
                          sample.weight * nearest.barycentric[corner]);
      }
      for (const std::uint32_t point : points_)
        paints_[point] = glm::clamp(paints_[point] + corrections.of(point), 0.0F, 1.0F);
    }
  }

  /// How much vertex colours, and face normals, would each lower the samples' error. It is not squared for
  /// normals, or the few samples of a stud that is gone would outweigh facets over a whole smooth body.
  glm::dvec2 gains_of_paint_and_facets() const {
    const auto wrongness = [](glm::vec4 color, const Sample& sample) {
      return std::pow(contrast(color, sample.color), 2.0F);
    };
    // Face normals let a faceted model share its vertices, and so win where they are nearly as good.
    // The facets of a coarse LOD are too large for that.
    const bool faceted =
        error_ < 0.02F && 2 * surface_.vertex_points.size() > 3 * surface_.point_vertices.size();
    const auto with_leeway = [&](float miss) {
      return faceted ? 1.25F * miss + std::min(8 * error_, 0.06F) : miss;
    };
    glm::dvec2 gains(0);
    for (const auto& [number, nearest] : nearest_points_) {
      const Sample& sample = surface_.samples[number];
      const Face& face = mesh_.faces[nearest.face];
      if (!paints_.empty())
        gains.x += sample.weight * (wrongness(surface_.color_of(face, nearest.barycentric), sample) -
                                    wrongness(paint_at(nearest), sample));
      if (surface_.bake.levels[0].parts[face.part].flat) continue;
      const auto normal = [&](int corner) {
        return surface_.poses[0].normal(vertex_at(face.points[corner], face.looks[corner]));
      };
      const glm::vec3 lit =
          anim::unit_or_zero(Triangle{normal(0), normal(1), normal(2)}.at(nearest.barycentric));
      gains.y += sample.weight * (with_leeway(glm::distance(lit, sample.normal)) -
                                  glm::distance(places_.triangle(face.points, 0).normal(), sample.normal));
    }
    return gains;
  }

  /// The farthest that a sample gets from the mesh, or that a point was moved from the surface.
  float measured_error() {
    float worst = 0;
    for (const glm::vec3 shift : shifts_) worst = std::max(worst, glm::length(shift));
    for (const auto& [sample, nearest] : nearest_points_) {
      // The nearest face may be of another piece, so the few samples that seem far are measured to all.
      if (mesh_.distance(sample, nearest, around(nearest.face), places_, worst, worst) > worst)
        worst = mesh_.distance(sample, nearest, shifts_.empty() ? around(nearest.face) : faces_, places_,
                               worst, 1);
    }
    return worst;
  }

  BakedVertex vertex_at(std::uint32_t point, std::uint32_t look) const {
    BakedVertex vertex = surface_.bake.vertices[surface_.point_vertices[point]];
    const BakedVertex& source = surface_.bake.vertices[look];
    vertex.normal = source.normal;
    vertex.normal_track = source.normal_track;
    vertex.uv = source.uv;
    vertex.color = source.color;
    if (!shifts_.empty()) vertex.position += shifts_[point] * surface_.size;
    return vertex;
  }

  const CoarseMesh& mesh_;
  const Surface& surface_;
  float error_;
  Places places_;
  Numbers faces_;  ///< The faces that simplifying has left; `points_` likewise.
  Numbers points_;
  std::vector<std::pair<std::uint32_t, NearestPoint>> nearest_points_;  ///< Of the samples that show.
  std::vector<glm::vec3> shifts_;  ///< Empty where there are too few samples to fit.
  std::vector<glm::vec4> paints_;
  Numbers around_;
  std::uint32_t around_face_ = ~0U;
};

}  // namespace

Level finish_lod(const CoarseMesh& mesh, float error, Bake& bake) {
  return Finisher(mesh, error).add_to(bake);
}

}  // namespace zoetrope::vat
