// Tiled's worlds, and LDtk's projects and levels.
#include "zoetrope/tiles/map.hpp"
#include "zoetrope/tiles/queries.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const tiles::World world = tiles::load_world(*inputs.source, inputs.paths[0], &warnings);
  for (const tiles::WorldMap* map : {&world.maps.front(), &world.maps.back()}) {
    const std::unique_ptr<io::TaskOf<tiles::Map>> task = map->start_loading();
    if (run_briefly(*task)) tiles::shapes_in(task->result(&warnings), {{-20, -20}, {40, 40}});
  }
}
