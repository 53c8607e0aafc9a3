// Culls a crowd and gives each character its LOD. Characters may be in any order; where a block of neighbours
// in the list is wholly out of view or far away, it is decided at once.
#pragma once

#include "zoetrope/scene/camera.hpp"
#include "zoetrope/scene/frustum.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"
#include "zoetrope/vat/draw/packed_character.hpp"

namespace zoetrope::vat {

struct Sphere {
  glm::vec3 centre{};
  float radius = 0;
};

struct ClipExtent {
  Sphere sphere;  ///< Holds the model throughout the clip.
  /// The most pixels that a unit of the model may cover as an impostor, at a pixel error of 1.
  float impostor_limit = 0;
};

struct Selection {
  bool cull = true;
  /// For each LOD, the most pixels that a unit of the model may cover; falling. LOD 0 serves any size.
  std::span<const float> lod_limits;
  float impostor_error_px = 0;              ///< 0 for no impostors.
  std::optional<scene::Frustum> casters{};  ///< In a shadow pass, what is outside it is culled too.
};

struct MeshChoice {
  std::uint32_t character;
  int lod;
  float size_px;
  float near_depth;  ///< Of its bounding sphere.
  int hidden_slabs = 0;
};

struct Bins {
  std::vector<MeshChoice> meshes;             ///< From near to far.
  std::vector<std::uint32_t> near_impostors;  ///< Large enough to need views blended.
  std::vector<std::uint32_t> far_impostors;
  std::vector<Run> far_blocks;
  std::vector<Run> runs;  ///< All of the above.
};

class Binning {
 public:
  static constexpr std::size_t block_size = 256;

  /// `clips` has each clip in each outfit, clip after clip.
  explicit Binning(std::vector<ClipExtent> clips, std::size_t outfits = 1)
      : clips_(std::move(clips)), outfits_(outfits) {}

  /// Keeps the characters that there are. New slots are empty, and draw nothing.
  void resize(std::size_t count);
  void set(std::size_t index, const PackedCharacter& character) {
    characters_[index] = character;
    blocks_[index / block_size].measured = blocks_[index / block_size].uploaded = false;
  }
  std::span<const PackedCharacter> characters() const { return characters_; }

  /// Valid until the next call. It allocates only in a crowd of over 65,536, when a bin is fuller than ever.
  Bins& select(const scene::View& view, Clock now, const Selection& selection);
  const Bins& bins() const { return bins_; }

  /// Makes `buffer` a copy of the characters, writing the blocks that have changed since the last call.
  void upload(gl::Buffer& buffer);

 private:
  struct Block {
    anim::Box bounds;          ///< Holds its characters throughout their paths and clips.
    float impostor_scale = 0;  ///< The largest ratio of a member's scale to its ClipExtent::impostor_limit.
    bool measured = false;
    bool uploaded = false;
  };

  std::span<const PackedCharacter> members_of(std::size_t block) const;
  const ClipExtent& extent_of(const PackedCharacter& character, int which) const {
    return clips_[character.clip(which) * outfits_ + character.outfit()];
  }
  void measure(std::size_t block);

  std::vector<ClipExtent> clips_;
  std::size_t outfits_;
  std::vector<PackedCharacter> characters_;
  std::vector<Block> blocks_;
  Bins bins_;
};

}  // namespace zoetrope::vat
