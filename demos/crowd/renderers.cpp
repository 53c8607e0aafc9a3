#include "renderers.hpp"

#include "zoetrope/anim/obj.hpp"

namespace zoetrope::crowd {

io::Bytes Renderers::export_pose(app::Mode mode, const vat::Playback& playback) {
  const vat::Character character{.playing = playback};
  if (mode == app::Mode::plain)
    return anim::write_obj(skinned().capture(character, 0), baked_.model->indices);
  if (mode == app::Mode::classic)
    return anim::write_obj(classic().capture(character, 0), baked_.model->indices);

  const std::vector<glm::vec3> welded = tuned().capture(character, 0);
  std::vector<glm::vec3> positions;
  positions.reserve(baked_.bake.source_vertices.size());
  for (const std::uint32_t vertex : baked_.bake.source_vertices) positions.push_back(welded[vertex]);
  return anim::write_obj(positions,
                         baked_.model ? std::span(baked_.model->indices) : baked_.bake.full_indices());
}

}  // namespace zoetrope::crowd
