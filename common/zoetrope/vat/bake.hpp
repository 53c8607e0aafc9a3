// A baked model as plain data: a static mesh, and for each clip rows of texels that move it.
//
// Stored as vertices, those that always move together share a track, and a row has every track's offset from
// the rest pose. Normals have tracks and rows of their own, since a hard edge has one position and two
// normals.
//
// Stored as bones, a row has every bone's transform, and vertices are skinned. Only morph targets then have
// tracks, whose offsets are added first.
//
// A simulation whose topology changes has neither, but a mesh for each frame.
#pragma once

#include <algorithm>
#include <array>

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint2_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include "zoetrope/anim/model.hpp"

namespace zoetrope::vat {

inline constexpr std::int32_t no_track = -1;
inline constexpr float largest_code = 65535;

struct BoneWeight {
  std::uint16_t bone = 0;
  std::uint16_t weight = 0;

  float share() const { return static_cast<float>(weight) * (1 / largest_code); }
};

/// The weights sum to 65535, and unused ones come last. All are 0 for a vertex that is not skinned.
using BoneWeights = std::array<BoneWeight, 8>;

inline std::span<const BoneWeight> used(const BoneWeights& weights) {
  return {weights.begin(),
          std::find_if(weights.begin(), weights.end(), [](BoneWeight one) { return one.weight == 0; })};
}

struct BakedVertex {
  glm::vec3 position{};  ///< At rest, in the model's space, like the normal.
  glm::vec3 normal{};
  glm::vec2 uv{};
  glm::u16vec4 color{};                    ///< Linear, with the material's colour in it.
  std::int32_t position_track = no_track;  ///< no_track if it never changes.
  std::int32_t normal_track = no_track;
  float error = 0;  ///< The largest that the baker found here.
  BoneWeights bones{};
  /// In a painted LOD: the mean of colour and texture round here, linear, and the share of team colour.
  glm::u16vec4 paint{};
};

/// How a step is made from rows.
enum class Stepping {
  linear,  ///< Step i blends row i into row i + 1.
  hold,    ///< Step i shows row i: the clip has only STEP keys.
  split,   ///< Step i blends row 2i into row 2i + 1, so that smooth motion can jump between steps.
};

struct Bone {
  int parent = -1;                  ///< Always before its children.
  glm::vec3 origin{};               ///< Of its joint, in the space of the bake's vertices.
  glm::quat rest_turn{1, 0, 0, 0};  ///< Its turn in the model's rest pose, which need not be the bind pose.
};

/// A named node of the model.
struct BakedJoint {
  std::string name;
  int bone = 0;
  glm::mat4 frame{1};  ///< From the joint's space to that of the bake's vertices, before the bone moves them.
};

struct Skeleton {
  glm::vec3 pivot{};  ///< Rows hold turns about this point, which is near the model.
  std::vector<Bone> bones;
  std::vector<BakedJoint> joints;
};

/// A clip's bones, row after row. docs/crowd-formats.md describes a texel.
struct BoneRows {
  int steps = 1;
  Stepping stepping = Stepping::linear;
  float translation_unit = 0;
  float stretch_unit = 0;  ///< 0 where no bone is scaled; otherwise each has a second texel.
  std::vector<glm::uvec4> texels;

  int rows() const { return (stepping == Stepping::split ? 2 : 1) * steps + 1; }
  bool stretches() const { return stretch_unit > 0; }
  std::size_t texels_in_bone() const { return stretches() ? 2 : 1; }
};

struct BakedClip {
  std::string name;
  float duration_s = 0;
  bool loops = true;
  int steps = 1;
  Stepping stepping = Stepping::linear;
  int normal_steps = 1;  ///< Shading needs fewer than shape does. The same as `steps` where the clip jumps.
  int bits = 16;         ///< Kept of each coordinate's 16: all, or 11 (and 10 of z), which halves the size.
  glm::vec3 offset_min{};
  glm::vec3 offset_size{};
  anim::Box bounds;  ///< Of the model over the whole clip.
  float max_error = 0;

  /// A texel is one track as x | y << 16 and z, or at 11 bits two, each as x << 21 | y << 10 | z.
  std::vector<glm::uvec2> positions;
  /// Octahedral.
  std::vector<glm::u8vec2> normals;

  BoneRows bones{};
  glm::vec3 travel{};  ///< The root motion that was stripped from it.

  /// The last row is the pose at the clip's very end, so no step reads into another clip.
  int rows() const { return rows_in_step() * steps + 1; }
  int normal_rows() const { return rows_in_step() * normal_steps + 1; }
  int rows_in_step() const { return stepping == Stepping::split ? 2 : 1; }

  bool narrow() const { return bits < 16; }
  std::size_t texels_in_row(std::size_t tracks) const { return narrow() ? (tracks + 1) / 2 : tracks; }

  /// The gap between the 16-bit codes that can be stored.
  glm::ivec3 code_grain() const { return narrow() ? glm::ivec3(32, 32, 64) : glm::ivec3(1); }
};

/// A row, and how far it is blended into the next.
struct RowBlend {
  int row = 0;
  float blend = 0;
};

/// For a time within the clip.
RowBlend rows_at(const BakedClip& clip, float time_s);
RowBlend normal_rows_at(const BakedClip& clip, float time_s);
RowBlend bone_rows_at(const BakedClip& clip, float time_s);

/// An ellipsoid that rides a bone and stays inside the opaque surface, so that what it hides is hidden.
struct Occluder {
  std::uint16_t bone = 0;
  glm::vec3 centre{};  ///< In the space of the bake's vertices.
  glm::mat3 axes{0};   ///< Takes the unit sphere to its shape.

