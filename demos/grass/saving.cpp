// What the grass demo adds to a file of settings: the terrain's looks, and the view.
#include <array>

#include <fmt/format.h>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/grass/import/maps.hpp"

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
