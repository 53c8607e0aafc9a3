// What the parts of our own format share: own.cpp has the mesh and the tracks, skeleton.cpp the bones, and
// lods.cpp the LODs.
#pragma once

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/files/formats.hpp"

namespace zoetrope::vat {

inline constexpr std::array<std::string_view, 3> stepping_names = {"linear", "hold", "split"};
Stepping read_stepping(const io::JsonField& field);

glm::vec3 read_vec3(const io::JsonField& field);
io::Json json_of(glm::vec3 value);

/// A vertex's TEXCOORD_1: its tracks in version 1, and its entry of the vertex table in version 2.
glm::vec2 second_uv_of(const Bake& bake, std::size_t vertex);

/// The manifest has its clips already, and so has the bake that is read.
void export_bones(const Bake& bake, io::Json& manifest, Export& result);
void read_bones(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                Bake& bake);

/// Version 2's tracks and weights. The bones come first.
void export_vertex_table(const Bake& bake, io::Json& manifest, Export& result);
void read_vertex_table(const io::FileSource& files, const std::string& path,
                       std::span<const glm::vec2> entries, Bake& bake);

void export_lods(const Bake& bake, io::Json& manifest, Export& result);

}  // namespace zoetrope::vat
