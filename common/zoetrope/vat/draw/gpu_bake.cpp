#include "zoetrope/vat/draw/gpu_bake.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {
namespace {

/// The inputs of shaders/crowd/tuned.vert.
struct GpuVertex {
  glm::vec4 position;  ///< And its error.
  glm::vec4 normal;    ///< And the share of team colour.
  glm::vec2 uv;
  glm::u16vec4 color;
  glm::ivec2 tracks;
  std::array<std::uint32_t, 8> influences{};  ///< A place in the row, and the weight << 16.
};

/// The Clip of shaders/crowd/clips.glsl, laid out by std140.
struct PackedClip {
  glm::vec3 offset_min;
  float steps;
  glm::vec3 offset_unit;
  float normal_steps;
  std::int32_t first_position;
  std::int32_t first_normal;
  std::int32_t narrow;
  std::int32_t flags;
  Sphere sphere;
};
static_assert(sizeof(PackedClip) * io::limits::model_clips.most == gl::Limits{}.uniform_block_bytes);

enum : std::int32_t { loops = 1, splits = 2, holds = 4 };

std::vector<GpuVertex> pack_vertices(const Bake& bake) {
  std::vector<GpuVertex> packed;
  packed.reserve(bake.vertices.size());
  for (const BakedVertex& vertex : bake.vertices) {
    GpuVertex& out = packed.emplace_back(GpuVertex{{vertex.position, vertex.error},
                                                   {vertex.normal, 0},
                                                   vertex.uv,
                                                   vertex.color,
                                                   {vertex.position_track, vertex.normal_track}});
    auto slot = out.influences.begin();
    for (const BoneWeight& influence : used(vertex.bones)) {
      const std::vector<std::uint16_t>& bones = bake.skinning_bones;
      *slot++ = (std::lower_bound(bones.begin(), bones.end(), influence.bone) - bones.begin()) |
                std::uint32_t{influence.weight} << 16U;
    }
  }
  for (const Level& lod : bake.levels) {
    for (const anim::Part& part : lod.parts) {
      const bool painted = lod.painted && takes_paint(part.material);
      for (const std::uint32_t v : std::span(bake.indices).subspan(part.first_index, part.index_count)) {
        const glm::u16vec4 paint = bake.vertices[v].paint;
        packed[v].normal.w =
            painted ? static_cast<float>(paint.a) / largest_code : static_cast<float>(part.team);
        if (painted) packed[v].color = {glm::u16vec3(paint), 65535};
      }
    }
  }
  return packed;
}

std::vector<glm::uvec4> skinning_texels(const Bake& bake, const BoneRows& rows) {
  std::vector<glm::uvec4> texels;
  const std::size_t stride = rows.texels_in_bone();
  for (std::size_t first = 0; first < rows.texels.size(); first += bake.skeleton.bones.size() * stride) {
    for (const std::uint16_t bone : bake.skinning_bones)
      std::copy_n(&rows.texels[first + bone * stride], stride, std::back_inserter(texels));
  }
  return texels;
}

/// Lays every clip's texels end to end, a page at a time, so that no second copy of the bake is made.
template <class TexelsOf>
gl::Texture upload(gl::Device& device, const Bake& bake, TexelsOf texels_of, gl::Format format) {
  using Texel = typename std::decay_t<std::invoke_result_t<TexelsOf, const BakedClip&>>::value_type;
  std::uint64_t count = 0;
  for (const BakedClip& clip : bake.clips) count += std::invoke(texels_of, clip).size();
  const TexelGrid grid(count);
  gl::Texture texture(
      device, {.width = TexelGrid::width, .height = grid.height(), .layers = grid.layers, .format = format});

  const std::size_t page_texels = std::size_t{TexelGrid::width} * grid.height();
  std::vector<Texel> page;
  int layer = 0;
  const auto flush = [&] {
    page.resize(page_texels, Texel(0));
    texture.write({0, 0, TexelGrid::width, grid.height()}, io::bytes_of(page), layer++);
    page.clear();
  };
  for (const BakedClip& clip : bake.clips) {
    const std::vector<Texel>& texels = std::invoke(texels_of, clip);
    for (std::span<const Texel> rest = texels; !rest.empty();) {
      const std::size_t taken = std::min(rest.size(), page_texels - page.size());
      page.insert(page.end(), rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(taken));
      rest = rest.subspan(taken);
      if (page.size() == page_texels) flush();
    }
  }
  if (layer < grid.layers) flush();
  return texture;
}

}  // namespace

int first_bone_texel(const Bake& bake, std::size_t clip) {
  std::size_t texels = 0;
  for (const BakedClip& before : std::span(bake.clips).first(clip))
    texels += before.bones.rows() * before.bones.texels_in_bone() * bake.skinning_bones.size();
  return static_cast<int>(texels);
}

