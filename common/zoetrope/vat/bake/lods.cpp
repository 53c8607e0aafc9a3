// meshoptimizer will not collapse across a seam in normals or texture, and a flat-shaded mesh is all seams.
// So the surface is simplified by position alone, and each new corner then takes its look from the old
// surface near it.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include <meshoptimizer.h>

#include "zoetrope/vat/bake/triangle.hpp"
#include "zoetrope/vat/bake/triangle_order.hpp"
#include "zoetrope/vat/levels.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t most_lods = 10;
constexpr std::size_t fewest_triangles = 24;

/// Of a part's surface. Simplifying shrinks thin parts, and though each moves by less than a pixel, a whole
/// crowd of them loses cover and changes colour.
constexpr float least_area = 0.9F;

using Corners = std::array<std::uint32_t, 3>;

/// Numbers vertices so that those with equal keys get the first one's index.
template <class KeyOf>
std::vector<std::uint32_t> first_alike(const std::vector<BakedVertex>& vertices, KeyOf key_of) {
  std::map<decltype(key_of(vertices[0])), std::uint32_t> firsts;
  std::vector<std::uint32_t> numbers(vertices.size());
  for (std::uint32_t v = 0; v < vertices.size(); ++v)
    numbers[v] = firsts.try_emplace(key_of(vertices[v]), v).first->second;
  return numbers;
}

auto place_of(const BakedVertex& v) {
  return std::tuple(v.position_track, v.position.x, v.position.y, v.position.z);
}

}  // namespace

/// The full mesh, and what is worked out from it once.
class LevelBuilder::Source {
 public:
  explicit Source(Bake& bake)
      : bake_(bake), points_(first_alike(bake.vertices, place_of)), touching_(points_.size()) {
    const std::span<const std::uint32_t> indices = bake.full_indices();
    for (std::uint32_t i = 0; i < indices.size(); ++i) touching_[points_[indices[i]]].push_back(i / 3);

    // A chart is a piece of surface over which the texture runs without a seam.
    charts_ = first_alike(bake.vertices,
                          [](const BakedVertex& v) { return std::tuple(place_of(v), v.uv.x, v.uv.y); });
    for (std::size_t i = 0; i < indices.size(); ++i)
      charts_[chart_of(indices[i])] = chart_of(indices[i - i % 3]);
  }

