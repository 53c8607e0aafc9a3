#include "renderers.hpp"

#include "zoetrope/anim/import/obj.hpp"

namespace zoetrope::crowd {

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
  if (mode == app::Mode::plain)
    return anim::write_obj(skinned().capture(character, 0), baked_->model->indices);
  if (mode == app::Mode::classic)
    return anim::write_obj(classic().capture(character, 0), baked_->model->indices);

  const std::vector<glm::vec3> welded = tuned().renderer().capture(character, 0);
  std::vector<glm::vec3> positions;
  positions.reserve(baked_->bake.source_vertices.size());
  for (const std::uint32_t vertex : baked_->bake.source_vertices) positions.push_back(welded[vertex]);
  return anim::write_obj(positions,
                         baked_->model ? std::span(baked_->model->indices) : baked_->bake.full_indices());
}

}  // namespace zoetrope::crowd
