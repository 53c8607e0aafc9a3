// read_gltf, with what only our own callers need.
#pragma once

#include "zoetrope/anim/reading.hpp"

namespace zoetrope::anim::gltf {

struct ReadOptions {
  Wanted wanted = Wanted::model;
  std::vector<glm::vec2>* second_uv = nullptr;
  bool from_last_set = false;  ///< `second_uv` gets a mesh's last TEXCOORD_n, whichever that is.
};

Model read(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
           const ReadOptions& options);

}  // namespace zoetrope::anim::gltf