GpuBake::GpuBake(gl::Device& device, const Bake& bake)
    : device_(device),
      bake_(bake),
      keys_(choose_key_poses(bake, std::min(most_key_poses, most_pictured_poses / bake.outfit_count()))),
      vertices_(device, {.contents = io::bytes_of(pack_vertices(bake))}),
      indices_(device, cut_meshes(), bake.vertices.size()),
      positions_(upload(device, bake, &BakedClip::positions, gl::Format::rg32ui)),
      normals_(upload(device, bake, &BakedClip::normals, gl::Format::rg8)) {
  io::limits::model_clips.check(bake.clips.size(), bake.name);
  if (bake.position_tracks + bake.normal_tracks > 0) variants_ |= Surfaces::tracks;
  if (bake.has_team_parts()) variants_ |= Surfaces::team;
  if (!bake.skinning_bones.empty()) {
    bones_ = upload(
        device, bake, [&](const BakedClip& clip) { return skinning_texels(bake, clip.bones); },
        gl::Format::rgba32ui);
    variants_ |= Surfaces::bones;
  }
  if (std::any_of(bake.vertices.begin(), bake.vertices.end(),
                  [](const BakedVertex& v) { return used(v.bones).size() > 4; }))
    variants_ |= Surfaces::extras;

  std::vector<PackedClip> clips;
  std::int32_t first_position = 0;
  std::int32_t first_normal = 0;
  for (const BakedClip& clip : bake.clips) {
    first_bone_texels_.push_back(vat::first_bone_texel(bake, clips.size()));
    spheres_.push_back({clip.bounds.centre(), std::max(clip.bounds.diagonal() / 2, 1e-20F)});
    const std::int32_t flags = (clip.loops ? loops : 0) | (clip.stepping == Stepping::split ? splits : 0) |
                               (clip.stepping == Stepping::hold ? holds : 0);
    clips.push_back({clip.offset_min, static_cast<float>(clip.steps), clip.offset_size / 65535.0F,
                     static_cast<float>(clip.normal_steps), first_position, first_normal, int{clip.narrow()},
                     flags, spheres_.back()});
    first_position += static_cast<std::int32_t>(clip.positions.size());
    first_normal += static_cast<std::int32_t>(clip.normals.size());
  }
  clips_ = gl::Buffer(device, {.kind = gl::BufferKind::uniforms,
                               .contents = io::bytes_of(clips),
                               .bytes = sizeof(PackedClip) * io::limits::model_clips.most});
}

std::vector<std::uint32_t> GpuBake::cut_meshes() {
  std::vector<std::uint32_t> indices;
  for (std::size_t outfit = 0; outfit < bake_.outfit_count(); ++outfit) {
    const auto is_worn = [&](const anim::Part& part) { return (bake_.wearers_of(part) >> outfit & 1U) != 0; };
    const SlabbedMesh& mesh = meshes_.emplace_back(cut_into_slabs(bake_, keys_, is_worn));
    first_indices_.push_back(static_cast<int>(indices.size()));
    indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
  }
  return indices;
}

gl::Mesh GpuBake::mesh_with(const gl::Stream& instances) const {
  using gl::Scalar;
  const gl::Stream vertices{vertices_,
                            sizeof(GpuVertex),
                            {{0, Scalar::f32, 4, offsetof(GpuVertex, position)},
                             {1, Scalar::f32, 4, offsetof(GpuVertex, normal)},
                             {2, Scalar::f32, 2, offsetof(GpuVertex, uv)},
                             {3, Scalar::unorm16, 4, offsetof(GpuVertex, color)},
                             {4, Scalar::i32, 2, offsetof(GpuVertex, tracks)},
                             {5, Scalar::u32, 4, offsetof(GpuVertex, influences)},
                             {6, Scalar::u32, 4, offsetof(GpuVertex, influences) + sizeof(glm::uvec4)}}};
  return {device_, {{vertices, instances}, &indices_.buffer, indices_.type}};
}

void GpuBake::set_uniforms(const gl::Program& program) const {
  const auto height_shift = [](const gl::Texture& texture) {
    return std::countr_zero<unsigned>(texture.height());
  };
  program.set("Clips", clips_);
  program.set("u_positions", positions_);
  program.set("u_normals", normals_);
  program.set("u_height_shifts", glm::ivec2(height_shift(positions_), height_shift(normals_)));
  program.set("u_track_counts", glm::ivec2(bake_.position_tracks, bake_.normal_tracks));
  if (bake_.skinning_bones.empty()) return;
  program.set("u_bones", bones_);
  program.set("u_bones_height_shift", height_shift(bones_));
  program.set("u_pivot", bake_.skeleton.pivot);
}

}  // namespace zoetrope::vat
