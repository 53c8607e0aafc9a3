// Rig files, which must also read back as they are written, and play.
#include "zoetrope/rig/files/read.hpp"
#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/machine.hpp"
#include "zoetrope/rig/skin.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const rig::Rig creature = rig::read_rig(first_file(inputs), "rig", warnings);
  const std::string text = rig::write_rig(creature);
  try {
    if (rig::write_rig(rig::read_rig(io::bytes_of(text), "rig", warnings)) != text)
      throw io::Error("rig", "changed");
  } catch (const io::Error& error) {
    throw std::logic_error(error.what());
  }
  rig::build_skin(creature);
  rig::TunedMachine tuned(creature);
  rig::ClassicMachine classic(creature);
  for (rig::Machine* machine : std::initializer_list<rig::Machine*>{&tuned, &classic}) {
    for (int state = 0; state < rig::count(creature.states); ++state) {
      machine->request(state);
      machine->advance(0.7);
    }
  }
}
