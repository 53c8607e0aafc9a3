// What the grass demo adds to a file of settings: the terrain's looks, and the view.
#include <array>

#include <fmt/format.h>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/app/files/starter.hpp"
#include "zoetrope/gl/shader_source.hpp"
#include "zoetrope/grass/draw/shaders.hpp"
#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/io/text/json.hpp"

#include "demo.hpp"

namespace zoetrope::grass {
namespace {

/// The options that change the picture and that SettingsFile has no other place for. A file can give no
/// others.
constexpr std::array view_options = {
    "mode",   "time",  "paused",  "speed",   "seed",  "position",       "fov",          "orbit",
    "target", "ortho", "overlay", "diagram", "apart", "freeze-culling", "frozen-orbit", "wind-shift"};

std::string flag_of(const char* name) { return std::string("--") + name; }

}  // namespace

/// The ground goes as a square of heights, since the player has none of its own.
io::Bytes GrassDemo::saved_project() const {
  constexpr int side = 385;
  const scene::Ground ground = file_.ground();
  const bool ends = ground.edge == scene::Ground::Edge::end;
  const double spacing_m = (ends ? std::max(ground.size_m.x, ground.size_m.y) : 384) / (side - 1);
  const glm::dvec2 centre_m = ends ? ground.centre_m : walker_.position_m();
  const glm::dvec2 corner_m = centre_m - spacing_m * (side - 1) / 2;
  std::vector<float> heights_m;
  for (int i = 0; i < side * side; ++i) {
    const glm::dvec2 point_m = corner_m + glm::dvec2(glm::ivec2(i % side, i / side)) * spacing_m;
    heights_m.push_back(ground.exists_at(point_m) ? ground.height_at(point_m)
                                                  : std::numeric_limits<float>::quiet_NaN());
  }
  const io::ByteView heights = io::bytes_of(heights_m);
  const io::Json layout = {
      {"columns", side}, {"spacing", spacing_m}, {"corner", {{"x", corner_m.x}, {"z", corner_m.y}}}};

  // As scripts/pack-player.js writes it.
  io::Json glsl;
  for (const auto& files : {grass::shader_files(), gl::shader_files()}) {
    for (const io::EmbeddedFile& file : files) glsl[std::string(file.path)] = file.contents;
  }
  const std::array<io::OutputFile, 4> data = {
      {{"meadow/meadow.json", saved_settings()},
       {"meadow/ground.json", io::to_bytes(io::print_json(layout))},
       {"meadow/heights.bin", {heights.begin(), heights.end()}},
       {"zoetrope-three/src/grass/glsl.js", io::to_bytes("export default " + io::print_json(glsl))}}};
  return app::zip_project({"grass", "three", "zoetrope-three", ""}, app::demo_assets(), data);
}

io::Bytes GrassDemo::saved_settings() const {
  SettingsFile file = file_;
  if (file.terrain) file.terrain->glb = anim::write_glb(mesh_->model());

  std::map<std::string, std::string> view;
  for (const char* name : view_options) {
    const app::Option& option = shell_.options().named(flag_of(name));
    if (option.print() != option.usual()) view[name] = option.value_name.empty() ? "" : option.print();
  }
  if (view.contains("position"))
    view["position"] = fmt::format("{},{}", walker_.position_m().x, walker_.position_m().y);
  if (walker_.has_home_course()) view.erase("position");
  if (walker_.has_home_orbit()) view.erase("orbit");
  if (!frozen_) view.erase("frozen-orbit");
  file.view.reset();
  if (!view.empty() || shell_.interactive()) file.view = view;
  return io::to_bytes(print_settings(file));
}

/// At the start, an option that is given beside the file wins.
void GrassDemo::adopt_view(const std::map<std::string, std::string>& view, const std::string& path) {
  if (started_) {
    walker_.start_from_home();
    wind_shift_ = {};
  }
  drawn_heading_deg_.reset();
  for (const char* name : view_options) {
    const app::Option& option = shell_.options().named(flag_of(name));
    if (!started_ && option.given) continue;
    if (option.reset) option.reset();
    try {
      if (view.contains(name)) option.parse(view.at(name));
    } catch (const app::UsageError& error) {
      shell_.warn({io::Error(path, fmt::format("the view's {} is ignored: {}", name, error.what())).what()});
    }
  }
}

}  // namespace zoetrope::grass
