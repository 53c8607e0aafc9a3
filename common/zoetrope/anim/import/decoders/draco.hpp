// Draco-compressed meshes. The library is large, so a page has it as a module of its own, which is fetched
// when a file needs it and answers with an archive.
#pragma once

#include <string>
#include <tuple>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::anim {

struct DracoAttribute {
  std::uint32_t id = 0;
  float largest_code = 1;  ///< To divide by, if the glTF accessor says that the values are normalised.
  std::vector<float> values;
};

struct DracoMesh {
  std::string fault;
  std::vector<std::uint32_t> indices;
  std::vector<DracoAttribute> attributes;
};

/// False in a build without the library, and on a page that could not fetch it.
bool has_draco_decoder();

DracoMesh decode_draco_mesh(io::ByteView compressed);

inline auto fields_of(DracoAttribute& v) { return std::tie(v.id, v.largest_code, v.values); }
inline auto fields_of(DracoMesh& v) { return std::tie(v.fault, v.indices, v.attributes); }

}  // namespace zoetrope::anim
