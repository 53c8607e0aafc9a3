// Tiled's .world file: maps that are listed, and patterns that find more by their names.
#pragma once

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles::tiled {

World read_world(const io::FileSource& files, const std::string& path, io::Warnings& warnings);

}  // namespace zoetrope::tiles::tiled