  bool operator==(const Occluder&) const = default;
};

inline constexpr std::size_t most_occluders = 4;

/// The mesh at one LOD. All LODs share the clips.
struct Level {
  std::vector<anim::Part> parts;
  float error = 0;  ///< How far it strays from the full mesh, over the animation.
  /// It looks better in its vertices' `paint` than in its texture, but for parts that are not opaque or
  /// that glow.
  bool painted = false;
  std::vector<Occluder> occluders{};  ///< The largest first, and at most `most_occluders`.
};

/// A choice of meshes for a character to wear. A mesh that no outfit names is part of them all.
struct Outfit {
  std::string name;
  std::vector<std::string> meshes;

  bool operator==(const Outfit&) const = default;
};

/// A bit for each outfit.
using Wearers = std::uint32_t;
inline constexpr Wearers everyone = ~0U;

/// Triangles of one frame, with one material and fewer vertices than 16 bits count.
struct FrameMesh {
  struct Vertex {
    glm::u16vec3 position;
    glm::u8vec2 normal;  ///< Octahedral.
  };

  std::uint32_t material = 0;  ///< The number of a part of the bake's first level.
  bool flat = false;
  std::vector<Vertex> vertices{};
  std::vector<glm::u8vec4> colors{};  ///< sRGB, for each vertex or for none, like the next.
  std::vector<glm::vec2> uvs{};
  std::vector<std::uint16_t> indices{};

  /// Its arrays, in the order of a bake's file.
  std::array<io::ByteView, 4> arrays() const {
    return {io::bytes_of(vertices), io::bytes_of(colors), io::bytes_of(uvs), io::bytes_of(indices)};
  }
};

struct MeshFrame {
  glm::vec3 origin{};
  float unit = 0;
  std::vector<FrameMesh> meshes{};

  glm::vec3 position(const FrameMesh::Vertex& vertex) const {
    return origin + glm::vec3(vertex.position) * unit;
  }
};

struct Bake {
  std::string name;
  std::vector<BakedVertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Level> levels;  ///< The full mesh first; each has the same materials in the same order.
  std::vector<io::Image> images;

  std::size_t position_tracks = 0;
  std::size_t normal_tracks = 0;
  std::vector<BakedClip> clips;

  /// For each vertex of the source model, its vertex here; empty if the source is not known.
  std::vector<std::uint32_t> source_vertices;
  float tolerance = 0;

  Skeleton skeleton{};  ///< Empty in a bake that was read from files without one.
  std::vector<std::uint16_t>
      skinning_bones{};  ///< Those that move a vertex, rising. Only these go to the GPU.

  anim::Forward forward = anim::Forward::plus_z;  ///< Characters are turned so that this becomes their +z.

  std::vector<Outfit> outfits{};

  bool is_simulation = false;  ///< As in anim::Model.
  /// For a changing topology. The bake then has one clip, and its own mesh only holds the materials: a
  /// triangle across the bounds for each.
  std::vector<MeshFrame> frames{};

  /// The number of the frame that is nearest to a time within the clip.
  std::size_t frame_at(float time_s) const;
  /// Of the full mesh, or of the largest frame.
  std::size_t triangles() const;

  /// Without outfits, the whole model is the only one.
  std::size_t outfit_count() const { return std::max<std::size_t>(outfits.size(), 1); }
  Wearers wearers_of(const anim::Part& part) const;

  bool has_team_parts() const {
    return std::any_of(levels[0].parts.begin(), levels[0].parts.end(),
                       [](const anim::Part& part) { return part.team; });
  }

  bool has_occluders() const {
    return std::any_of(levels.begin(), levels.end(), [](const Level& lod) { return !lod.occluders.empty(); });
  }

  /// The largest distance from true skinning that the baker found.
  float max_error() const;
  anim::Box bounds() const;
  std::span<const std::uint32_t> full_indices() const;

  /// What the GPU holds for the animation, padding included.
  std::uint64_t texture_bytes() const;

  /// A track's offset as stored: 0 to 65535 across the clip's range.
  glm::ivec3 code(const BakedClip& clip, int row, std::int32_t track) const {
    const glm::uvec2 texel =
        clip.positions[row * clip.texels_in_row(position_tracks) + (clip.narrow() ? track / 2 : track)];
    if (!clip.narrow()) return {texel.x & 0xFFFFU, texel.x >> 16U, texel.y};
    const unsigned word = texel[track % 2];
    return {word >> 16U & 0xFFE0U, word >> 5U & 0xFFE0U, word << 6U & 0xFFC0U};
  }

  /// Sets bits in a track's code, which starts at zero.
  void set_code(BakedClip& clip, int row, std::int32_t track, glm::uvec3 value) const {
    glm::uvec2& texel =
        clip.positions[row * clip.texels_in_row(position_tracks) + (clip.narrow() ? track / 2 : track)];
    if (clip.narrow()) {
      texel[track % 2] |= value.x >> 5U << 21U | value.y >> 5U << 10U | value.z >> 6U;
    } else {
      texel |= glm::uvec2(value.x | value.y << 16U, value.z);
    }
  }

  // What shaders/crowd/tracks.glsl computes. A skinned vertex is then moved by its bones.
  glm::vec3 offset(const BakedClip& clip, RowBlend rows, std::int32_t track) const {
    glm::vec3 value = code(clip, rows.row, track);
    if (rows.blend > 0) value += (glm::vec3(code(clip, rows.row + 1, track)) - value) * rows.blend;
    return clip.offset_min + value * clip.offset_size * (1 / largest_code);
  }
  glm::vec3 position(const BakedClip& clip, RowBlend rows, const BakedVertex& vertex) const {
    return vertex.position_track == no_track ? vertex.position
                                             : vertex.position + offset(clip, rows, vertex.position_track);
  }
};

}  // namespace zoetrope::vat