  /// Appends the part's triangles, simplified to about `share` of them, and returns the new part. If
  /// that would cost it too much of its area, the triangles of `finer` are appended instead.
  anim::Part simplify(const anim::Part& part, const anim::Part& finer, float share, float& error) {
    // Only the part's own points are passed on: the library takes any two in one place for a seam.
    std::vector<std::uint32_t> indices(part.index_count);
    for (std::size_t i = 0; i < indices.size(); ++i)
      indices[i] = points_[bake_.indices[part.first_index + i]];
    std::vector<std::uint32_t> own = indices;
    std::sort(own.begin(), own.end());
    own.erase(std::unique(own.begin(), own.end()), own.end());
    for (std::uint32_t& index : indices)
      index = std::lower_bound(own.begin(), own.end(), index) - own.begin();
    std::vector<glm::vec3> positions(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) positions[i] = bake_.vertices[own[i]].position;

    const auto wanted =
        std::max<std::size_t>(static_cast<std::size_t>(static_cast<float>(indices.size()) * share), 12);
    float relative_error = 0;
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &positions[0].x,
                                    own.size(), sizeof(glm::vec3), std::min(wanted, indices.size()), 0.2F, 0,
                                    &relative_error));
    for (std::uint32_t& index : indices) index = own[index];

    if (area_of(indices) < least_area * area_of(indices_of(part))) {
      indices.assign(indices_of(finer).begin(), indices_of(finer).end());
    } else {
      error = std::max(
          error, relative_error * meshopt_simplifyScale(&positions[0].x, own.size(), sizeof(glm::vec3)));
      for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Corners dressed = dress({indices[i], indices[i + 1], indices[i + 2]}, part);
        std::copy(dressed.begin(), dressed.end(), &indices[i]);
      }
      order_for_cache(indices, bake_.vertices.size());
    }
    anim::Part simple = part;
    simple.first_index = static_cast<std::uint32_t>(bake_.indices.size());
    simple.index_count = static_cast<std::uint32_t>(indices.size());
    bake_.indices.insert(bake_.indices.end(), indices.begin(), indices.end());
    return simple;
  }

  /// How far the full mesh's vertices get from the triangles from `first_index` on, over a spread of poses.
  /// Each is measured to the few triangles nearest at rest, which can only overstate the distance.
  float distance_over_animation(std::size_t first_index) const {
    constexpr std::size_t most_probes = 400;
    constexpr std::size_t neighbours = 8;
    const int poses = static_cast<int>(std::max<std::size_t>(48 / bake_.clips.size(), 2));
    const std::span<const std::uint32_t> full = bake_.full_indices();
    std::vector<std::pair<float, std::size_t>> nearest((bake_.indices.size() - first_index) / 3);
    const auto kept = static_cast<std::ptrdiff_t>(std::min(neighbours, nearest.size()));

    std::vector<glm::vec3> middles(nearest.size());
    for (std::size_t t = 0; t < middles.size(); ++t) middles[t] = triangle_at(first_index + 3 * t).centre();

    float worst = 0;
    for (std::size_t i = 0; i < full.size(); i += full.size() / most_probes + 1) {
      const BakedVertex& probe = bake_.vertices[full[i]];
      // Only the triangles whose middles are near get the exact, slower measure.
      for (std::size_t t = 0; t < nearest.size(); ++t)
        nearest[t] = {glm::distance(middles[t], probe.position), first_index + 3 * t};
      const auto shortlist =
          nearest.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(nearest.size(), 300));
      std::nth_element(nearest.begin(), shortlist - 1, nearest.end());
      for (auto close = nearest.begin(); close != shortlist; ++close)
        close->first = triangle_at(close->second).distance_to(probe.position);
      std::partial_sort(nearest.begin(), nearest.begin() + kept, shortlist);
      for (const BakedClip& clip : bake_.clips) {
        for (int pose = 0; pose < poses; ++pose) {
          const RowBlend rows =
              rows_at(clip, clip.duration_s * (static_cast<float>(pose) + 0.5F) / static_cast<float>(poses));
          const auto posed = [&](std::size_t index) {
            return bake_.position(clip, rows, bake_.vertices[bake_.indices[index]]);
          };
          float distance = std::numeric_limits<float>::max();
          for (auto close = nearest.begin(); close != nearest.begin() + kept && distance > worst; ++close) {
            const std::size_t at = close->second;
            distance =
                std::min(distance, Triangle{posed(at), posed(at + 1), posed(at + 2)}.distance_to(posed(i)));
          }
          worst = std::max(worst, distance);
        }
      }
    }
    return worst;
  }

 private:
  std::uint32_t chart_of(std::uint32_t vertex) {
    while (charts_[vertex] != vertex) vertex = charts_[vertex] = charts_[charts_[vertex]];
    return vertex;
  }

  Triangle triangle_of(const std::uint32_t* corners) const {
    return {bake_.vertices[corners[0]].position, bake_.vertices[corners[1]].position,
            bake_.vertices[corners[2]].position};
  }
  Triangle triangle_at(std::size_t index) const { return triangle_of(&bake_.indices[index]); }

  std::span<const std::uint32_t> indices_of(const anim::Part& part) const {
    return std::span(bake_.indices).subspan(part.first_index, part.index_count);
  }

  float area_of(std::span<const std::uint32_t> indices) const {
    float area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) area += triangle_of(&indices[i]).area();
    return area;
  }

  /// The old triangle, among those at the corners, that lies nearest to the middle of the new one and faces
  /// like it.
  const std::uint32_t* likeness_of(const Corners& points, const anim::Part& part) const {
    const Triangle shape = triangle_of(points.data());
    const std::uint32_t* best = nullptr;
    float best_score = std::numeric_limits<float>::infinity();
    for (const std::uint32_t point : points) {
      for (const std::uint32_t triangle : touching_[point]) {
        if (3 * triangle - part.first_index >= part.index_count) continue;
        const Triangle old = triangle_at(3 * std::size_t{triangle});
        const float score =
            glm::distance(old.centre(), shape.centre()) * (2 - glm::dot(old.normal(), shape.normal()));
        if (best == nullptr || score < best_score) {
          best = &bake_.indices[3 * std::size_t{triangle}];
          best_score = score;
        }
      }
    }
    return best;
  }

  /// Vertices at these points for a new triangle: with the normal that suits it best, and texture and colour
  /// from one chart, so that it does not smear across the texture.
  Corners dress(const Corners& points, const anim::Part& part) {
    const std::uint32_t* likeness = likeness_of(points, part);
    const glm::vec3 facing = triangle_of(points.data()).normal();
    Corners dressed{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto nearer = [&](std::uint32_t a, std::uint32_t b) {
        const glm::vec3 here = bake_.vertices[points[corner]].position;
        return glm::distance(bake_.vertices[a].position, here) <
               glm::distance(bake_.vertices[b].position, here);
      };
      std::uint32_t look = *std::min_element(likeness, likeness + 3, nearer);
      std::uint32_t shape = points[corner];
      for (const std::uint32_t triangle : touching_[points[corner]]) {
        for (const std::uint32_t v : std::span(bake_.indices).subspan(3 * std::size_t{triangle}, 3)) {
          if (points_[v] != points[corner]) continue;
          if (glm::dot(bake_.vertices[v].normal - bake_.vertices[shape].normal, facing) > 0) shape = v;
          if (part.material.image >= 0 && points_[look] != points[corner] && chart_of(v) == chart_of(look))
            look = v;
        }
      }
      dressed[corner] = combined(shape, look);
    }
    return dressed;
  }

  std::uint32_t combined(std::uint32_t shape, std::uint32_t look) {
    BakedVertex vertex = bake_.vertices[shape];
    if (vertex.uv == bake_.vertices[look].uv && vertex.color == bake_.vertices[look].color) return shape;
    vertex.uv = bake_.vertices[look].uv;
    vertex.color = bake_.vertices[look].color;
    const auto [entry, added] = combinations_.try_emplace({shape, look}, bake_.vertices.size());
    if (added) bake_.vertices.push_back(vertex);
    return entry->second;
  }

  Bake& bake_;
  std::vector<std::uint32_t> points_;  ///< For each vertex, the first that is always in its place.
  std::vector<std::vector<std::uint32_t>> touching_;  ///< For each point, its triangles.
  std::vector<std::uint32_t> charts_;                 ///< A union-find forest over the vertices.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> combinations_;
};

