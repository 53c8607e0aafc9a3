#include "named_layers.hpp"

#include <algorithm>

namespace zoetrope::parallax {
namespace {

std::size_t place_in(const std::string& list, const std::string& name) {
  return list.empty() ? std::string::npos : ("," + list + ",").find("," + name + ",");
}

class WatchedLoading final : public io::TaskOf<tiles::Map> {
 public:
  WatchedLoading(std::unique_ptr<io::TaskOf<tiles::Map>> loading, NamedLayers& layers)
      : loading_(std::move(loading)), layers_(layers) {}

  bool step() override { return loading_->step(); }
  float progress() const override { return loading_->progress(); }

 private:
  tiles::Map take() override {
    tiles::Map map = loading_->result(&warnings_);
    layers_.apply(map);
    return map;
  }

  std::unique_ptr<io::TaskOf<tiles::Map>> loading_;
  NamedLayers& layers_;
};

}  // namespace

void NamedLayers::declare(app::Options& options) {
  options.text("--hide A,B,...", hidden_, "Hide the layers of these names, in every map of a world")
      .of_input()
      .repeatable();
  options.text("--show A,B,...", shown_, "Show the layers of these names, which the editor had hidden")
      .of_input()
      .repeatable();
}

void NamedLayers::choose(const std::string& name, bool visible) {
  for (std::string* list : {&hidden_, &shown_}) {
    if (const std::size_t place = place_in(*list, name); place != std::string::npos)
      list->erase(place > 0 ? place - 1 : 0, name.size() + 1);
  }
  std::string& list = visible ? shown_ : hidden_;
  list += (list.empty() ? "" : ",") + name;
  for (Entry& entry : entries_) {
    if (entry.name == name) entry.visible = visible;
  }
}

void NamedLayers::apply(tiles::Map& map) {
  auto next = entries_.begin();
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    tiles::Layer& layer = map.scene.layers[index];
    if (map.layers[index].continues) {
      layer.visible = map.scene.layers[index - 1].visible;
      continue;
    }
    if (place_in(shown_, layer.name) != std::string::npos) layer.visible = true;
    if (place_in(hidden_, layer.name) != std::string::npos) layer.visible = false;
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&](const Entry& one) { return one.name == layer.name; });
    if (entry == entries_.end()) entry = entries_.insert(next, {layer.name, layer.visible});
    entry->visible = entry->visible || layer.visible;
    next = entry + 1;
  }
}

void NamedLayers::watch(tiles::World& world) {
  for (tiles::WorldMap& map : world.maps) {
    map.start_loading = [this,
                         start = std::move(map.start_loading)]() -> std::unique_ptr<io::TaskOf<tiles::Map>> {
      return std::make_unique<WatchedLoading>(start(), *this);
    };
  }
}

}  // namespace zoetrope::parallax
