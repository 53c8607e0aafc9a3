// Bakes in our layout and in OpenVAT's, on through detail levels.
#include "zoetrope/vat/bake_files.hpp"
#include "zoetrope/vat/levels.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  std::optional<vat::Bake> bake = vat::read_bake({inputs.source, inputs.source->list("")}, warnings);
  if (!bake) throw io::Error(inputs.paths[0], "is no bake");
  vat::LevelBuilder(*bake).finish();
}
