// Every limit on what we read, in one place. Readers check them before they allocate; docs/limits.md lists
// them.
#pragma once

#include <cstdint>
#include <string_view>

namespace zoetrope::io {

struct Limit {
  std::uint64_t most;
  std::string_view unit;  ///< Completes "has 12 ...".

  /// Throws an Error with both figures if `count` is over the limit.
  void check(std::uint64_t count, std::string_view file) const;
};

namespace limits {

inline constexpr Limit file_bytes{1U << 30U, "bytes"};
inline constexpr Limit folder_entries{100'000, "files"};
inline constexpr Limit zip_bytes{1ULL << 32U, "bytes once unpacked"};
inline constexpr Limit nesting{128, "levels of nesting"};
inline constexpr Limit image_side{32'768, "pixels on one side"};
inline constexpr Limit image_pixels{16'384 * 8'192, "pixels"};

// Models
inline constexpr Limit fbx_records{30'000'000, "records and values"};
inline constexpr Limit fbx_objects{2'000'000, "objects"};
inline constexpr Limit fbx_numbers{400'000'000, "numbers in its arrays, keys and instances"};
inline constexpr Limit fbx_array{64'000'000, "numbers in one array"};
inline constexpr Limit fbx_keys{1'000'000, "keys in one curve, once repeated and sampled"};
inline constexpr Limit fbx_layers{256, "layers in one take"};
inline constexpr Limit model_nodes{65'535, "nodes"};
inline constexpr Limit model_joints{250'000, "joints and morph targets"};
inline constexpr Limit model_vertices{2'000'000, "vertices"};
inline constexpr Limit model_triangles{4'000'000, "triangles"};
inline constexpr Limit model_values{100'000'000, "numbers in its accessors"};
inline constexpr Limit model_pixels{16'384 * 16'384, "pixels in its textures"};
inline constexpr Limit frame_offsets{50'000'000, "positions and normals in its vertex frames"};
inline constexpr Limit simulation_frames{100'000, "frames"};
inline constexpr Limit simulation_materials{256, "materials"};
inline constexpr Limit polygon_work{400'000'000, "steps to cut its concave faces into triangles"};
inline constexpr Limit fbx_takes{100'000, "takes"};
inline constexpr Limit model_clips{256, "clips"};
inline constexpr Limit outfits{32, "outfits"};
inline constexpr Limit clip_seconds{3'600, "seconds in one clip"};
inline constexpr Limit bake_bytes{1U << 30U, "bytes once baked"};

// Frame animations
inline constexpr Limit animation_frames{10'000, "frames"};
inline constexpr Limit animation_pixels{1ULL << 32U, "pixels in all its frames"};
inline constexpr Limit slices{4'096, "slices"};
inline constexpr Limit slice_frames{2'000'000, "slices in all its frames"};
inline constexpr Limit sprite_layers{4'096, "layers"};
inline constexpr Limit sprite_pixels{1U << 29U, "pixels in the layers of one frame"};
inline constexpr Limit pack_bytes{1U << 30U, "bytes once packed"};

// Tile maps
inline constexpr Limit map_cells{1U << 27U, "cells in its layers"};
inline constexpr Limit map_layers{1'024, "layers"};
inline constexpr Limit map_tiles{500'000, "tiles in its tilesets"};
inline constexpr Limit map_objects{1'000'000, "objects"};
inline constexpr Limit map_defaults{4'000'000, "properties from the defaults of classes"};
inline constexpr Limit map_properties{4'096, "properties on one thing"};
inline constexpr Limit world_maps{100'000, "maps"};
inline constexpr Limit world_patterns{64, "patterns"};
inline constexpr Limit map_art_pixels{1U << 27U, "pixels in its images or tiles"};
inline constexpr Limit map_overlap{500, "tiles on top of each other in one layer, on average"};
inline constexpr Limit export_side{1'000'000, "pixels on one side as a picture"};
inline constexpr Limit export_pixels{16'384 * 16'384, "pixels as a picture"};

// Rigs
inline constexpr Limit molang_letters{20'000, "letters in a Molang script"};
inline constexpr Limit molang_depth{200, "levels of operators in a Molang script"};
inline constexpr Limit molang_steps{500'000'000, "steps of Molang to play"};
inline constexpr Limit rig_bytes{512U << 20U, "bytes"};
inline constexpr Limit rig_parts{256, "parts"};  // As many matrices as any ES 3.0 uniform block holds.
inline constexpr Limit rig_keys{200'000, "keys"};
inline constexpr Limit rig_part_keys{8'000'000, "keys times parts"};
inline constexpr Limit rig_list{256, "entries"};
inline constexpr Limit rig_points{16'384, "points in its pictures"};
inline constexpr Limit rig_picture_side{1'024, "pixels on one side"};
inline constexpr Limit rig_vertices{250'000, "vertices in its meshes"};
inline constexpr Limit rig_triangles{250'000, "triangles in its meshes"};
inline constexpr Limit rig_texture_pixels{8 * 1'024 * 1'024, "pixels in its meshes' textures"};
inline constexpr Limit blockbench_keyframes{200'000, "keyframes"};
inline constexpr Limit blockbench_animators{1'024, "animators in one animation"};
inline constexpr Limit blockbench_members{20'000, "faces, vertices or other members in one object"};

}  // namespace limits
}  // namespace zoetrope::io
