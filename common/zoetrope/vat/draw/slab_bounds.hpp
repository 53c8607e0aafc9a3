// Boxes that hold each slab of each LOD throughout a short span of a clip. They are measured when the span is
// first played, from a box for each bone, so no vertex is ever skinned for them.
#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include "zoetrope/vat/draw/slabs.hpp"

namespace zoetrope::vat {

class SlabBounds {
 public:
  /// In 255ths of Span::whole.
  struct SmallBox {
    glm::u8vec3 min;
    glm::u8vec3 max;
  };

  struct Span {
    anim::Box whole;    ///< In the model's space. Empty until it is measured.
    bool solid = true;  ///< No bone changes its size much, so the bake's occluders hold.
    SmallBox* boxes = nullptr;
  };

  /// The bake must outlive it.
  SlabBounds(const Bake& bake, const SlabbedMesh& mesh);

  /// The span that holds a place in a clip's bone rows. It never allocates.
  const Span& span_at(int clip, RowBlend rows);

  /// From the top slab down.
  std::span<const SmallBox> boxes(const Span& span, std::size_t lod) const {
    return {span.boxes + first_boxes_[lod], span.boxes + first_boxes_[lod + 1]};
  }

 private:
  /// What one bone moves of one slab. A skinned vertex is a mean of its places on its bones, so it stays in
  /// the hull of these.
  struct Piece {
    std::uint32_t box;
    std::uint32_t bone;  ///< An index into `poses_`, whose last is for what is not skinned.
    glm::vec3 centre;
    glm::vec3 half_size;
    bool tracked;  ///< A vertex of it has a position track.
    glm::vec3 last_place{};
  };
  struct Pose {
    glm::quat rotation{1, 0, 0, 0};
    glm::mat4 matrix{1};
    float turned_rad = 0;  ///< Since the sample before.
  };

  void add_box(const SlabbedMesh& mesh, const SlabbedLod& lod, std::size_t slab);
  void measure(Span& span, const BakedClip& clip, float from_row, float to_row);

  const Bake& bake_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> first_boxes_{0};  ///< For each LOD, and one more.
  std::vector<std::size_t> first_spans_{0};  ///< For each clip, and one more.
  std::vector<Span> spans_;
  std::vector<SmallBox> small_boxes_;
  std::vector<Pose> poses_;
  std::vector<anim::Box> boxes_;
  std::vector<float> bulges_;  ///< How far each may reach beyond its samples.
};

}  // namespace zoetrope::vat
