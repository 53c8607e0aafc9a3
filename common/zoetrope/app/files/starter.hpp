// Small projects for other engines, each with one of players/ and the data that a demo has made.
#pragma once

#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

struct Starter {
  std::string_view demo;
  std::string_view player;        ///< Its folder of players/.
  std::string_view player_place;  ///< Where the project has it.
  std::string_view data_place;
};

/// players/starters/DEMO-PLAYER, with the player and `data` in their places, as a zip. The demo's
/// `assets` have players.zip.
io::Bytes zip_project(const Starter& starter, std::span<const io::EmbeddedFile> assets,
                      std::span<const io::OutputFile> data);

/// If `inputs` are a project that holds `manifest`, such as "bake/bake.json", the folder with its data.
io::Inputs data_of_project(io::Inputs inputs, std::string_view manifest);

}  // namespace zoetrope::app
