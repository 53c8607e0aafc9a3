#include "zoetrope/vat/draw/frame_meshes.hpp"

#include <algorithm>

namespace zoetrope::vat {

FrameMeshes::FrameMeshes(gl::Device& device, const Bake& bake)
    : device_(device),
      bake_(bake),
      surfaces_(device, "crowd/frames.vert", bake.images),
      buffer_(device, {.dynamic = true}) {
  for (const MeshFrame& frame : bake.frames) {
    std::vector<GpuMesh>& meshes = frames_.emplace_back();
    for (const FrameMesh& mesh : frame.meshes) meshes.push_back(upload(mesh));
  }
}

FrameMeshes::GpuMesh FrameMeshes::upload(const FrameMesh& source) const {
  using gl::Scalar;
  const auto [vertices, colors, uvs, indices] = source.arrays();
  GpuMesh made{{device_, {.contents = vertices, .bytes = vertices.size() + colors.size() + uvs.size()}},
               {device_, {.kind = gl::BufferKind::indices, .contents = indices}},
               {}};
  made.vertices.write(vertices.size(), colors);
  made.vertices.write(vertices.size() + colors.size(), uvs);
  // An array that the mesh lacks reads its vertices, and the shader leaves that unused.
  made.mesh = {
      device_,
      {{{made.vertices, sizeof(FrameMesh::Vertex), {{0, Scalar::u16, 4}}},
        {made.vertices, sizeof(glm::u8vec4), {{1, Scalar::unorm8, 4, colors.empty() ? 0 : vertices.size()}}},
        {made.vertices,
         sizeof(glm::vec2),
         {{2, Scalar::f32, 2, uvs.empty() ? 0 : vertices.size() + colors.size()}}},
        {buffer_,
         sizeof(Copy),
         {{3, Scalar::f32, 4, offsetof(Copy, place)},
          {4, Scalar::f32, 4, offsetof(Copy, facing)},
          {5, Scalar::unorm8, 4, offsetof(Copy, tint)},
          {6, Scalar::unorm8, 4, offsetof(Copy, team_color)}},
         true}},
       &made.indices}};
  return made;
}

void FrameMeshes::reserve(std::size_t characters) { copies_.reserve(characters); }

FrameMeshes::Copy FrameMeshes::copy_of(const PackedCharacter& character, Clock now) const {
  const std::size_t number = bake_.frame_at(character.phase(0, now, bake_) * bake_.clips[0].duration_s);
  const MeshFrame& frame = bake_.frames[number];
  const float along = character.along(now);
  const glm::quat facing = character.facing(along);
  return {
      {character.position(along) + facing * frame.origin * character.scale(), frame.unit * character.scale()},
      {facing.x, facing.y, facing.z, facing.w},
      character.tint,
      character.team_color,
      static_cast<std::uint32_t>(number)};
}

unsigned FrameMeshes::variants_of(const FrameMesh& mesh) const {
  return (mesh.flat ? Surfaces::flat : 0U) |
         (bake_.levels[0].parts[mesh.material].team ? Surfaces::team : 0U);
}

void FrameMeshes::draw(const scene::Frame& frame, std::span<const PackedCharacter> characters,
                       std::span<const MeshChoice> choices) {
  const std::vector<anim::Part>& parts = bake_.levels[0].parts;
  if (surfaces_.meets_new_kind(frame)) {
    for (const MeshFrame& one : bake_.frames) {
      for (const FrameMesh& mesh : one.meshes) surfaces_.link(parts[mesh.material], frame, variants_of(mesh));
    }
  }
  if (choices.empty()) return;
  const Clock now(frame.time_s);
  copies_.clear();
  for (const MeshChoice& choice : choices) copies_.push_back(copy_of(characters[choice.character], now));
  const auto by_frame = [](const Copy& a, const Copy& b) { return a.frame < b.frame; };
  std::sort(copies_.begin(), copies_.end(), by_frame);
  buffer_.replace(io::bytes_of(copies_));

  for (auto first = copies_.begin(), end = first; first != copies_.end(); first = end) {
    end = std::upper_bound(first, copies_.end(), *first, by_frame);
    const GpuMesh* on_gpu = frames_[first->frame].data();
    for (const FrameMesh& mesh : bake_.frames[first->frame].meshes) {
      const gl::Program& program = surfaces_.prepare(parts[mesh.material], frame, variants_of(mesh));
      program.set("u_has", glm::ivec2(!mesh.colors.empty(), !mesh.uvs.empty()));
      gl::Draw draw = Surfaces::draw_of(frame, parts[mesh.material], program, on_gpu++->mesh);
      draw.first = 0;
      draw.count = static_cast<int>(mesh.indices.size());
      draw.first_instance = static_cast<int>(first - copies_.begin());
      draw.instances = static_cast<int>(end - first);
      device_.draw(draw);
    }
  }
}

std::vector<glm::vec3> FrameMeshes::capture(const PackedCharacter& character, double time_s) {
  copies_.assign(1, copy_of(character, Clock(time_s)));
  buffer_.replace(io::bytes_of(copies_));
  const GpuMesh* on_gpu = frames_[copies_[0].frame].data();
  std::vector<glm::vec3> positions;
  for (const FrameMesh& mesh : bake_.frames[copies_[0].frame].meshes) {
    const std::vector<glm::vec3> own =
        surfaces_.capture(on_gpu++->mesh, mesh.vertices.size(), 0, [](const gl::Program&) {});
    positions.insert(positions.end(), own.begin(), own.end());
  }
  return positions;
}

}  // namespace zoetrope::vat
