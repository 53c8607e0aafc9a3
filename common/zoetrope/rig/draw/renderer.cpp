#include "zoetrope/rig/draw/renderer.hpp"

#include <algorithm>
#include <cstddef>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/draw/shaders.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/scene/frustum.hpp"

namespace zoetrope::rig {

namespace {

gl::ProgramOptions program_for(Method method) {
  return {.vertex = method == Method::classic ? "tiger/classic.vert" : "tiger/tuned.vert",
          .fragment = "tiger/coat.frag"};
}

}  // namespace

Renderer::Renderer(gl::Device& device, Method method, const Skin& skin)
    : device_(device),
      method_(method),
      programs_(device, program_for(method)),
      uniforms_(device, {.kind = gl::BufferKind::uniforms,
                         .bytes = io::limits::rig_parts.most * sizeof(glm::mat4),
                         .dynamic = true}) {
  device.shaders().add(shader_files());
  matrices_.reserve(io::limits::rig_parts.most);
  set_skin(skin);
}

void Renderer::set_skin(const Skin& skin) {
  vertex_count_ = count(skin.vertices);
  index_count_ = count(skin.indices);
  blended_count_ = static_cast<int>(skin.blended_indices);
  has_two_sides_ = std::any_of(skin.pieces.begin(), skin.pieces.end(),
                               [](const Skin::Piece& piece) { return !piece.one_sided; });
  reaches_.assign(io::limits::rig_parts.most, 0);
  for (const SkinVertex& vertex : skin.vertices)
    reaches_[vertex.part] = std::max(reaches_[vertex.part], glm::length(vertex.position));
  vertices_ = gl::Buffer(device_, {.contents = io::bytes_of(skin.vertices)});
  indices_ = gl::Buffer(device_, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(skin.indices)});
  mesh_ = gl::Mesh(device_, {.streams = {{vertices_,
                                          sizeof(SkinVertex),
                                          {{0, gl::Scalar::f32, 3, offsetof(SkinVertex, position)},
                                           {1, gl::Scalar::f32, 3, offsetof(SkinVertex, normal)},
                                           {2, gl::Scalar::f32, 2, offsetof(SkinVertex, uv)},
                                           {3, gl::Scalar::u32, 1, offsetof(SkinVertex, part)},
                                           {4, gl::Scalar::f32, 2, offsetof(SkinVertex, surface)}}}},
                             .indices = &indices_,
                             .index_type = gl::IndexType::u32});
  // The levels stop where a cell's border is one texel, so that no cell bleeds into the next.
  int levels = 1;
  for (int border = skin.cell_side / 16; border > 1; border /= 2) ++levels;
  atlas_ = gl::Texture(device_, {.width = skin.atlas.width,
                                 .height = skin.atlas.height,
                                 .levels = levels,
                                 .format = gl::Format::srgb8_alpha8,
                                 .sampling = gl::smooth,
                                 .contents = io::bytes_of(skin.atlas.pixels)});
}

void Renderer::pose(const Rig& rig, const Posture& posture) {
  matrices_.resize(rig.parts.size());
  if (method_ == Method::tuned) {
    compose(rig, posture, matrices_);
  } else {
    for (int part = 0; part < count(rig.parts); ++part) {
      matrices_[part] = local_transform(rig, posture, part).matrix();
      matrices_[part][0].w = static_cast<float>(rig.parts[part].parent);
    }
  }
}

bool Renderer::may_show(const glm::mat4& clip_from_creature) const {
  const scene::Frustum frustum(clip_from_creature);
  for (std::size_t part = 0; part < matrices_.size(); ++part) {
    const glm::mat4& matrix = matrices_[part];
    const float most_scale = std::sqrt(glm::dot(matrix[0], matrix[0]) + glm::dot(matrix[1], matrix[1]) +
                                       glm::dot(matrix[2], matrix[2]));
    if (frustum.may_see(glm::vec3(matrix[3]), reaches_[part] * most_scale)) return true;
  }
  return false;
}

void Renderer::draw(const scene::Frame& frame, const Rig& rig, const Stance& stance,
                    const DrawOptions& options) {
  if (index_count_ == 0) return;
  const scene::Frame here = frame.about(stance.origin_m);
  const gl::Program& program =
      programs_.link(here);  // Before culling, so that coming into view does not stall.
  pose(rig, stance.posture);
  if (method_ == Method::tuned && !may_show(here.view.clip_from_world * stance.placement)) return;
  uniforms_.replace(io::bytes_of(matrices_));
  const gl::Blend blend =
      frame.pass == scene::Pass::color ? gl::Blend::premultiplied : scene::opaque_state(frame).blend;
  here.set_uniforms(program);
  program.set("Parts", uniforms_);
  program.set("u_placement", stance.placement);
  program.set("u_selected", options.selected);
  program.set("u_hovered", options.hovered);
  program.set("u_ghost", options.ghost);
  program.set("u_blending", 0);
  program.set("u_atlas", atlas_);
  // Blending is for the decals' edges, which is why they come last in the mesh.
  gl::DrawState state{.depth = options.ghost.a > 0 ? gl::Depth::test : gl::Depth::test_and_write,
                      .cull = has_two_sides_ ? gl::Cull::none : gl::Cull::back,
                      .blend = blend};
  device_.draw({.program = program, .mesh = mesh_, .state = state, .count = index_count_});
  if (blended_count_ == 0 || frame.pass != scene::Pass::color || options.ghost.a > 0) return;

  // The texels that let light through go over all the rest, and hide nothing.
  program.set("u_blending", 1);
  state.depth = gl::Depth::test;
  device_.draw({.program = program,
                .mesh = mesh_,
                .state = state,
                .first = index_count_ - blended_count_,
                .count = blended_count_});
}

std::vector<glm::vec3> Renderer::read_positions(const Rig& rig, const Posture& posture) {
  std::vector<glm::vec3> positions(vertex_count_);
  if (positions.empty()) return positions;
  gl::ProgramOptions options = program_for(method_);
  options.captured = {"v_position"};
  const gl::Program program(device_, options);
  pose(rig, posture);
  uniforms_.replace(io::bytes_of(matrices_));
  program.set("Parts", uniforms_);
  scene::Frame().set_uniforms(program);
  program.set("u_placement", glm::mat4(1));
  program.set("u_atlas", atlas_);
  const std::vector<float> floats = device_.capture(program, mesh_, vertex_count_, 3);
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = {floats[3 * i], floats[3 * i + 1], floats[3 * i + 2]};
  return positions;
}

}  // namespace zoetrope::rig
