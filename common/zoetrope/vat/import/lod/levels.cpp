// Simplifies to an error that grows in stages, and keeps the mesh of each stage that has saved enough.
#include "zoetrope/vat/import/lod/levels.hpp"

#include <cmath>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/import/lod/collapser.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t fewest_triangles = 12;

// In units of the model's size: a pixel when it is 1,500 pixels across, and when it is 4.
constexpr float first_error = 1.0F / 1500;
constexpr float last_error = 0.25F;

/// Roughly what it takes to draw. The first LOD may save by its vertices or its texture, and keep its
/// triangles.
double cost_of(const Level& lod, const Bake& bake) {
  double cost = 0;
  for (const anim::Part& part : parts_to_draw(lod)) {
    const auto first = bake.indices.begin() + part.first_index;
    std::vector<std::uint32_t> vertices(first, first + part.index_count);
    anim::sort_unique(vertices);
    cost +=
        (part.material.image < 0 ? 1 : 1.5) * (part.index_count / 3.0 + static_cast<double>(vertices.size()));
  }
  return cost;
}

}  // namespace

struct LevelBuilder::Work {
  explicit Work(const Bake& bake) : surface(bake) { collapser.allow(error); }

  Surface surface;
  CoarseMesh mesh{surface};
  Collapser collapser{mesh};
  float error = first_error;
  std::size_t last_count = mesh.face_count;
};

LevelBuilder::LevelBuilder(Bake& bake)
    : bake_(bake), simplifies_(bake.levels.size() == 1 && bake.frames.empty()) {
  if (!bake.has_occluders() && bake.frames.empty()) occluders_.emplace(bake);
}

LevelBuilder::~LevelBuilder() = default;

bool LevelBuilder::step() {
  simplifies_ = simplifies_ && simplify();
  return simplifies_ || (occluders_ && occluders_->step());
}

bool LevelBuilder::simplify() {
  if (bake_.full_indices().size() / 3 < 2 * fewest_triangles) return false;
  if (!work_) work_ = std::make_unique<Work>(bake_);
  Work& work = *work_;
  if (work.error > last_error || work.last_count <= fewest_triangles) return false;
  if (work.collapser.step()) return true;

  prune(work.mesh, work.error);
  const bool fewer = 10 * work.mesh.face_count <= 7 * work.last_count;
  if (fewer || bake_.levels.size() == 1) {
    const std::pair sizes(bake_.vertices.size(), bake_.indices.size());
    Level lod = finish_lod(work.mesh, work.error, bake_);
    if (fewer || cost_of(lod, bake_) <= 0.7 * cost_of(bake_.levels[0], bake_)) {
      if (fewer) work.last_count = work.mesh.face_count;
      while (bake_.levels.size() > 1 && bake_.levels.back().error >= lod.error) bake_.levels.pop_back();
      bake_.levels.push_back(std::move(lod));
    } else {
      bake_.vertices.resize(sizes.first);
      bake_.indices.resize(sizes.second);
    }
  }
  // Fine LODs are for the few characters that are near, so their stages may be long.
  work.error *= work.error < 0.005F ? 2 : 1.3F;
  work.collapser.allow(work.error);
  return true;
}

float LevelBuilder::progress() const {
  return work_ ? std::min(std::log(work_->error / first_error) / std::log(last_error / first_error), 1.0F)
               : 0;
}

}  // namespace zoetrope::vat
