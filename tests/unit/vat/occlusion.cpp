#include <doctest/doctest.h>

#include "zoetrope/vat/draw/slab_bounds.hpp"
#include "zoetrope/vat/import/edit.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

constexpr vat::BakeOptions as_bones{.storage = vat::Storage::bones};

}  // namespace

TEST_CASE("a slab's box holds its vertices at every time of random clips") {
  io::Random random(2);
  anim::Model model = studded_worm();
  add_morph(model);
  model.clips.push_back({"spin", 0.1F, {turning(0, {0, 0, 1}, {0, 2, 4, 6}, 0.1F)}});
  for (int i = 0; i < 6; ++i) model.clips.push_back(random_clip(random));
  const vat::Bake bake = baked(model, as_bones);
  const vat::SlabbedMesh mesh =
      vat::cut_into_slabs(bake, vat::choose_key_poses(bake, 8), [](const anim::Part&) { return true; });
  REQUIRE(mesh.lods[0].slabs > 4);
  vat::SlabBounds bounds(bake, mesh);
  int outside = 0;
  for (int round = 0; round < 150; ++round) {
    const int clip = round % static_cast<int>(bake.clips.size());
    const float time_s = random.uniform(0, bake.clips[clip].duration_s);
    const std::size_t lod = round % 2;
    const vat::BakedPose pose(bake, {clip, time_s});
    const vat::SlabBounds::Span& span = bounds.span_at(clip, vat::bone_rows_at(bake.clips[clip], time_s));
    for (const auto& [part, ends] : mesh.lods[lod].parts) {
      for (std::size_t slab = 0; slab < mesh.lods[lod].slabs; ++slab) {
        const vat::SlabBounds::SmallBox small = bounds.boxes(span, lod)[slab];
        const anim::Box box = anim::Box{small.min, small.max}.grown(glm::vec3(0.01F));
        for (std::size_t i = ends[slab]; i < ends[slab + 1]; ++i) {
          const glm::vec3 place = pose.position(bake.vertices[mesh.indices[part.first_index + i]]);
          outside += int{!box.contains((place - span.whole.min) / span.whole.size() * 255.0F)};
        }
      }
    }
  }
  CHECK(outside == 0);
}

TEST_CASE("a cube's occluder is nearly the sphere within it") {
  anim::Model model = cube();
  model.clips = {{"spin", 1, {turning(0, {0, 1, 0}, {0, 1, 2}, 1)}}};
  const vat::Bake bake = baked(model, as_bones);
  REQUIRE(bake.levels[0].occluders.size() == 1);
  const vat::Occluder& occluder = bake.levels[0].occluders[0];
  const glm::mat3 rows = glm::transpose(occluder.axes);
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(glm::length(rows[axis]) + std::abs(occluder.centre[axis]) < 1);
    CHECK(glm::length(rows[axis]) > 0.85F);
  }
}

TEST_CASE("occluders are saved with a bake, and go when a mesh is hidden") {
  vat::Bake bake = baked(studded_worm(), as_bones);
  REQUIRE(bake.levels[1].occluders.size() > 0);
  vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, nullptr);
  io::Warnings warnings;
  const vat::Bake again = vat::read_bake(written(writer), warnings).value();
  REQUIRE(again.levels.size() == bake.levels.size());
  for (std::size_t lod = 0; lod < bake.levels.size(); ++lod)
    CHECK(again.levels[lod].occluders == bake.levels[lod].occluders);

  vat::hide(bake, std::array<std::string, 1>{"body"});
  CHECK(!bake.has_occluders());
}
