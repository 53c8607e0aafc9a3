// The crowd demo's options, each with its control.

#include <fmt/ranges.h>

#include "zoetrope/io/text/json.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {

CrowdDemo::CrowdDemo(app::Shell& shell) : shell_(shell) {
  app::Options& options = shell_.options();
  options.choice("--scene NAME", built_in_, {"bats", "tigers", "siege"},
                 "The built-in scene to show without INPUT");
  options
      .number("--count N", lineup_.count, 1, most_characters,
              "How many characters (default 300; 4000 running tigers; one simulation)")
      .of_input();
  options.text("--clip NAME|INDEX", clip_name_, "Stand still and play this clip").of_input();
  options.flag("--side-by-side", lineup_.pair, "Show one skinned and one baked character")
      .shown_as({"Skinned and baked, side by side"});
  options.flag("--no-backdrop", lineup_.backdrop, "Leave out sky, ground, grass, scenery and shadows")
      .shown_as({"Sky, ground and shadows", "Switch them off to see what the characters alone cost."});
  options.flag("--overview", camera_.wants_overview, "Start with the whole crowd in view")
      .shown_as({"Overview", "Shows the whole crowd from above."});
  camera_.controls.declare(options, true);

  options.flag("--no-culling", tuning_.cull, "tuned: switch off every kind of culling")
      .shown_as({"Culling", "Skips characters that are out of view. Occlusion culling needs it."});
  options.flag("--no-occlusion", tuning_.occlusion, "tuned: draw what other characters hide too")
      .shown_as({"Occlusion culling", "Draws each character only down to where nearer ones hide it."});
  options.flag("--no-levels", tuning_.levels, "tuned: use no LODs")
      .shown_as({"LODs", "Simpler meshes that share the one bake."});
  options.flag("--no-impostors", tuning_.impostors, "tuned: use no impostors")
      .shown_as({"Impostors", "The farthest characters are animated pictures."});
  options
      .number("--pixel-error PIXELS", tuning_.error_px, 0.05F, 16,
              "tuned: how far a simpler mesh may stray (default 1)")
      .shown_as({.label = "Pixel error", .format = "%.2f px", .logarithmic = true, .range = {{0.25, 8}}});
  options
      .choice("--colors VIEW", tuning_.coloring, {"natural", "levels", "error"},
              "tuned: natural, levels or error")
      .shown_as({.label = "Colours", .captions = {"Natural", "LOD", "Bake error"}});
  options
      .flag("--freeze-culling", frozen_,
            "tuned: cull and choose LODs for the close-up, wherever the camera is")
      .shown_as({"Cull for the close-up",
                 "Keeps the first view's characters and LODs. Zoom out to see them from outside."});
  diagrams_.declare(options);
  baking_.declare_options();
  options.output("--export-pose OUT.obj",
                 "Write one model at --clip and --time, as the mode's shader poses it",
                 {.write = [this](const std::string& path) { io::write_file(path, export_pose()); }});
}

void CrowdDemo::describe(io::Json& state) const {
  if (!cast_) return;
  const scene::Orbit& orbit = camera_.controls.orbit;
  const auto triple = [](glm::vec3 v) { return io::Json{v.x, v.y, v.z}; };
  state = {{"count", cast_->drawn},       {"clip", cast_->lineup.clip},     {"spacing", cast_->spacing},
           {"eye", triple(orbit.eye())},  {"target", triple(orbit.target)}, {"distance", orbit.distance},
           {"fov_y_rad", orbit.fov_y_rad}};
  baking_.describe(state);
  selection_.describe(sight(), state);
}

}  // namespace zoetrope::crowd
