#include "demo.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/json.hpp"
#include "zoetrope/io/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::grass {

GrassDemo::GrassDemo(app::Shell& shell) : shell_(shell) { declare_options(shell.options()); }

void GrassDemo::declare_options(app::Options& options) {
  std::vector<std::string> preset_names;
  for (const Preset& preset : presets()) preset_names.emplace_back(preset.name);
  const auto parse_scroll = [this](const std::string& text) {
    const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
    if (std::hypot(numbers[0], numbers[1]) > most_scroll_m_s) {
      throw app::UsageError(fmt::format("expected a speed of up to {}", most_scroll_m_s));
    }
    file_.scroll_m_s = {numbers[0], numbers[1]};
  };

  options.number("--blades N", file_.settings.blades, least_blades, most_blades,
                 "Blades on each square of the field's size");
  options.text("--height-map PNG", first_maps_[0], "The land: black is low and white is high");
  options.text("--density-map PNG", first_maps_[1], "Where grass grows: black is bare and white is full");
  options.choice("--preset golden|spring|pampas|storm", preset_, preset_names, "Plants, weather and light");
  options.custom("--scroll X,Z", "The camera's speed, in metres a second", parse_scroll,
                 [this] { return fmt::format("{:g},{:g}", file_.scroll_m_s.x, file_.scroll_m_s.y); });
  walker_.declare(options);
  options.flag("--no-grass", no_grass_, "Draw only the land and the sky");
  options.choice("--overlay none|tiles|levels|mask", overlay_, {"none", "tiles", "levels", "mask"},
                 "What tuned colours the blades by");
  options.flag("--freeze-culling", first_frozen_, "Cull for the default camera, wherever --orbit is");
  options.output("--save-settings OUT.json", "Write the settings", [this](const std::string& path) {
    io::write_file(path, io::bytes_of(print_settings(file_)));
  });
}

/// Reads everything before it changes anything, so one bad file leaves the meadow as it was.
void GrassDemo::open(const io::Inputs& inputs) {
  const std::vector<std::string> paths = inputs.with_extension({".json", ".png"});
  for (const std::string& path : inputs.paths) {
    if (std::find(paths.begin(), paths.end(), path) != paths.end()) continue;
    if (inputs.source->is_folder(path) && !paths.empty()) continue;
    if (!inputs.source->is_folder(path)) inputs.source->read(path);  // A missing file says so itself.
    throw io::Error(path, "expected settings (.json) or a map (.png)");
  }

  SettingsFile file = file_;
  io::Warnings warnings;
  std::array<std::pair<Map, std::string>, 2> maps;
  for (const std::string& path : paths) {
    // A page fetches the maps that the options name as inputs too.
    const auto is_this = [&](const std::string& option) { return io::file_name(option) == path; };
    if (!started_ && std::any_of(first_maps_.begin(), first_maps_.end(), is_this)) continue;
    const io::Bytes contents = inputs.source->read(path);
    if (io::extension(path) == ".json") {
      file = read_settings(contents, path, warnings);
      continue;
    }
    auto& [map, name] =
        maps[io::lower_case(io::file_name(path)).find("density") != std::string::npos ? 1 : 0];
    if (!name.empty())
      io::warn(
          warnings, name,
          fmt::format("left out for {}; a density map needs \"density\" in its name", io::file_name(path)));
    map = decode_map(contents, path);
    name = path;
  }

  std::swap(file_, file);
  for (const MapKind kind : {MapKind::heights, MapKind::densities}) {
    auto& [map, name] = maps[static_cast<std::size_t>(kind)];
    if (!name.empty()) set_map(kind, std::move(map), name);
  }
  if (!std::exchange(started_, true)) start(file, *inputs.source);
  shell_.warn(warnings);
}

/// Options win over the files that are named beside them.
void GrassDemo::start(const SettingsFile& asked, const io::FileSource& source) {
  const app::Options& options = shell_.options();
  if (options.given("--preset")) choose_preset(preset_);
  if (options.given("--blades")) file_.settings.blades = asked.settings.blades;
  if (options.given("--scroll")) file_.scroll_m_s = asked.scroll_m_s;
  if (no_grass_) file_.grass = false;
  if (first_frozen_) frozen_orbit_ = Walker::home_orbit();
  for (const MapKind kind : {MapKind::heights, MapKind::densities}) {
    const std::string& path = first_maps_[static_cast<std::size_t>(kind)];
    if (!path.empty()) open_map(kind, source, path);
  }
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

void GrassDemo::open_map(MapKind kind, const io::FileSource& source, const std::string& path) {
  set_map(kind, decode_map(source.read(path), path), path);
}

void GrassDemo::set_map(MapKind kind, Map map, std::string_view path) {
  kind == MapKind::heights ? land_.set_heights(std::move(map)) : land_.set_densities(std::move(map));
  map_names_[static_cast<std::size_t>(kind)] = io::file_name(path);
}

void GrassDemo::freeze(bool frozen) {
  frozen_orbit_ = frozen ? std::optional(walker_.orbit()) : std::nullopt;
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
  if (event.key == 'f') freeze(!frozen_orbit_);
  if (event.key == app::key::home) walker_.go_home();
  return false;
}

void GrassDemo::update(const app::Frame& frame) {
  no_grass_ = !file_.grass;  // So that a copied link or command follows the panel.
  walker_.update(shell_, frame, file_.scroll_m_s);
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
  const scene::View frozen_view =
      frozen_orbit_ ? walker_.view(*frozen_orbit_, frame, file_.settings, land_) : view_;
  const gl::Pass pass(shell_.device(), {.clear_depth = true});
  drawn_ = meadow_->draw(file_.settings, land_,
                         {.view = view_,
                          .scroll_m = walker_.position_m(),
                          .time_s = frame.time_s,
                          .seed = shell_.seed(),
                          .method = shell_.mode() == app::Mode::classic ? Method::classic : Method::tuned,
                          .grass = file_.grass,
                          .trail = &trail_,
                          .optimisations = file_.optimisations,
                          .overlay = overlay_,
                          .culling_view = &frozen_view});
}

void GrassDemo::describe(io::Json& state) const {
  state["settings"] = io::Json::parse(print_settings(file_));
  state["position"] = {walker_.position_m().x, walker_.position_m().y};
  state["maps"] = map_names_;
  state["tiles"] = drawn_.tiles;
  state["blades"] = drawn_.blades;
  state["marks"] = trail_.marks_at(shell_.clock().time_s);
}

}  // namespace zoetrope::grass
