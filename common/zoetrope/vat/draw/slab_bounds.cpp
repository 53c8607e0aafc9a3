#include "zoetrope/vat/draw/slab_bounds.hpp"

#include <cmath>
#include <map>

namespace zoetrope::vat {
namespace {

constexpr float most_spans = 32;

int spans_in(const BakedClip& clip) {
  constexpr float spans_a_second = 30;
  return static_cast<int>(std::clamp(clip.duration_s * spans_a_second, 1.0F, most_spans));
}

}  // namespace

SlabBounds::SlabBounds(const Bake& bake, const SlabbedMesh& mesh)
    : bake_(bake), poses_(bake.skinning_bones.size() + 1) {
  for (const SlabbedLod& lod : mesh.lods) {
    for (std::size_t slab = 0; slab < lod.slabs; ++slab) add_box(mesh, lod, slab);
    first_boxes_.push_back(boxes_.size());
  }
  for (const BakedClip& clip : bake.clips) first_spans_.push_back(first_spans_.back() + spans_in(clip));
  spans_.resize(first_spans_.back());
  small_boxes_.resize(spans_.size() * boxes_.size());
  for (std::size_t span = 0; span < spans_.size(); ++span)
    spans_[span].boxes = &small_boxes_[span * boxes_.size()];
}

void SlabBounds::add_box(const SlabbedMesh& mesh, const SlabbedLod& lod, std::size_t slab) {
  const std::vector<std::uint16_t>& bones = bake_.skinning_bones;
  std::map<std::pair<std::size_t, bool>, anim::Box> on_bones;
  for (const auto& [part, ends] : lod.parts) {
    for (std::size_t i = ends[slab]; i < ends[slab + 1]; ++i) {
      const BakedVertex& vertex = bake_.vertices[mesh.indices[part.first_index + i]];
      const auto add = [&](std::size_t bone) {
        on_bones[{bone, vertex.position_track != no_track}].add(vertex.position);
      };
      if (vertex.bones[0].weight == 0) add(bones.size());
      for (const BoneWeight& influence : used(vertex.bones))
        add(std::lower_bound(bones.begin(), bones.end(), influence.bone) - bones.begin());
    }
  }
  for (const auto& [key, box] : on_bones) {
    pieces_.push_back({static_cast<std::uint32_t>(boxes_.size()), static_cast<std::uint32_t>(key.first),
                       box.centre(), box.size() / 2.0F, key.second});
  }
  boxes_.emplace_back();
  bulges_.emplace_back();
}

const SlabBounds::Span& SlabBounds::span_at(int clip, RowBlend rows) {
  const std::size_t count = first_spans_[clip + 1] - first_spans_[clip];
  const float span_rows = static_cast<float>(bake_.clips[clip].bones.rows() - 1) / static_cast<float>(count);
  const auto number =
      std::min(static_cast<std::size_t>((static_cast<float>(rows.row) + rows.blend) / span_rows), count - 1);
  Span& span = spans_[first_spans_[clip] + number];
  if (span.whole.empty())
    measure(span, bake_.clips[clip], static_cast<float>(number) * span_rows,
            static_cast<float>(number + 1) * span_rows);
  return span;
}

// Samples both ends and each row between. From one sample to the next a bone makes one screw motion, whose
// arc leaves its chord by less than the chord times a quarter of the angle.
void SlabBounds::measure(Span& span, const BakedClip& clip, float from_row, float to_row) {
  std::fill(boxes_.begin(), boxes_.end(), anim::Box());
  const int last_row = clip.bones.rows() - 1;
  const auto sample = [&](float row, bool is_first) {
    const int whole = std::min(static_cast<int>(row), last_row - 1);
    for (std::size_t bone = 0; bone < bake_.skinning_bones.size(); ++bone) {
      const BonePose now =
          bone_at(bake_.skeleton, clip, {whole, row - static_cast<float>(whole)}, bake_.skinning_bones[bone]);
      const float cosine = std::min(std::abs(glm::dot(now.rotation, poses_[bone].rotation)), 1.0F);
      poses_[bone] = {now.rotation, now.matrix(bake_.skeleton.pivot), is_first ? 0 : 2 * std::acos(cosine)};
      span.solid = span.solid && now.keeps_size();
    }
    for (Piece& piece : pieces_) {
      const Pose& pose = poses_[piece.bone];
      const glm::vec3 offsets = piece.tracked ? clip.offset_size / 2.0F : glm::vec3(0);
      const glm::vec3 half = piece.half_size + glm::abs(offsets);
      const glm::vec3 place =
          pose.matrix * glm::vec4(piece.tracked ? piece.centre + clip.offset_min + offsets : piece.centre, 1);
      const glm::vec3 reach = glm::abs(pose.matrix[0]) * half.x + glm::abs(pose.matrix[1]) * half.y +
                              glm::abs(pose.matrix[2]) * half.z;
      anim::Box& box = boxes_[piece.box];
      box.add(place - reach);
      box.add(place + reach);
      if (!is_first) {
        const float chord = glm::distance(place, piece.last_place) + pose.turned_rad * glm::length(reach);
        bulges_[piece.box] = std::max(bulges_[piece.box], chord * pose.turned_rad / 4);
      }
      piece.last_place = place;
    }
  };
  std::fill(bulges_.begin(), bulges_.end(), 0.0F);
  sample(from_row, true);
  for (int row = static_cast<int>(from_row) + 1; static_cast<float>(row) < to_row; ++row)
    sample(static_cast<float>(row), false);
  sample(to_row, false);

  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    if (boxes_[i].empty()) continue;
    boxes_[i] = boxes_[i].grown(glm::vec3(bulges_[i]));
    span.whole.add(boxes_[i].min);
    span.whole.add(boxes_[i].max);
  }
  const auto small = [&](glm::vec3 point) {
    // In this order, max() turns what is not a number into 0.
    return glm::min(glm::max(glm::vec3(0), (point - span.whole.min) / span.whole.size() * 255.0F), 255.0F);
  };
  for (std::size_t i = 0; i < boxes_.size(); ++i)
    span.boxes[i] = {small(boxes_[i].min), glm::ceil(small(boxes_[i].max))};
}

}  // namespace zoetrope::vat
