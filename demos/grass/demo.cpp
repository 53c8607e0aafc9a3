#include "demo.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/io/text/json.hpp"

#include "diagrams.hpp"

namespace zoetrope::grass {

GrassDemo::GrassDemo(app::Shell& shell) : shell_(shell) { declare_options(shell.options()); }

/// A preset leaves the size of the field and the land as they are.
Settings GrassDemo::with_preset(std::size_t index) const {
  Settings settings = presets()[index].settings;
  settings.blades = file_.settings.blades;
  for (const auto kept : std::array<float Settings::*, 6>{
           &Settings::field_m, &Settings::relief_m, &Settings::map_size_m, &Settings::range_m,
           &Settings::slope_limit_deg, &Settings::ground_color})
    settings.*kept = file_.settings.*kept;
  return settings;
}

void GrassDemo::choose_preset(std::size_t index) {
  preset_ = index;
  file_.settings = with_preset(index);
}

std::string GrassDemo::subject() const {
  const std::string& land = file_.terrain ? file_.terrain->name : file_.height_map.name;
  return (land.empty() ? "rolling hills" : land) +
         (file_.density_map.name.empty() ? "" : ", " + file_.density_map.name);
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

void GrassDemo::follow_options(bool is_new_step) {
  if (is_new_step) walker_.start_again();
}

void GrassDemo::update(const app::Frame& frame) {
  frame_ = frame;
  load_ = workload().can_thin ? frame.load : 1;
  walker_.update(shell_, frame, file_.scroll_m_s, file_.ground());
  const float heading_deg = file_.settings.wind_heading_deg;
  if (drawn_heading_deg_.value_or(heading_deg) != heading_deg)
    wind_shift_.turn(*drawn_heading_deg_, heading_deg, walker_.position_m(), frame.time_s);
  drawn_heading_deg_ = heading_deg;
  view_ = walker_.view(walker_.orbit(), frame, file_.settings, file_.ground());
  push_with_pointer(frame);
}

/// Pushes all along the way from the last frame's place, so that a quick stroke leaves no gaps.
void GrassDemo::push_with_pointer(const app::Frame& frame) {
  const float reach_m = 21 + (view_.orthographic() ? 30 : 1.5F) * walker_.orbit().distance;
  constexpr float radius_m = 0.75F;
  constexpr double stride_m = 0.15;
  const std::optional<glm::dvec2> from = std::exchange(last_push_m_, std::nullopt);
  if (pointer_left_s_ <= 0) return;
  pointer_left_s_ -= frame.real_delta_s;
  const std::optional<glm::vec3> hit = file_.ground().hit(
      view_.ray_through(pointer_px_), walker_.position_m(), 0.5F * file_.settings.height_m, reach_m);
  if (!hit) return;

  const glm::dvec2 to = walker_.position_m() + glm::dvec2(hit->x, hit->z);
  const glm::dvec2 way = from && glm::distance(*from, to) < 26 ? to - *from : glm::dvec2(0);
  const int strides = 1 + static_cast<int>(glm::length(way) / stride_m);
  for (int left = strides - 1; left >= 0; --left) {
    trail_.push({.position_m = to - way * (static_cast<double>(left) / strides), .radius_m = radius_m},
                frame.time_s);
  }
  last_push_m_ = to;
}

void GrassDemo::draw(const app::Frame& frame) {
  const scene::Ground land = file_.ground();
  const scene::View frozen_view = frozen_ ? walker_.view(frozen_orbit_, frame, file_.settings, land) : view_;
  const Method method = shell_.mode() == app::Mode::classic ? Method::classic : Method::tuned;
  Settings settings = file_.settings;
  settings.blades = app::thinned(settings.blades, load_);

  scene::Environment environment = settings.environment();
  environment.wind.shift = wind_shift_;
  if (method == Method::tuned && overlay_ == Overlay::mask) environment.exposure = 0;

  if (!stage_) stage_.emplace(shell_.device(), mesh_.get());
  drawn_ =
      stage_->draw({view_, environment, frame.time_s, walker_.position_m()},
                   {.ground = land,
                    .settings = settings,
                    .options = {shell_.seed(), method, &trail_, file_.optimisations, overlay_, &frozen_view},
                    .grass = file_.grass,
                    .shadows = file_.shadows});
}

void GrassDemo::overlay() {
  if (diagram_ == Diagram::blade) draw_blade_diagram(frame_, apart_);
  if (diagram_ == Diagram::wind) draw_wind_diagram(frame_, file_.settings.wind);
}

app::Workload GrassDemo::workload() const {
  const Settings& settings = file_.settings;
  return {
      .key = app::fingerprint(settings.blades, settings.field_m, settings.height_m, settings.width_m,
                              settings.flowers, settings.plumes, file_.grass, file_.height_map.values.get(),
                              file_.density_map.values.get(), frozen_, mesh_.get(), file_.shadows,
                              settings.range_m),
      .drawn = file_.grass ? app::thinned(settings.blades, load_) : 0,
      .wanted = settings.blades,
      .unit = "blades",
      .can_thin = file_.grass && settings.blades == Settings().blades && !shell_.options().given("--blades")};
}

app::Demo::Link GrassDemo::link() const {
  const auto is_unnamed = [&](const MapSlot& slot) {
    return !(file_.*slot.file).name.empty() && slot.address.empty();
  };
  const bool lacks_maps = !maps_are_inputs_ && std::any_of(maps_.begin(), maps_.end(), is_unnamed);
  const char* lacks = lacks_maps ? "the maps, which saved settings do" : nullptr;
  if (mesh_ && mesh_address_.empty() && !maps_are_inputs_)
    lacks = "the terrain mesh, which saved settings do";
  return {.needs_inputs = maps_are_inputs_, .lacks = lacks};
}

void GrassDemo::describe(io::Json& state) const {
  state["settings"] =
      io::Json::parse(print_settings({file_.settings, file_.optimisations, file_.grass, file_.scroll_m_s}));
  state["shadows"] = file_.shadows;
  state["position"] = {walker_.position_m().x, walker_.position_m().y};
  state["maps"] = io::Json::array({file_.height_map.name, file_.density_map.name});
  state["terrain"] = mesh_ ? mesh_->model().name : "";
  state["tiles"] = drawn_.tiles;
  state["blades"] = drawn_.blades;
  state["marks"] = trail_.marks_at(shell_.clock().time_s);
}

}  // namespace zoetrope::grass
