// Changes to a finished bake. Each takes its LODs away; on io::Error, nothing has changed.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Like anim::hide and anim::attach.
void hide(Bake& bake, std::span<const std::string> meshes);
void attach(Bake& bake, std::string_view joint, const anim::Model& prop,
            const glm::mat4& offset = glm::mat4(1));

/// Each name is a material's or a mesh's.
void set_team_parts(Bake& bake, std::span<const std::string> names);

void set_outfits(Bake& bake, std::vector<Outfit> outfits);

}  // namespace zoetrope::vat
