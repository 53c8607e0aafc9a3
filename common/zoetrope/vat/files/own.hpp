// What the two halves of our own format share: own.cpp has version 1, and skeleton.cpp what version 2 adds.
#pragma once

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/files/formats.hpp"

namespace zoetrope::vat {

inline constexpr std::array<std::string_view, 3> stepping_names = {"linear", "hold", "split"};
Stepping read_stepping(const io::JsonField& field);

glm::vec3 read_vec3(const io::JsonField& field);
io::Json json_of(glm::vec3 value);

/// A vertex's TEXCOORD_1 in version 2.
glm::vec2 entry_of_vertex(std::size_t vertex);

/// The manifest has its clips already, and so has the bake that is read.
void export_bones(const Bake& bake, io::Json& manifest, Export& result);
void read_bones(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                std::span<const glm::vec2> entries, Bake& bake);

}  // namespace zoetrope::vat
