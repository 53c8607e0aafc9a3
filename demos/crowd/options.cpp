// The crowd demo's options, each with its control.
#include <cstdio>

#include <fmt/ranges.h>

#include "zoetrope/io/text/json.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {
namespace {

app::Option& declare_list(app::Options& options, const char* spec, std::vector<std::string>& list,
                          const char* help) {
  return options
      .custom(
          spec, help, [&list](const std::string& text) { list = app::Options::parse_list(text); },
          [&list] { return fmt::to_string(fmt::join(list, ",")); })
      .of_input();
}

/// "JOINT=FILE", or several with commas between. A file's name may have commas too.
std::vector<Prop> parse_props(const std::string& text) {
  std::vector<Prop> props;
  for (const std::string& item : app::Options::parse_list(text)) {
    const std::size_t sign = item.find('=');
    if (sign == std::string::npos && !props.empty()) {
      props.back().path += "," + item;
    } else if (sign == 0 || sign >= item.size() - 1) {
      throw app::UsageError("expected JOINT=FILE");
    } else {
      props.push_back({item.substr(0, sign), item.substr(sign + 1)});
    }
  }
  return props;
}

std::string print_props(const std::vector<Prop>& props) {
  std::string text;
  for (const Prop& prop : props) {
    if (!prop.picked) text += fmt::format("{}{}={}", text.empty() ? "" : ",", prop.joint, prop.path);
  }
  return text;
}

}  // namespace

CrowdDemo::CrowdDemo(app::Shell& shell) : shell_(shell) {
  declare_scene_options();
  declare_bake_options();
}

void CrowdDemo::declare_scene_options() {
  app::Options& options = shell_.options();
  options.choice("--scene NAME", built_in_, {"bats", "tigers"}, "The built-in scene to show without INPUT");
  options
      .number("--count N", lineup_.count, 1, most_characters,
              "How many characters (default 300, or 4000 running tigers)")
      .shown_as({.label = "Count", .logarithmic = true})
      .of_input()
      .usually([this] { return std::to_string(usual_count_); });
  options.text("--clip NAME|INDEX", clip_name_, "Stand still and play this clip").of_input();
  options.flag("--side-by-side", lineup_.pair, "Show one skinned and one baked character")
      .shown_as({"Skinned and baked, side by side"});
  options.flag("--no-backdrop", lineup_.backdrop, "Leave out sky, ground, grass, scenery and shadows")
      .shown_as({"Sky, ground and shadows", "Switch them off to see what the characters alone cost."});
  options.flag("--overview", wants_overview_, "Start with the whole crowd in view")
      .shown_as({"Overview", "Shows the whole crowd from above."});
  camera_.declare(options, true);

  options.flag("--no-culling", tuning_.cull, "tuned: draw what is out of view too")
      .shown_as({"Frustum culling", "Skips characters that are out of view."});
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
  options
      .choice("--diagram NAME", diagram_, {"none", "skeleton", "texture", "vertex"},
              "Draw the first character's skeleton, its texture, or in classic one vertex's row")
      .shown_as({.label = "Diagram", .captions = {"None", "Skeleton", "Texture", "A vertex, in classic"}});
  options.number("--vertex N", traced_vertex_, 0, 100'000'000, "The vertex that --diagram traces").of_input();
  options
      .number("--max-offset UNITS", max_offset_, 1e-9F, 1e9F,
              "classic: the offset that fills a colour (default 2)")
      .of_input();
}

void CrowdDemo::declare_bake_options() {
  app::Options& options = shell_.options();
  options
      .number("--tolerance UNITS", recipe_.tolerance, 1e-12F, 1e12F,
              "The bake's error budget (default 0.1% of the diagonal)")
      .shown_as({"Tolerance"})
      .of_input();
  declare_list(options, "--clips A,B,...", recipe_.clips, "Bake only these clips");
  declare_list(options, "--once A,B,...", recipe_.once,
               "These clips hold their last pose instead of looping");
  declare_list(options, "--hide A,B,...", recipe_.hidden, "Leave out the meshes of these names").repeatable();
  options
      .custom(
          "--attach JOINT=FILE", "Put a glTF or FBX prop on a joint; may be repeated",
          [this](const std::string& text) { recipe_.props = parse_props(text); },
          [this] { return print_props(recipe_.props); })
      .of_input()
      .repeatable();
  options.flag("--strip-root-motion", recipe_.strip_root_motion, "Make every clip play on the spot")
      .shown_as({"Strip root motion"})
      .of_input();
  options
      .choice("--storage KIND", recipe_.storage, {"auto", "vertices", "bones"},
              "What tuned bakes: auto, vertices or bones (default auto; with --bake, vertices)")
      .shown_as({.label = "Storage", .captions = {"Smaller", "Vertices", "Bones"}});
  options
      .choice("--bake-format FORMAT", bake_format_, {"zoetrope", "openvat"},
              "zoetrope (the default) or openvat")
      .shown_as({.label = "Format", .captions = {"Zoetrope", "OpenVAT"}});

  const auto write_bake = [this](const std::string& folder) {
    shell_.start_job("Writing the bake", bake_writer(*baked_), [this, folder](vat::BakeWriter& writer) {
      io::write_folder(folder, writer.files());
      shell_.warn(writer.warnings());
      suggest_bones(*baked_, " (--storage bones)");
      std::puts(writer.report().c_str());
    });
  };
  options.output("--bake DIR", "Write the bake, and print its size and error",
                 {.holds = [this](std::string_view name) { return vat::is_bake_file(name, bake_format_); },
                  .write = write_bake});
  options.output("--export-pose OUT.obj",
                 "Write one model at --clip and --time, as the mode's shader poses it",
                 {.write = [this](const std::string& path) { io::write_file(path, export_pose()); }});
}

void CrowdDemo::describe(io::Json& state) const {
  if (!baked_) return;
  const scene::Orbit& orbit = camera_.orbit;
  const auto triple = [](glm::vec3 v) { return io::Json{v.x, v.y, v.z}; };
  state = {{"model", baked_->bake.name},
           {"clips", names_of(baked_->bake.clips)},
           {"count", drawn_},
           {"clip", lined_up_.clip},
           {"max_offset", max_offset_},
           {"spacing", spacing_},
           {"tolerance", baked_->bake.tolerance},
           {"storage", baked_->bake.skinning_bones.empty() ? "vertices" : "bones"},
           {"sizes", {{"vertices", baked_->sizes.vertices}, {"bones", baked_->sizes.bones}}},
           {"triangles", baked_->bake.full_indices().size() / 3},
           {"eye", triple(orbit.eye())},
           {"target", triple(orbit.target)},
           {"distance", orbit.distance},
           {"fov_y_rad", orbit.fov_y_rad}};
  if (!selected_) return;
  const glm::vec2 pixel = view_.pixel_of(point_on(*selected_, 0));
  state["selected"] = {{"index", *selected_},
                       {"clip", director_->characters()[*selected_].playing.clip},
                       {"pixel", {pixel.x, pixel.y}}};
}

}  // namespace zoetrope::crowd