LevelBuilder::LevelBuilder(Bake& bake) : bake_(bake) {}

LevelBuilder::~LevelBuilder() = default;

bool LevelBuilder::step() {
  const std::size_t first_index = bake_.indices.size();
  const std::size_t before = first_index - bake_.levels.back().parts[0].first_index;
  if (before / 3 < 2 * fewest_triangles || bake_.levels.size() == most_lods) return false;
  if (!source_) source_ = std::make_unique<Source>(bake_);

  // A dense mesh takes longer strides, to reach a few dozen triangles within the LODs there are.
  const float needed = static_cast<float>(fewest_triangles) * 3 / static_cast<float>(before);
  share_ *= std::min(0.7F, std::pow(needed, 1 / static_cast<float>(most_lods - bake_.levels.size())));
  Level lod{.error = bake_.levels.back().error};
  for (std::size_t part = 0; part < bake_.levels[0].parts.size(); ++part) {
    lod.parts.push_back(
        source_->simplify(bake_.levels[0].parts[part], bake_.levels.back().parts[part], share_, lod.error));
  }

  const std::size_t after = bake_.indices.size() - first_index;
  if (after == 0 || after > before * 9 / 10) {
    bake_.indices.resize(first_index);
    return false;
  }
  lod.error = std::max(lod.error, source_->distance_over_animation(first_index));
  bake_.levels.push_back(std::move(lod));
  return true;
}

float LevelBuilder::progress() const { return 1 - share_; }

}  // namespace zoetrope::vat
