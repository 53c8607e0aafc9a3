// Simplifies to an error that grows in stages, and keeps the mesh of each stage that has saved enough.
#include "zoetrope/vat/import/lod/levels.hpp"

#include <cmath>

#include "zoetrope/vat/import/lod/collapser.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t fewest_triangles = 12;

// In units of the model's size: a pixel when it is 1,500 pixels across, and when it is 4.
constexpr float first_error = 1.0F / 1500;
constexpr float last_error = 0.25F;

}  // namespace

struct LevelBuilder::Work {
  explicit Work(const Bake& bake) : surface(bake) { collapser.allow(error); }

  Surface surface;
  CoarseMesh mesh{surface};
  Collapser collapser{mesh};
  float error = first_error;
  std::size_t last_count = mesh.face_count;
};

LevelBuilder::LevelBuilder(Bake& bake) : bake_(bake) {}

LevelBuilder::~LevelBuilder() = default;

bool LevelBuilder::step() {
  if (bake_.full_indices().size() / 3 < 2 * fewest_triangles) return false;
  if (!work_) work_ = std::make_unique<Work>(bake_);
  Work& work = *work_;
  if (work.error > last_error || work.last_count <= fewest_triangles) return false;
  if (work.collapser.step()) return true;

  prune(work.mesh, work.error);
  if (10 * work.mesh.face_count <= 7 * work.last_count) {
    work.last_count = work.mesh.face_count;
    Level lod = finish_lod(work.mesh, work.error, bake_);
    while (bake_.levels.size() > 1 && bake_.levels.back().error >= lod.error) bake_.levels.pop_back();
    bake_.levels.push_back(std::move(lod));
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
