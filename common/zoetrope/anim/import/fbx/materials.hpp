// FBX's own Lambert and Phong materials, and the physically based ones that Maya and 3ds Max add to them.
#pragma once

#include "zoetrope/anim/import/fbx/textures.hpp"

namespace zoetrope::anim::fbx {

/// A vertex has one pair of texture coordinates, which the material's first texture chooses.
struct Look {
  Material material;
  Placement placement{};
};

/// Its images count among those of `textures`. Throws io::Error.
Look read_material(const Document& document, const Object& object, const UvSets& uv_sets, Textures& textures,
                   io::Warnings& warnings);

}  // namespace zoetrope::anim::fbx
