// Draws a bake that has a mesh for each frame: one instanced draw for each mesh of each frame that is on
// show.
#pragma once

#include "zoetrope/vat/draw/binning.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"

namespace zoetrope::vat {

class FrameMeshes {
 public:
  /// The bake must outlive it.
  FrameMeshes(gl::Device& device, const Bake& bake);

  void reserve(std::size_t characters);

  void draw(const scene::Frame& frame, std::span<const PackedCharacter> characters,
            std::span<const MeshChoice> choices);

  /// The vertices of the frame's meshes, end to end, where the shader puts them. Waits for the GPU.
  std::vector<glm::vec3> capture(const PackedCharacter& character, double time_s);

 private:
  /// The instance inputs of shaders/crowd/frames.vert, and the frame that it shows.
  struct Copy {
    glm::vec4 place;  ///< Of the frame's origin, and the size of its unit.
    glm::vec4 facing;
    glm::u8vec4 tint;
    glm::u8vec4 team_color;
    std::uint32_t frame;
  };
  struct GpuMesh {
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Mesh mesh;
  };

  GpuMesh upload(const FrameMesh& source) const;
  Copy copy_of(const PackedCharacter& character, Clock now) const;
  unsigned variants_of(const FrameMesh& mesh) const;

  gl::Device& device_;
  const Bake& bake_;
  Surfaces surfaces_;
  gl::Buffer buffer_;
  std::vector<std::vector<GpuMesh>> frames_;
  std::vector<Copy> copies_;
};

}  // namespace zoetrope::vat
