// glTF 2.0 in and out.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

/// Reads the default scene of a .glb or .gltf. Vertices keep the file's order, with the scene's nodes taken
/// depth first; of an accessor that several primitives share, only those that are drawn. `second_uv`, if
/// given, gets each vertex's TEXCOORD_1. Throws io::Error.
Model read_gltf(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
                std::vector<glm::vec2>* second_uv = nullptr);

/// A .glb of the model. A part whose vertices all follow one joint alone becomes a mesh on that joint's node,
/// with the inverse bind applied; the others share a skin, with their four heaviest influences. Morph
/// targets, vertex frames, inherit modes and clips' travel are not written.
io::Bytes write_glb(const Model& model, std::span<const glm::vec2> second_uv = {});

}  // namespace zoetrope::anim
