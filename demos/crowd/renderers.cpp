#include "renderers.hpp"

#include "zoetrope/anim/import/obj.hpp"

namespace zoetrope::crowd {
namespace {

/// With the points of an OBJ or PLY file as that has them, and not as they were split.
io::Bytes write_pose(const anim::Model& model, std::span<const glm::vec3> positions) {
  if (model.points.empty()) return anim::write_obj(positions, model.indices);
  std::vector<std::uint32_t> indices = model.indices;
  for (std::uint32_t& index : indices) index = model.points[index];
  return anim::write_obj(positions.first(*std::max_element(model.points.begin(), model.points.end()) + 1),
                         indices);
}

io::Bytes write_frame(const vat::MeshFrame& frame, std::span<const glm::vec3> positions) {
  std::vector<std::uint32_t> indices;
  std::uint32_t first = 0;
  for (const vat::FrameMesh& mesh : frame.meshes) {
    for (const std::uint16_t index : mesh.indices) indices.push_back(first + index);
    first += static_cast<std::uint32_t>(mesh.vertices.size());
  }
  return anim::write_obj(positions, indices);
}

}  // namespace

void Renderers::draw_extras(const scene::Frame& frame, std::span<const Extras> extras,
                            const vat::CrowdOptions& options) {
  for (const Extras& some : extras.subspan(extras_.size())) {
    vat::Crowd& crowd = extras_.emplace_back(device_, some.bake);
    for (const vat::Character& character : some.characters) crowd.set(crowd.spawn(), character);
  }
  for (vat::Crowd& crowd : extras_) crowd.draw(frame, options);
}

void Renderers::fill(std::span<const vat::Character> characters) {
  for (; ids_.size() > characters.size(); ids_.pop_back()) tuned().remove(ids_.back());
  while (ids_.size() < characters.size()) ids_.push_back(tuned().spawn());
  renew(0, characters);
}

void Renderers::renew(std::size_t first, std::span<const vat::Character> characters) {
  for (std::size_t i = 0; i < characters.size() && first + i < ids_.size(); ++i)
    tuned_->set(ids_[first + i], characters[i]);
}

io::Bytes Renderers::export_pose(app::Mode mode, const vat::Playback& playback) {
  // Turned back, so that the result is in the source's coordinates.
  const glm::quat facing = glm::conjugate(anim::rotation_to_front(baked_->bake.forward));
  const vat::Character character{.facing_from = facing, .facing_to = facing, .playing = playback};
  const vat::Bake& bake = baked_->bake;
  if (!bake.frames.empty())
    return write_frame(bake.frames[bake.frame_at(playback.time_s)], tuned().renderer().capture(character, 0));
  if (mode == app::Mode::plain) return write_pose(*baked_->model, skinned().capture(character, 0));
  if (mode == app::Mode::classic) return write_pose(*baked_->model, classic().capture(character, 0));

  const std::vector<glm::vec3> welded = tuned().renderer().capture(character, 0);
  std::vector<glm::vec3> positions;
  positions.reserve(bake.source_vertices.size());
  for (const std::uint32_t vertex : bake.source_vertices) positions.push_back(welded[vertex]);
  return baked_->model ? write_pose(*baked_->model, positions)
                       : anim::write_obj(positions, bake.full_indices());
}

}  // namespace zoetrope::crowd
