#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/grass/tiles.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/text.hpp"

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
  if (ui::section("Camera", false)) walker_.panel(shell_.options());
  if (ui::button("Save settings", 2))
    shell_.defer([this] { shell_.save({"meadow.json", saved_settings()}); });
  if (ui::button("Load settings", 2)) shell_.defer([this] { shell_.pick_files(); });
  if (ui::button("Save for three.js"))
    shell_.defer([this] { shell_.save({"meadow-three.zip", saved_project()}); });
  ui::hint("A small project that grows this grass on this ground, with the player in it.");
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
    file_.scroll_m_s = speed * scene::along_heading(-glm::degrees(walker_.orbit().yaw_rad));
  }
  ui::hint("Travels the way that the camera faces when you set it.");
}

void GrassDemo::inspection_controls() {
  ui::setting(shell_.options(), diagram_);
  if (diagram_ == Diagram::blade) ui::setting(shell_.options(), apart_);
  ui::figure("Blades drawn", io::format_count(drawn_.blades).c_str());
  if (shell_.mode() == app::Mode::classic) {
    return ui::note("Classic has no tiles, LODs or trail. Switch to tuned to look at them.");
  }
  ui::figure("Tiles drawn", io::format_count(drawn_.tiles).c_str());
  ui::setting(shell_.options(), overlay_);
  for (std::size_t lod = 0; overlay_ == Overlay::levels && lod < lods.size(); ++lod) {
    std::array<char, 64> caption{};
    const int blades = drawn_.blades_by_level[lod];
    fmt::format_to_n(caption.data(), caption.size() - 1, "{} with {} vertices",
                     io::format_count(blades).c_str(), 2 * lods[lod].segments + 1);
    const glm::vec3 tint = lods[lod].tint;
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
               settings.wind_heading_deg, settings.haze_m, settings.zenith, settings.horizon, file_.shadows);
}

void GrassDemo::land_controls() {
  Settings& settings = file_.settings;
  ui::setting(shell_.options(), settings.field_m);
  ui::hint("The same blades over a larger square: they reach farther and stand thinner.");
  ui::setting(shell_.options(), settings.range_m);
  ui::hint("How far from the camera there are blades. At 0 it follows the camera's height and lens.");
  ui::setting(shell_.options(), settings.slope_limit_deg);
  if (!mesh_) {
    ui::setting(shell_.options(), settings.relief_m);
    map_controls(maps_[0], "Height map...", "Remove heights");
  }
  map_controls(maps_[1], "Density map...", "Remove densities");
  if (!mesh_ && (!file_.height_map.name.empty() || !file_.density_map.name.empty()))
    ui::setting(shell_.options(), settings.map_size_m);
  mesh_controls();
  if (!mesh_ && ui::button("Jump 100 km", 2)) walker_.move_by({100'000, 0});
  if (ui::button("Home", mesh_ ? 1 : 2)) walker_.go_home();
}

void GrassDemo::mesh_controls() {
  if (ui::button("Terrain mesh...", mesh_ ? 2 : 1)) shell_.defer([this] { shell_.pick_files(); });
  if (!mesh_) return;
  if (ui::button("Remove mesh", 2)) {
    shell_.defer([this] {
      adopt_mesh(nullptr);
      maps_are_inputs_ = false;
    });
  }
  ui::note(io::file_name(mesh_->model().name));
  ui::setting(shell_.options(), file_.settings.ground_color);
  float size_m = mesh_size_m_ > 0 ? mesh_size_m_ : mesh_->size_m();
  if (ui::slider("Mesh size", size_m, 4, 8192, "%.0f m", ui::Scale::logarithmic)) mesh_size_m_ = size_m;
  if (ImGui::IsItemDeactivatedAfterEdit()) shell_.defer([this] { resize_mesh(); });
}

void GrassDemo::map_controls(MapSlot& slot, const char* open_label, const char* remove_label) {
  const std::string& name = (file_.*slot.file).name;
  if (ui::button(open_label, name.empty() ? 1 : 2)) {
    shell_.pick_files([this, &slot](const io::Inputs& inputs) {
      if (!inputs.paths.empty()) replace_map(slot, read_map(*inputs.source, inputs.paths[0]));
    });
  }
  if (name.empty()) return;
  if (ui::button(remove_label, 2)) shell_.defer([this, &slot] { replace_map(slot, {}); });
  ui::note(name);
}

}  // namespace zoetrope::grass
