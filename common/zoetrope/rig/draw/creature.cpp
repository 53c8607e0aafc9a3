#include "zoetrope/rig/creature.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"

namespace zoetrope::rig {

Rig load(const std::string& path, io::Warnings* warnings) {
  io::Warnings unheard;
  io::Warnings& heard = warnings != nullptr ? *warnings : unheard;
  const io::DiskFiles disk;
  return io::extension(path) == ".bbmodel" ? read_blockbench(disk, path, heard)
                                           : read_rig(disk.read(path), path, heard);
}

Creature::Creature(gl::Device& device, Rig rig, float metres_per_unit)
    : rig_(std::move(rig)),
      walker_(rig_, metres_per_unit),
      renderer_(device, Method::tuned, build_skin(rig_)) {}

void Creature::play(std::string_view state) {
  const int index = find(rig_.states, state);
  if (index == none) throw io::Error(rig_.name, fmt::format(R"(has no state named "{}")", state));
  walker_.request(index);
}

void Creature::draw(const scene::Frame& frame) {
  renderer_.draw(frame, rig_, walker_.posture(),
                 {.placement = walker_.placement(), .origin_m = walker_.position_m});
}

}  // namespace zoetrope::rig
