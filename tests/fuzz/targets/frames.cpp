// GIF, APNG, WebP, sheets and lists of images, on through packing.
#include "zoetrope/patch/packer.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  // The first frame tells whether the rest are worth the time.
  const std::optional<patch::Frame> first = patch::open_frames(inputs, warnings)->next();
  if (first && first->image.pixels.size() > 1 << 16) return;
  patch::Loader loader(patch::open_frames(inputs, warnings));
  if (!run_briefly(loader)) return;
  patch::Packer packer(loader.result(), patch::Layout::cells);
  run_briefly(packer);
}
