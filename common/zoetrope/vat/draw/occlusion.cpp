// Matrices here lead to the mask's space: x / w and y / w count cells, and z is the depth from the eye.
#include "zoetrope/vat/draw/occlusion.hpp"

#include <glm/gtc/matrix_access.hpp>

namespace zoetrope::vat {
namespace {

/// A smaller occluder covers too few whole cells to pay.
constexpr float least_radius_cells = 3;

/// Only the nearest characters that show add occluders, which bounds the time that a frame takes.
constexpr int most_occluding = 900;

// These are written by the column, which compilers turn into vector instructions; glm's products they do not.

template <class Matrix>
inline glm::vec4 times(const Matrix& matrix, const glm::vec3& vector) {
  return matrix[0] * vector.x + matrix[1] * vector.y + matrix[2] * vector.z;
}

inline glm::mat4 times(const glm::mat4& matrix, const glm::mat3& linear, const glm::vec3& translation) {
  return {times(matrix, linear[0]), times(matrix, linear[1]), times(matrix, linear[2]),
          times(matrix, translation) + matrix[3]};
}

inline glm::mat3x4 magnitudes_of(const glm::mat4& matrix) {
  const auto magnitude = [](const glm::vec4& v) {
    return glm::vec4(std::abs(v.x), std::abs(v.y), std::abs(v.z), std::abs(v.w));
  };
  return {magnitude(matrix[0]), magnitude(matrix[1]), magnitude(matrix[2])};
}

/// How many of a LOD's slabs the mask hides, counted from the lowest. The whole box is before the eye.
int count_hidden(const io::CoverageMask& mask, const glm::mat4& from_model, const anim::Box& whole,
                 const glm::vec4& middle, std::span<const SlabBounds::SmallBox> boxes) {
  // Measured from the middle's place in the mask, x and y hardly depend on w, and bounding them apart is
  // tight.
  const glm::vec2 origin = glm::vec2(middle) / middle.w;
  const glm::vec3 unit = whole.size() / 510.0F;
  glm::mat4 from_box(from_model[0] * unit.x, from_model[1] * unit.y, from_model[2] * unit.z,
                     times(from_model, whole.min) + from_model[3]);
  for (int column = 0; column < 4; ++column) from_box[column] -= glm::vec4(origin * from_box[column].w, 0, 0);
  const glm::mat3x4 magnitudes = magnitudes_of(from_box);

  const auto shown = std::find_if(boxes.rbegin(), boxes.rend(), [&](const SlabBounds::SmallBox& box) {
    const glm::vec3 min = box.min;
    const glm::vec3 max = box.max;
    const glm::vec4 centre = times(from_box, min + max) + from_box[3];
    const glm::vec4 reach = times(magnitudes, max - min);
    const glm::vec4 low = centre - reach;
    const glm::vec4 high = centre + reach;
    const glm::vec4 ends(low.x, low.y, -high.x, -high.y);
    const glm::vec4 near_ends = ends / low.w;
    const glm::vec4 far_ends = ends / high.w;
    const auto least = [&](int i) { return std::min(near_ends[i], far_ends[i]); };
    return !mask.covers({origin.x + least(0), origin.y + least(1)},
                        {origin.x - least(2), origin.y - least(3)});
  });
  return static_cast<int>(shown - boxes.rbegin());
}

}  // namespace

Occlusion::Occlusion(const Bake& bake, std::span<const SlabbedMesh> outfits) : bake_(bake) {
  bounds_.reserve(outfits.size());
  for (const SlabbedMesh& mesh : outfits) bounds_.emplace_back(bake, mesh);
  waiting_.reserve(most_occluding * most_occluders);
}

void Occlusion::admit_nearer_than(float depth) {
  for (; !waiting_.empty() && waiting_.front().far_depth < depth; waiting_.pop_back()) {
    admitted_depth_ = std::max(admitted_depth_, waiting_.front().far_depth);
    mask_.cover(waiting_.front().ellipse);
    std::pop_heap(waiting_.begin(), waiting_.end());
  }
}

// The outline of the unit sphere under a projection is the conic whose dual is Σ axis axisᵀ - centre centreᵀ.
void Occlusion::add_occluder(const glm::mat4& from_sphere) {
  const glm::vec4 centre = from_sphere[3];
  const glm::vec2 origin = glm::vec2(centre) / centre.w;
  const glm::mat4 rows = glm::transpose(from_sphere);
  const glm::vec3 w = rows[3];
  const glm::vec3 x = glm::vec3(rows[0]) - origin.x * w;
  const glm::vec3 y = glm::vec3(rows[1]) - origin.y * w;
  const float scale = 1 / (centre.w * centre.w - glm::dot(w, w));
  const glm::vec2 shift = -scale * glm::vec2(glm::dot(x, w), glm::dot(y, w));
  const io::Ellipse ellipse{origin + shift, scale * glm::dot(x, x) + shift.x * shift.x,
                            scale * glm::dot(x, y) + shift.x * shift.y,
                            scale * glm::dot(y, y) + shift.y * shift.y};
  const glm::vec2 reach = glm::sqrt(glm::vec2(ellipse.xx, ellipse.yy));
  if (mask_.covers(ellipse.centre - reach, ellipse.centre + reach)) return;
  waiting_.push_back({centre.z + glm::length(glm::vec3(rows[2])), ellipse});
  std::push_heap(waiting_.begin(), waiting_.end());
}

void Occlusion::cull(const scene::View& view, Clock now, std::span<const PackedCharacter> characters,
                     std::span<MeshChoice> choices) {
  if (choices.size() < 2) return;
  mask_.reset(view.size_px);
  waiting_.clear();
  admitted_depth_ = std::numeric_limits<float>::lowest();

  const glm::mat4 clip = glm::transpose(view.clip_from_world);
  const glm::vec2 half = mask_.size() / 2.0F;
  const glm::vec4 depth(view.forward(), -glm::dot(view.forward(), view.eye));
  const glm::mat4 from_world =
      glm::transpose(glm::mat4((clip[0] + clip[3]) * half.x, (clip[1] + clip[3]) * half.y, depth, clip[3]));
  const glm::vec4 near_plane = clip[2] + clip[3];
  const float focal_cells = std::abs(view.clip_from_view[1][1]) * half.y;

  int occluding = 0;
  for (MeshChoice& choice : choices) {
    const PackedCharacter& character = characters[choice.character];
    const float fading = character.share_of_previous(now);
    if ((fading > 0 && fading < 1) || character.scale() < 0) continue;
    const int which = fading > 0 ? 1 : 0;
    const BakedClip& playing = bake_.clips[character.clip(which)];
    const RowBlend rows = bone_rows_at(playing, character.phase(which, now, bake_) * playing.duration_s);
    SlabBounds& bounds = bounds_[character.outfit()];
    const SlabBounds::Span& span = bounds.span_at(character.clip(which), rows);

    const float along = character.along(now);
    const glm::mat3 axes = glm::mat3_cast(character.facing(along)) * character.scale();
    const glm::vec3 position = character.position(along);
    const glm::vec3 half_size = span.whole.size() / 2.0F;
    // One that the near plane cuts open hides nothing.
    if (!(glm::dot(near_plane, glm::vec4(position + axes * span.whole.centre(), 1)) >
          glm::dot(glm::abs(glm::vec3(near_plane) * axes), half_size)))
      continue;
    const glm::mat4 from_model = times(from_world, axes, position);
    const glm::vec4 middle = times(from_model, span.whole.centre()) + from_model[3];
    const glm::vec4 nearest = middle - times(magnitudes_of(from_model), half_size);
    if (!(nearest.w > 0)) continue;

    admit_nearer_than(std::min(choice.near_depth, nearest.z));
    const std::span<const SlabBounds::SmallBox> boxes = bounds.boxes(span, choice.lod);
    if (nearest.z > admitted_depth_)
      choice.hidden_slabs = count_hidden(mask_, from_model, span.whole, middle, boxes);
    const bool shows = choice.hidden_slabs < std::ssize(boxes);
    if (!shows || !span.solid || occluding++ >= most_occluding) continue;
    const float unit_cells = focal_cells * character.scale() / middle.w;
    for (const Occluder& occluder : bake_.levels[choice.lod].occluders) {
      if (glm::length(occluder.axes[1]) * unit_cells < least_radius_cells) break;
      const BonePose bone = bone_at(bake_.skeleton, playing, rows, occluder.bone);
      const glm::mat4 from_pivot =
          times(from_model, glm::mat3_cast(bone.rotation), bake_.skeleton.pivot + bone.translation);
      add_occluder(times(playing.bones.stretches() ? times(from_pivot, bone.stretch, {}) : from_pivot,
                         occluder.axes, occluder.centre - bake_.skeleton.pivot));
    }
  }
}

}  // namespace zoetrope::vat
