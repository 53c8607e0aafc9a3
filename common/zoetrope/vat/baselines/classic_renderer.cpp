#include "zoetrope/vat/baselines/classic_renderer.hpp"

namespace zoetrope::vat {

using gl::Scalar;

ClassicRenderer::ClassicRenderer(gl::Device& device, const anim::Model& model, const ClassicBake& bake)
    : device_(device),
      model_(model),
      bake_(bake),
      surfaces_(device, "crowd/classic.vert", model.images),
      offsets_(device, {.width = bake.page_size.x,
                        .height = bake.page_size.y,
                        .layers = bake.pages,
                        .format = gl::Format::rgb8,
                        .contents = io::bytes_of(bake.texels)}),
      rest_(device, {.contents = io::bytes_of(bake.rest)}),
      vertices_(device, {.contents = io::bytes_of(model.vertices)}),
      indices_(device, model.indices, model.vertices.size()),
      instance_buffer_(device, {.dynamic = true}),
      mesh_(device, {.streams = {{rest_, sizeof(glm::vec3), {{0, Scalar::f32, 3}}},
                                 {vertices_,
                                  sizeof(anim::Vertex),
                                  {{2, Scalar::f32, 2, offsetof(anim::Vertex, uv)},
                                   {3, Scalar::f32, 4, offsetof(anim::Vertex, color)}}},
                                 {instance_buffer_,
                                  sizeof(Instance),
                                  {{4, Scalar::f32, 4, 0},
                                   {5, Scalar::f32, 4, sizeof(glm::vec4)},
                                   {6, Scalar::f32, 4, 2 * sizeof(glm::vec4)},
                                   {7, Scalar::f32, 3, offsetof(Instance, tint)},
                                   {8, Scalar::i32, 1, offsetof(Instance, step)}},
                                  true}},
                     .indices = &indices_.buffer,
                     .index_type = indices_.type}) {}

void ClassicRenderer::upload(std::span<const Character> characters, double time_s) {
  instances_.clear();
  for (const Character& character : characters) {
    const Playback& playback =
        character.share_of_previous(time_s) > 0.5F ? character.previous : character.playing;
    const anim::Clip& clip = model_.clips[playback.clip];
    const float clip_time_s = anim::time_in_clip(character.clip_time_s(playback, time_s), clip.duration_s,
                                                 clip.loops && !playback.once);
    instances_.push_back({glm::mat3x4(glm::transpose(character.world_from_model(time_s, model_.forward))),
                          character.tint, bake_.step_at(playback.clip, clip_time_s)});
  }
  instance_buffer_.replace(io::bytes_of(instances_));
}

void ClassicRenderer::set_uniforms(const gl::Program& program) const {
  program.set("u_offsets", offsets_);
  program.set("u_page_size", bake_.page_size);
  program.set("u_pages_across", bake_.pages_across);
  program.set("u_max_offset", bake_.max_offset);
}

void ClassicRenderer::draw(const scene::Frame& frame, std::span<const Character> characters) {
  upload(characters, frame.time_s);
  for (const anim::Part& part : model_.parts) {
    const gl::Program& program = surfaces_.prepare(part, frame, Surfaces::flat);
    set_uniforms(program);
    gl::Draw draw = Surfaces::draw_of(frame, part, program, mesh_);
    draw.instances = static_cast<int>(characters.size());
    device_.draw(draw);
  }
}

std::vector<glm::vec3> ClassicRenderer::capture(const Character& character, double time_s) {
  upload({&character, 1}, time_s);
  return surfaces_.capture(mesh_, bake_.rest.size(), Surfaces::flat,
                           [&](const gl::Program& program) { set_uniforms(program); });
}

}  // namespace zoetrope::vat
