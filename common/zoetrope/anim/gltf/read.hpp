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

/// What a file says of the character in it.
struct Hints {
  std::optional<Forward> forward;  ///< A VRM's and our own exports' is stated, and Blockbench's is its habit.
  bool is_stated = false;
  std::map<std::string, int> humanoid;  ///< The node for each of VRM's bones.
};

struct ReadOptions {
  Decoders decoders = png_decoders();
  Wanted wanted = Wanted::model;
  std::vector<glm::vec2>* second_uv = nullptr;   ///< Gets each vertex's last TEXCOORD_n.
  std::map<int, Material>* materials = nullptr;  ///< Gets those in use, by their index in the file.
  Hints* hints = nullptr;
};

/// Reads the default scene of a .glb or .gltf. Vertices keep the file's order, with the scene's nodes taken
/// depth first; of an accessor that several primitives share, only those that are drawn. Throws io::Error.
Model read(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
           const ReadOptions& options);

/// One of `forward_names`; +z if the field does not exist.
Forward read_forward(const io::JsonField& field);

}  // namespace zoetrope::anim::gltf
