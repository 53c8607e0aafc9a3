#include "zoetrope/vat/draw/slabs.hpp"

#include <numeric>
#include <utility>

#include "zoetrope/vat/bake/closed_pieces.hpp"
#include "zoetrope/vat/bake/paint.hpp"

namespace zoetrope::vat {
namespace {

/// Fewer would cost more in draw calls, and in vertices that are shaded twice, than they could save.
constexpr std::size_t least_slab_triangles = 48;

/// Each vertex's mean height in the poses that the clips spend most time near.
std::vector<float> usual_heights(const Bake& bake, const KeyPoses& keys) {
  constexpr std::size_t pose_count = 4;
  std::vector<int> uses(keys.poses.size());
  for (const KeyPoses::Slice& slice : keys.nearest) ++uses[slice.pose];
  std::vector<float> heights(bake.vertices.size());
  for (std::size_t i = 0; i < std::min(pose_count, uses.size()); ++i) {
    const auto most = std::max_element(uses.begin(), uses.end());
    const BakedPose pose(bake, keys.poses[most - uses.begin()]);
    for (std::size_t v = 0; v < heights.size(); ++v)
      heights[v] += pose.position(bake.vertices[v]).y * static_cast<float>(*most);
    *most = 0;
  }
  return heights;
}

/// Sorts each part's triangles by slab, and keeps their cache order within one.
void cut(SlabbedLod& lod, std::span<std::uint32_t> indices, std::span<const float> heights) {
  const auto depth_of = [&](std::size_t i) {
    const float top = std::max({heights[indices[i]], heights[indices[i + 1]], heights[indices[i + 2]]});
    return std::isnan(top) ? 0 : -top;
  };
  std::vector<float> depths;
  for (const SlabbedPart& one : lod.parts) {
    for (std::size_t i = 0; i < one.part.index_count; i += 3)
      depths.push_back(depth_of(one.part.first_index + i));
  }
  std::sort(depths.begin(), depths.end());
  lod.slabs =
      std::clamp<std::size_t>(depths.size() / (least_slab_triangles * lod.parts.size()), 1, most_slabs);
  std::vector<float> cuts;
  for (std::size_t slab = 1; slab < lod.slabs; ++slab)
    cuts.push_back(depths[depths.size() * slab / lod.slabs]);

  for (auto& [part, ends] : lod.parts) {
    std::array<std::vector<std::uint32_t>, most_slabs> slabs;
    for (std::size_t i = part.first_index; i < part.first_index + part.index_count; i += 3) {
      auto& slab = slabs[std::upper_bound(cuts.begin(), cuts.end(), depth_of(i)) - cuts.begin()];
      slab.insert(slab.end(), &indices[i], &indices[i] + 3);
    }
    for (std::size_t slab = 0; slab < most_slabs; ++slab) {
      std::copy(slabs[slab].begin(), slabs[slab].end(), indices.begin() + part.first_index + ends[slab]);
      ends[slab + 1] = ends[slab] + static_cast<std::uint32_t>(slabs[slab].size());
    }
  }
}

}  // namespace

SlabbedMesh cut_into_slabs(const Bake& bake, const KeyPoses& keys,
                           const std::function<bool(const anim::Part&)>& wanted) {
  SlabbedMesh mesh;
  const std::vector<float> heights = bake.has_occluders() ? usual_heights(bake, keys) : std::vector<float>();
  ClosedPieces closed(bake, keys.poses);
  for (Level source : bake.levels) {
    std::erase_if(source.parts, std::not_fn(wanted));
    for (anim::Part& part : source.parts) {
      const auto first = bake.indices.begin() + std::exchange(part.first_index, mesh.indices.size());
      mesh.indices.insert(mesh.indices.end(), first, first + part.index_count);
    }
    SlabbedLod& lod = mesh.lods.emplace_back();
    const auto add = [&](const anim::Part& part) {
      if (part.index_count > 0) lod.parts.push_back({part, {0, part.index_count}});
    };
    for (anim::Part part : parts_to_draw(source)) {
      anim::Part one_sided = part;
      one_sided.material.double_sided = false;
      one_sided.index_count =
          part.material.double_sided && part.material.is_opaque()
              ? closed.move_to_front(std::span(mesh.indices).subspan(part.first_index, part.index_count))
              : 0;
      part.first_index += one_sided.index_count;
      part.index_count -= one_sided.index_count;
      add(one_sided);
      add(part);
    }
    if (!heights.empty() && !lod.parts.empty()) cut(lod, mesh.indices, heights);
  }
  return mesh;
}

}  // namespace zoetrope::vat
