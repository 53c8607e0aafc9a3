#include "zoetrope/vat/import/edit.hpp"

#include <algorithm>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/import/triangle_order.hpp"

namespace zoetrope::vat {
namespace {

void drop_lods(Bake& bake) {
  bake.levels.resize(1);
  bake.levels[0].occluders.clear();
  bake.indices.resize(bake.full_indices().size());
  std::uint32_t last = *std::max_element(bake.indices.begin(), bake.indices.end());
  for (const std::uint32_t vertex : bake.source_vertices) last = std::max(last, vertex);
  bake.vertices.resize(last + 1);
}

void measure_clips(Bake& bake) {
  const std::vector<BakedVertex> outline = outline_vertices(bake);
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip)
    bake.clips[clip].bounds = measure_bounds(bake, static_cast<int>(clip), outline);
}

}  // namespace

void hide(Bake& bake, std::span<const std::string> meshes) {
  if (meshes.empty()) return;
  std::vector<anim::Part> parts = anim::parts_without(bake.levels[0].parts, meshes, bake.name);
  drop_lods(bake);
  bake.indices = anim::gather_indices(bake.indices, parts);
  anim::drop_unused_images(parts, bake.images);
  bake.levels[0].parts = std::move(parts);
  measure_clips(bake);
}

void attach(Bake& bake, std::string_view joint, const anim::Model& prop, const glm::mat4& offset) {
  const BakedJoint& found =
      bake.skeleton.joints[anim::find_named(bake.skeleton.joints, joint, "joint", bake.name)];
  io::limits::model_vertices.check(bake.source_vertices.size() + prop.vertices.size(), bake.name);
  drop_lods(bake);
  const auto first_vertex = static_cast<std::uint32_t>(bake.vertices.size());
  const std::vector<anim::Part> parts = anim::parts_after(prop, bake.indices.size(), bake.images);
  for (const std::uint32_t index : prop.indices) bake.indices.push_back(first_vertex + index);
  for (const anim::Part& part : parts) {
    order_for_cache(std::span(bake.indices).subspan(part.first_index, part.index_count));
    bake.levels[0].parts.push_back(part);
  }

  const glm::mat4 placing = found.frame * anim::undo_scale(found.frame) * offset;
  const anim::Pose rest(prop);
  for (std::size_t v = 0; v < prop.vertices.size(); ++v) {
    bake.source_vertices.push_back(static_cast<std::uint32_t>(bake.vertices.size()));
    bake.vertices.push_back({.position = placing * glm::vec4(rest.position(v), 1),
                             .normal = anim::unit_or_zero(anim::normal_matrix(placing) * rest.normal(v)),
                             .uv = prop.vertices[v].uv,
                             .color = pack_color(prop.vertices[v].color),
                             .bones = {{{static_cast<std::uint16_t>(found.bone), 65535}}}});
  }
  find_skinning_bones(bake);
  measure_clips(bake);
}

void set_team_parts(Bake& bake, std::span<const std::string> names) {
  std::vector<anim::Part>& parts = bake.levels[0].parts;
  for (const std::string& name : names) {
    const auto has_name = [&](const anim::Part& part) {
      return part.material.name == name || part.mesh == name;
    };
    if (std::any_of(parts.begin(), parts.end(), has_name)) continue;
    std::vector<std::string> known = anim::distinct_names(
        parts, [](const anim::Part& part) -> const std::string& { return part.material.name; });
    for (const std::string& mesh : anim::distinct_names(parts, &anim::Part::mesh)) known.push_back(mesh);
    throw anim::no_such(bake.name, "material or mesh", name, known);
  }
  for (anim::Part& part : parts) {
    part.team = std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return part.material.name == name || part.mesh == name;
    });
  }
  drop_lods(bake);
}

void set_outfits(Bake& bake, std::vector<Outfit> outfits) {
  io::limits::outfits.check(outfits.size(), bake.name);
  const std::vector<std::string> meshes = anim::distinct_names(bake.levels[0].parts, &anim::Part::mesh);
  if (anim::distinct_names(outfits, &Outfit::name).size() < outfits.size())
    throw io::Error(bake.name, "each outfit needs a name of its own");
  for (const Outfit& outfit : outfits) {
    for (const std::string& mesh : outfit.meshes) anim::find_name(meshes, mesh, "mesh", bake.name);
  }
  drop_lods(bake);
  bake.outfits = std::move(outfits);
}

}  // namespace zoetrope::vat
