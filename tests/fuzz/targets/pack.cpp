// Packs, each frame of which must be safe to put together.
#include "zoetrope/patch/pack.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  const patch::Pack pack = patch::read_pack(*inputs.source, inputs.paths[0]);
  if (pack.source_bytes() > 1 << 22) return;
  for (int level = 0; level < static_cast<int>(pack.levels.size()); ++level) {
    for (int frame = 0; frame < pack.frame_count(); ++frame) pack.unpack(frame, level);
  }
}
