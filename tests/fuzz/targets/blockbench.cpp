// Blockbench projects, which must also save as rig files, and walk.
#include "zoetrope/rig/import/blockbench.hpp"

#include "zoetrope/rig/files/read.hpp"
#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/skin.hpp"
#include "zoetrope/rig/walker.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const rig::Rig creature = rig::read_blockbench(*inputs.source, inputs.paths[0], warnings);
  try {
    rig::read_rig(io::bytes_of(rig::write_rig(creature)), "rig", warnings);
  } catch (const io::Error& error) {
    throw std::logic_error(error.what());
  }
  rig::build_skin(creature);
  rig::Walker walker(creature);
  walker.steer({1, 0});
  walker.advance(0.5, {});
}
