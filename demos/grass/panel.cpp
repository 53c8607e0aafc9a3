#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/grass/tiles.hpp"
#include "zoetrope/io/text.hpp"

#include "demo.hpp"

namespace zoetrope::grass {
namespace {

namespace ui = app::ui;

template <class... Variables>
void controls_for(const app::Options& options, Variables&... variables) {
  (ui::setting(options, variables), ...);
}

}  // namespace

void GrassDemo::panel() {
  meadow_controls();
  if (ui::section("Look inside")) inspection_controls();
  if (ui::section("Plants", false)) plant_controls();
  if (ui::section("Light and air", false)) light_controls();
  if (ui::section("Land", false)) land_controls();
  if (ui::button("Save settings", 2))
    shell_.defer([this] { shell_.save({"meadow.json", io::to_bytes(print_settings(file_))}); });
  if (ui::button("Load settings", 2)) shell_.defer([this] { shell_.pick_files(); });
}

void GrassDemo::meadow_controls() {
  constexpr float fastest_m_s = 12;
  Settings& settings = file_.settings;
  for (std::size_t index = 0; index < presets().size(); ++index) {
    if (ui::button(presets()[index].title, 2, settings == with_preset(index))) choose_preset(index);
  }
  controls_for(shell_.options(), file_.grass, settings.blades, settings.height_m, settings.wind,
               settings.cloud_cover);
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
  ui::setting(shell_.options(), overlay_);
  for (std::size_t level = 0; overlay_ == Overlay::levels && level < levels.size(); ++level) {
    std::array<char, 64> caption{};
    const int blades = drawn_.blades_by_level[level];
    fmt::format_to_n(caption.data(), caption.size() - 1, "{} with {} vertices",
                     io::format_count(blades).c_str(), 2 * levels[level].segments + 1);
    const glm::vec3 tint = levels[level].tint;
    ui::meter(static_cast<float>(blades) / static_cast<float>(std::max(drawn_.blades, 1)), caption.data(),
              ImGui::ColorConvertFloat4ToU32({tint.r, tint.g, tint.b, 0.55F}));
  }
  if (ui::setting(shell_.options(), frozen_)) freeze(frozen_);
  Optimisations& use = file_.optimisations;
  controls_for(shell_.options(), use.cull, use.thin, use.simplify, use.batch, use.sort);
}

void GrassDemo::plant_controls() {
  Settings& settings = file_.settings;
  controls_for(shell_.options(), settings.width_m, settings.clumping, settings.flowers, settings.plumes,
               settings.lush, settings.dry, settings.petal);
}

void GrassDemo::light_controls() {
  Settings& settings = file_.settings;
  controls_for(shell_.options(), settings.sun_elevation_deg, settings.sun_heading_deg,
               settings.wind_heading_deg, settings.haze_m, settings.zenith, settings.horizon);
}

void GrassDemo::land_controls() {
  constexpr double leap_m = 100'000;
  Settings& settings = file_.settings;
  ui::setting(shell_.options(), settings.field_m);
  ui::hint("The same blades over a larger square: they reach farther and stand thinner.");
  ui::setting(shell_.options(), settings.relief_m);
  map_controls(maps_[0], "Height map...", "Remove heights");
  map_controls(maps_[1], "Density map...", "Remove densities");
  if (!file_.height_map.name.empty() || !file_.density_map.name.empty())
    ui::setting(shell_.options(), settings.map_size_m);
  if (ui::button("Jump 100 km", 2)) walker_.move_by({leap_m, 0});
  if (ui::button("Home", 2)) walker_.go_home();
}

void GrassDemo::map_controls(MapSlot& slot, const char* open_label, const char* remove_label) {
  const std::string& name = (file_.*slot.file).name;
  if (ui::button(open_label, name.empty() ? 1 : 2)) {
    shell_.pick_files([this, &slot](const io::Inputs& inputs) {
      if (!inputs.paths.empty()) replace_map(slot, {inputs.paths[0], inputs.source->read(inputs.paths[0])});
    });
  }
  if (name.empty()) return;
  if (ui::button(remove_label, 2)) shell_.defer([this, &slot] { replace_map(slot, {}); });
  ui::note(name);
}

}  // namespace zoetrope::grass
