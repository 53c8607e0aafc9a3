#include "demo.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/json.hpp"
#include "zoetrope/io/path.hpp"

namespace zoetrope::grass {

GrassDemo::GrassDemo(app::Shell& shell) : shell_(shell) { declare_options(shell.options()); }

/// Reads everything before it changes anything, so one bad file leaves the meadow as it was.
void GrassDemo::open(const io::Inputs& inputs) {
  const std::vector<std::string> paths = inputs.with_extension({".json", ".png"});
  for (const std::string& path : inputs.paths) {
    if (std::find(paths.begin(), paths.end(), path) != paths.end()) continue;
    if (inputs.source->is_folder(path) && !paths.empty()) continue;
    if (!inputs.source->is_folder(path)) inputs.source->read(path);  // A missing file says so itself.
    throw io::Error(path, "expected settings (.json) or a map (.png)");
  }

  const app::Options& options = shell_.options();
  const auto is_named = [&](const MapSlot& slot) {
    return options.given(slot.option) && !slot.address.empty();
  };
  SettingsFile file = file_;
  io::Warnings warnings;
  std::array<MapFile, 2> loose;
  for (const std::string& path : paths) {
    // A page fetches the maps that the options name as inputs too.
    const auto is_this = [&](const MapSlot& slot) {
      return is_named(slot) && io::file_name(slot.address) == path;
    };
    if (std::any_of(maps_.begin(), maps_.end(), is_this)) continue;
    if (io::extension(path) == ".json") {
      file = read_settings(inputs.source->read(path), path, warnings);
      continue;
    }
    MapFile& map = loose[io::lower_case(io::file_name(path)).find("density") != std::string::npos ? 1 : 0];
    if (!map.name.empty()) {
      io::warn(
          warnings, map.name,
          fmt::format("left out for {}; a density map needs \"density\" in its name", io::file_name(path)));
    }
    map = {path, inputs.source->read(path)};
  }

  // A map that nothing here replaces stays, unless this is the way back to the built-in land.
  int given = 0;
  int kept = 0;
  for (std::size_t kind = 0; kind < maps_.size(); ++kind) {
    const MapSlot& slot = maps_[kind];
    MapFile& map = file.*slot.file;
    if (is_named(slot)) {
      map = {slot.address, inputs.source->read(slot.address)};
    } else if (!loose[kind].name.empty() || inputs.paths.empty()) {
      map = std::move(loose[kind]);
      given += int{!map.name.empty()};
    } else if (map.name.empty() || map == file_.*slot.file) {
      map = file_.*slot.file;
      kept += int{!map.name.empty()};
    } else {
      ++given;
    }
  }
  adopt(std::move(file));
  maps_are_inputs_ = given > 0 && kept == 0;
  shell_.warn(warnings);

  // Options win over the files that are named beside them.
  if (std::exchange(started_, true)) return;
  if (options.given("--preset")) choose_preset(preset_);
  options.apply_again("--blades", "--no-sorting");
}

/// Throws, and changes nothing, if a map does not decode.
void GrassDemo::adopt(SettingsFile file) {
  std::array<std::optional<Map>, 2> changed;
  for (std::size_t kind = 0; kind < maps_.size(); ++kind) {
    MapFile& map = file.*maps_[kind].file;
    if (map != file_.*maps_[kind].file)
      changed[kind] = map.name.empty() ? Map() : decode_map(map.contents, map.name);
    map.name = std::string(io::file_name(map.name));
  }
  for (std::size_t kind = 0; kind < maps_.size(); ++kind) {
    MapSlot& slot = maps_[kind];
    if (changed[kind]) (land_.*slot.set)(std::move(*changed[kind]));
    const bool is_gone = changed[kind] || (file.*slot.file).name.empty();
    if (is_gone && (started_ || !shell_.options().given(slot.option))) slot.address.clear();
  }
  file_ = std::move(file);
}

void GrassDemo::replace_map(MapSlot& slot, MapFile map) {
  SettingsFile file = file_;
  file.*slot.file = std::move(map);
  adopt(std::move(file));
  maps_are_inputs_ = false;
}

/// A preset leaves the size of the field and the land as they are.
Settings GrassDemo::with_preset(std::size_t index) const {
  Settings settings = presets()[index].settings;
  settings.blades = file_.settings.blades;
  for (const auto kept : {&Settings::field_m, &Settings::relief_m, &Settings::map_size_m})
    settings.*kept = file_.settings.*kept;
  return settings;
}

void GrassDemo::choose_preset(std::size_t index) {
  preset_ = index;
  file_.settings = with_preset(index);
}

void GrassDemo::freeze(bool frozen) {
  frozen_ = frozen;
  frozen_orbit_ = walker_.orbit();
}

bool GrassDemo::on_event(const app::Event& event) {
  using Kind = app::Event::Kind;
  constexpr float pointer_rests_s = 3;
  walker_.on_event(event);
  if (event.kind == Kind::hover || event.kind == Kind::press) {
    pointer_px_ = event.position;
    pointer_left_s_ = pointer_rests_s;
  } else if (event.kind == Kind::drag || event.kind == Kind::pan) {
    pointer_left_s_ = 0;
  }
  if (event.kind != Kind::key_down || event.modifiers.control || event.modifiers.alt) return false;
  if (event.key >= '1' && event.key < '1' + static_cast<int>(presets().size()))
    choose_preset(event.key - '1');
  if (event.key == 'g') file_.grass = !file_.grass;
  if (event.key == 'f') freeze(!frozen_);
  if (event.key == app::key::home) walker_.go_home();
  return false;
}

void GrassDemo::update(const app::Frame& frame) {
  load_ = workload().can_thin ? frame.load : 1;
  walker_.update(shell_, frame, file_.scroll_m_s);
  const float heading_deg = file_.settings.wind_heading_deg;
  if (drawn_heading_deg_.value_or(heading_deg) != heading_deg)
    wind_shift_.turn(*drawn_heading_deg_, heading_deg, walker_.position_m(), frame.time_s);
  drawn_heading_deg_ = heading_deg;
  view_ = walker_.view(walker_.orbit(), frame, file_.settings, land_);
  push_with_pointer(frame);
}

/// Pushes all along the way from the last frame's place, so that a quick stroke leaves no gaps.
void GrassDemo::push_with_pointer(const app::Frame& frame) {
  constexpr float reach_m = 26;
  constexpr float radius_m = 0.75F;
  constexpr double stride_m = 0.15;
  const std::optional<glm::dvec2> from = std::exchange(last_push_m_, std::nullopt);
  if (pointer_left_s_ <= 0) return;
  pointer_left_s_ -= frame.real_delta_s;
  const std::optional<glm::vec3> hit =
      land_.hit(file_.settings, view_.ray_through(pointer_px_), walker_.position_m(),
                0.5F * file_.settings.height_m, reach_m);
  if (!hit) return;

  const glm::dvec2 to = walker_.position_m() + glm::dvec2(hit->x, hit->z);
  const glm::dvec2 way = from && glm::distance(*from, to) < reach_m ? to - *from : glm::dvec2(0);
  const int strides = 1 + static_cast<int>(glm::length(way) / stride_m);
  for (int left = strides - 1; left >= 0; --left) {
    trail_.push({.position_m = to - way * (static_cast<double>(left) / strides), .radius_m = radius_m},
                frame.time_s);
  }
  last_push_m_ = to;
}

void GrassDemo::draw(const app::Frame& frame) {
  if (!meadow_) meadow_.emplace(shell_.device());
  const scene::View frozen_view = frozen_ ? walker_.view(frozen_orbit_, frame, file_.settings, land_) : view_;
  const gl::Pass pass(shell_.device(), {.clear_depth = true});
  Settings settings = file_.settings;
  settings.blades = app::thinned(settings.blades, load_);
  drawn_ = meadow_->draw(settings, land_,
                         {.view = view_,
                          .scroll_m = walker_.position_m(),
                          .time_s = frame.time_s,
                          .seed = shell_.seed(),
                          .method = shell_.mode() == app::Mode::classic ? Method::classic : Method::tuned,
                          .grass = file_.grass,
                          .trail = &trail_,
                          .optimisations = file_.optimisations,
                          .overlay = overlay_,
                          .culling_view = &frozen_view,
                          .wind_shift = wind_shift_});
}

app::Workload GrassDemo::workload() const {
  const Settings& settings = file_.settings;
  return {
      .key = app::fingerprint(settings.blades, settings.field_m, settings.height_m, settings.width_m,
                              settings.flowers, settings.plumes, file_.grass, land_.revision(), frozen_),
      .drawn = app::thinned(settings.blades, load_),
      .wanted = settings.blades,
      .unit = "blades",
      .can_thin = file_.grass && settings.blades == Settings().blades && !shell_.options().given("--blades")};
}

app::Demo::Link GrassDemo::link() const {
  const auto is_unnamed = [&](const MapSlot& slot) {
    return !(file_.*slot.file).name.empty() && slot.address.empty();
  };
  const bool lacks_maps = !maps_are_inputs_ && std::any_of(maps_.begin(), maps_.end(), is_unnamed);
  return {.needs_inputs = maps_are_inputs_,
          .lacks = lacks_maps ? "the maps, which saved settings do" : nullptr};
}

void GrassDemo::describe(io::Json& state) const {
  state["settings"] =
      io::Json::parse(print_settings({file_.settings, file_.optimisations, file_.grass, file_.scroll_m_s}));
  state["position"] = {walker_.position_m().x, walker_.position_m().y};
  state["maps"] = io::Json::array({file_.height_map.name, file_.density_map.name});
  state["tiles"] = drawn_.tiles;
  state["blades"] = drawn_.blades;
  state["marks"] = trail_.marks_at(shell_.clock().time_s);
}

}  // namespace zoetrope::grass
