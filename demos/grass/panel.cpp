#include <fmt/core.h>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/grass/tiles.hpp"
#include "zoetrope/io/text.hpp"

#include "demo.hpp"

namespace zoetrope::grass {
namespace {

namespace ui = app::ui;

void slider(const char* label, Settings& settings, float Settings::*member, const char* format = "%.2f",
            ui::Scale scale = ui::Scale::linear) {
  const NumberSetting& range = number_setting(member);
  ui::slider(label, settings.*member, range.least, range.most, format, scale);
}

/// The picker works in the display's colours.
void color(const char* label, glm::vec3& linear) {
  constexpr float gamma = 2.2F;
  glm::vec3 shown = glm::pow(linear, glm::vec3(1 / gamma));
  ui::row(label);
  ImGui::PushID(label);
  if (ImGui::ColorEdit3("##color", &shown.x, ImGuiColorEditFlags_DisplayHex)) {
    linear = glm::pow(glm::clamp(shown, 0.0F, 1.0F), glm::vec3(gamma));
  }
  ImGui::PopID();
}

void optimisation(const char* label, bool& on, const char* effect) {
  ui::checkbox(label, on);
  ui::hint(effect);
}

}  // namespace

void GrassDemo::panel() {
  meadow_controls();
  if (ui::section("Look inside")) inspection_controls();
  if (ui::section("Plants", false)) plant_controls();
  if (ui::section("Light and air", false)) light_controls();
  if (ui::section("Land", false)) land_controls();
  if (ui::button("Save settings", 2)) {
    shell_.defer([this] {
      const std::string text = print_settings(file_);
      shell_.save("meadow.json", {text.begin(), text.end()});
    });
  }
  if (ui::button("Load settings", 2)) shell_.pick_files();
}

void GrassDemo::meadow_controls() {
  constexpr float fastest_m_s = 12;
  Settings& settings = file_.settings;
  for (std::size_t index = 0; index < presets().size(); ++index) {
    if (ui::button(presets()[index].title, 2, settings == with_preset(index))) choose_preset(index);
  }
  ui::checkbox("Grass", file_.grass);
  ui::slider("Blades", settings.blades, 10'000, most_blades, "%d", ui::Scale::logarithmic);
  ui::hint("On each square of the field's size. Near the camera both modes draw all of them.");
  slider("Height", settings, &Settings::height_m, "%.2f m");
  slider("Wind", settings, &Settings::wind);
  slider("Clouds", settings, &Settings::cloud_cover);
  if (float speed = glm::length(file_.scroll_m_s); ui::slider("Scroll", speed, 0, fastest_m_s, "%.1f m/s")) {
    file_.scroll_m_s = speed * along_heading(-glm::degrees(walker_.orbit().yaw_rad));
  }
  ui::hint("Travels the way that the camera faces when you set it.");
}

void GrassDemo::inspection_controls() {
  ui::figure("Blades drawn", io::format_count(drawn_.blades).c_str());
  if (shell_.mode() == app::Mode::classic) {
    return ui::note("Classic has no tiles, levels or trail. Switch to tuned to look at them.");
  }
  ui::figure("Tiles drawn", io::format_count(drawn_.tiles).c_str());
  ui::combo("Colour by", overlay_, {"Light", "Tile", "Detail level", "Coverage"});
  for (std::size_t level = 0; overlay_ == Overlay::levels && level < levels.size(); ++level) {
    std::array<char, 64> caption{};
    const int blades = drawn_.blades_by_level[level];
    fmt::format_to_n(caption.data(), caption.size() - 1, "{} with {} vertices",
                     io::format_count(blades).c_str(), 2 * levels[level].segments + 1);
    const glm::vec3 tint = levels[level].tint;
    ui::meter(static_cast<float>(blades) / static_cast<float>(std::max(drawn_.blades, 1)), caption.data(),
              ImGui::ColorConvertFloat4ToU32({tint.r, tint.g, tint.b, 0.55F}));
  }
  if (bool frozen = frozen_orbit_.has_value(); ui::checkbox("Freeze culling", frozen)) freeze(frozen);
  ui::hint("Keeps the tiles and levels of this view. Zoom out to see them from outside.");

  Optimisations& use = file_.optimisations;
  optimisation("Cull tiles", use.cull, "Skips the tiles that are out of view.");
  optimisation("Thin with distance", use.thin, "Draws fewer, wider blades far away.");
  optimisation("Simplify with distance", use.simplify, "Gives far blades fewer triangles.");
  optimisation("Batch blades", use.batch, "Draws many blades with each instance instead of one.");
  optimisation("Near tiles first", use.sort, "Lets the depth test skip what is hidden.");
}

void GrassDemo::plant_controls() {
  Settings& settings = file_.settings;
  slider("Width", settings, &Settings::width_m, "%.3f m", ui::Scale::logarithmic);
  slider("Clumping", settings, &Settings::clumping);
  slider("Flowers", settings, &Settings::flowers);
  slider("Plumes", settings, &Settings::plumes);
  color("Lush", settings.lush);
  color("Dry", settings.dry);
  color("Petals", settings.petal);
}

void GrassDemo::light_controls() {
  Settings& settings = file_.settings;
  slider("Sun height", settings, &Settings::sun_elevation_deg, "%.0f°");
  slider("Sun heading", settings, &Settings::sun_heading_deg, "%.0f°");
  slider("Wind heading", settings, &Settings::wind_heading_deg, "%.0f°");
  slider("Visibility", settings, &Settings::haze_m, "%.0f m", ui::Scale::logarithmic);
  color("Sky", settings.zenith);
  color("Horizon", settings.horizon);
}

void GrassDemo::land_controls() {
  constexpr double leap_m = 100'000;
  Settings& settings = file_.settings;
  slider("Field size", settings, &Settings::field_m, "%.0f m");
  ui::hint("The same blades over a larger square: they reach farther and stand thinner.");
  slider("Relief", settings, &Settings::relief_m, "%.0f m");
  map_controls(MapKind::heights, "Height map...", "Remove heights");
  map_controls(MapKind::densities, "Density map...", "Remove densities");
  if (!map_names_[0].empty() || !map_names_[1].empty()) {
    slider("Map size", settings, &Settings::map_size_m, "%.0f m", ui::Scale::logarithmic);
  }
  if (ui::button("Jump 100 km", 2)) walker_.move_by({leap_m, 0});
  if (ui::button("Home", 2)) walker_.go_home();
}

void GrassDemo::map_controls(MapKind kind, const char* open_label, const char* remove_label) {
  const std::string& name = map_names_[static_cast<std::size_t>(kind)];
  if (ui::button(open_label, name.empty() ? 1 : 2)) {
    shell_.pick_files([this, kind](const io::Inputs& inputs) {
      if (!inputs.paths.empty()) open_map(kind, *inputs.source, inputs.paths.front());
    });
  }
  if (name.empty()) return;
  if (ui::button(remove_label, 2)) shell_.defer([this, kind] { set_map(kind, {}, ""); });
  ui::note(name);
}

}  // namespace zoetrope::grass
