// The editor's layers by name, so that one checkbox serves all the maps of a world.
#pragma once

#include "zoetrope/app/options/options.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::parallax {

class NamedLayers {
 public:
  struct Entry {
    std::string name;
    bool visible = true;
  };

  /// Adds --hide and --show.
  void declare(app::Options& options);

  /// Back to front. They are learnt from the maps as those are loaded.
  const std::vector<Entry>& entries() const { return entries_; }
  void forget_entries() { entries_.clear(); }

  /// Takes effect at the next apply().
  void choose(const std::string& name, bool visible);
  app::Options::Changes chosen() const { return {{"--hide", hidden_}, {"--show", shown_}}; }

  /// Learns the map's layers, and shows or hides those that have been chosen.
  void apply(tiles::Map& map);

  /// Has each of the world's maps go through apply() as it is loaded. This must outlive the world.
  void watch(tiles::World& world);

 private:
  std::vector<Entry> entries_;
  std::string hidden_;  ///< Names with commas between, like the next.
  std::string shown_;
};

}  // namespace zoetrope::parallax
