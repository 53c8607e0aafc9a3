// The calls of Crowd that change its bake, and so need its LODs made again.
#include "zoetrope/vat/crowd.hpp"
#include "zoetrope/vat/import/edit.hpp"
#include "zoetrope/vat/import/lod/levels.hpp"

namespace zoetrope::vat {

namespace {

void make_missing_lods(Bake& bake) { LevelBuilder(bake).finish(); }

}  // namespace

void Crowd::hide(const std::vector<std::string>& meshes) { vat::hide(edit(make_missing_lods), meshes); }

void Crowd::attach(std::string_view joint, const anim::Model& prop, const anim::Transform& offset) {
  vat::attach(edit(make_missing_lods), joint, prop, offset.matrix());
}

void Crowd::set_team_parts(const std::vector<std::string>& names) {
  vat::set_team_parts(edit(make_missing_lods), names);
}

}  // namespace zoetrope::vat
