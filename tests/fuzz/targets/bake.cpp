// Bakes in our layout and in OpenVAT's, on through LODs.
#include "zoetrope/vat/import/files/bake_writer.hpp"
#include "zoetrope/vat/import/files/formats.hpp"
#include "zoetrope/vat/import/lod/levels.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  std::optional<vat::Bake> bake = vat::read_bake({inputs.source, inputs.source->list("")}, warnings);
  if (!bake) throw io::Error(inputs.paths[0], "is no bake");
  vat::LevelBuilder(*bake).finish();
}
