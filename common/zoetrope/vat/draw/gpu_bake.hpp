// A Bake on the GPU: its vertices, its textures and its table of clips.
#pragma once

#include "zoetrope/vat/draw/binning.hpp"
#include "zoetrope/vat/draw/slabs.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"

namespace zoetrope::vat {

/// Where a clip starts in the bone texture. Its rows have only the skinning bones.
int first_bone_texel(const Bake& bake, std::size_t clip);

class GpuBake {
 public:
  /// The bake must outlive it.
  GpuBake(gl::Device& device, const Bake& bake);

  const Bake& bake() const { return bake_; }

  /// Holds the model throughout a clip.
  const Sphere& sphere(std::size_t clip) const { return spheres_[clip]; }
  int first_bone_texel(std::size_t clip) const { return first_bone_texels_[clip]; }

  const KeyPoses& key_poses() const { return keys_; }

  /// For each outfit, what to draw at each LOD.
  std::span<const SlabbedMesh> meshes() const { return meshes_; }
  /// Where an outfit's indices start on the GPU.
  int first_index(std::size_t outfit) const { return first_indices_[outfit]; }

  /// The switches of crowd/tuned.vert that this bake needs.
  unsigned variants() const { return variants_; }

  gl::Mesh mesh_with(const gl::Stream& instances) const;

  /// Sets the uniforms of crowd/clips.glsl, tracks.glsl and bones.glsl.
  void set_uniforms(const gl::Program& program) const;

 private:
  /// Fills `meshes_` and `first_indices_`, and returns all their indices.
  std::vector<std::uint32_t> cut_meshes();

  gl::Device& device_;
  const Bake& bake_;
  unsigned variants_ = Surfaces::plain;
  KeyPoses keys_;
  std::vector<SlabbedMesh> meshes_;
  std::vector<int> first_indices_;
  std::vector<Sphere> spheres_;
  std::vector<int> first_bone_texels_;
  gl::Buffer vertices_;
  IndexBuffer indices_;
  gl::Buffer clips_;
  gl::Texture positions_;
  gl::Texture normals_;
  gl::Texture bones_;
};

}  // namespace zoetrope::vat
