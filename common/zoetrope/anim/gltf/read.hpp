// glTF 2.0 in.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "zoetrope/anim/reading.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/text/json_fwd.hpp"

namespace zoetrope::anim::gltf {

class Document;

/// What turns a file's images and compressed meshes into plain data.
struct Decoders {
  io::ImageSize (*image_size)(io::ByteView file, std::string_view name);
  io::Image (*image)(io::ByteView file, std::string_view name);
  /// As in import/compression.hpp. Without one, a file that needs it is refused.
  io::Bytes (*meshopt)(const io::JsonField& extension, io::ByteView compressed) = nullptr;
  std::map<std::string, std::vector<double>> (*draco)(Document&, const io::JsonField& primitive) = nullptr;
};

/// PNG images and no compression, which is all that our own files need.
Decoders png_decoders();

struct ReadOptions {
  Decoders decoders = png_decoders();
  Wanted wanted = Wanted::model;
  std::vector<glm::vec2>* second_uv = nullptr;   ///< Gets each vertex's last TEXCOORD_n.
  std::map<int, Material>* materials = nullptr;  ///< Gets those in use, by their index in the file.
};

/// Reads the default scene of a .glb or .gltf. Vertices keep the file's order, with the scene's nodes taken
/// depth first; of an accessor that several primitives share, only those that are drawn. Throws io::Error.
Model read(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
           const ReadOptions& options);

}  // namespace zoetrope::anim::gltf
