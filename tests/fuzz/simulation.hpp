// What the targets for a simulation's files share.
#pragma once

#include "zoetrope/vat/import/importer.hpp"

#include "fuzz/fuzz.hpp"

namespace zoetrope::fuzz {

/// Bakes all the files, as one folder.
inline void load_simulation(const io::Inputs& inputs) {
  const io::Inputs folder{inputs.source, inputs.source->list("")};
  io::Warnings warnings;
  if (!anim::find_frames(folder, 24, warnings)) throw io::Error(inputs.paths[0], "is no frame");
  vat::Importer importer(folder, {.crossfade_s = first_file(inputs).size() % 3 == 0 ? 0.1F : 0});
  if (run_briefly(importer)) importer.result(&warnings);
}

}  // namespace zoetrope::fuzz
