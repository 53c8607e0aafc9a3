// What the crowd demo says of itself, and its options.
#include <cstdio>

#include <fmt/ranges.h>

#include "zoetrope/io/json.hpp"

#include "crowd_demo.hpp"

namespace zoetrope::crowd {
namespace {

void declare_list(app::Options& options, const char* spec, std::vector<std::string>& list, const char* help) {
  options
      .custom(
          spec, help, [&list](const std::string& text) { list = app::Options::parse_list(text); },
          [&list] { return fmt::to_string(fmt::join(list, ",")); })
      .of_input();
}

}  // namespace

const app::DemoInfo CrowdDemo::info = {
    .name = "crowd",
    .title = "Crowd",
    .summary = "Animated characters at the cost of static meshes.",
    .how_it_works =
        "Skeletal animation makes the CPU walk each character's skeleton every frame, and the GPU blend "
        "several matrices for each vertex.\n\n"
        "A vertex animation texture does that work once. Each clip is sampled, and each vertex's offset "
        "from the rest pose is stored as a texel. The vertex shader then only looks up its offset, so one "
        "instanced draw moves a whole crowd.\n\n"
        "The price is memory, and that a baked character can only play and blend its clips. So the few "
        "large bats keep their skeletons, and the many small ones are baked.",
    .controls = ZOETROPE_ORBIT_CONTROLS "F\tFrame the crowd",
    .plain = "Skeletons posed on the CPU every frame, and skinned in the vertex shader.",
    .classic = "Offsets as 8-bit colours, 60 steps a second. No normals and no blending.",
    .tuned = "Baked to an error budget and blended, with detail levels and far sprites.",
    .inputs = "A .glb, a .gltf with its files, or a bake as a folder or a zip",
    .extensions = ".glb,.gltf,.json",
    .companions = ".bin,.png,.jpg,.jpeg,.exr",
};

CrowdDemo::CrowdDemo(app::Shell& shell) : shell_(shell) {
  declare_scene_options();
  declare_bake_options();
}

void CrowdDemo::declare_scene_options() {
  app::Options& options = shell_.options();
  options.choice("--scene NAME", built_in_, {"bats", "tigers"}, "The built-in scene to show without INPUT");
  options.number("--count N", lineup_.count, 1, most_characters, "How many characters (default 300)")
      .shown_as({.label = "Count", .logarithmic = true})
      .of_input()
      .usually([this] { return std::to_string(usual_count_); });
  options.text("--clip NAME|INDEX", clip_name_, "Stand still and play this clip").of_input();
  options.flag("--side-by-side", lineup_.pair, "Show one skinned and one baked character")
      .shown_as({"Skinned and baked, side by side"});
  options.flag("--no-backdrop", backdrop_, "Leave out sky, ground, scenery and shadows")
      .shown_as({"Sky, ground and shadows", "Switch them off to see what the characters alone cost."});
  camera_.declare(options, true);

  options.flag("--no-culling", tuning_.cull, "tuned: draw what is out of view too")
      .shown_as({"Frustum culling", "Skips cells of 16 characters that are out of view."});
  options.flag("--no-levels", tuning_.levels, "tuned: use no simpler meshes")
      .shown_as({"Detail levels", "Simpler meshes that share the one bake."});
  options.flag("--no-impostors", tuning_.impostors, "tuned: use no sprites")
      .shown_as({"Impostors", "The farthest characters are animated sprites."});
  options
      .number("--pixel-error PIXELS", tuning_.error_px, 0.05F, 16,
              "tuned: how far a simpler mesh may stray (default 1)")
      .shown_as({.label = "Pixel error", .format = "%.2f px", .logarithmic = true, .range = {{0.25, 8}}});
  options
      .choice("--colors VIEW", tuning_.coloring, {"natural", "levels", "error"},
              "tuned: natural, levels or error")
      .shown_as({.label = "Colours", .captions = {"Natural", "Detail level", "Bake error"}});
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
  options.flag("--strip-root-motion", recipe_.strip_root_motion, "Make every clip play on the spot")
      .shown_as({"Strip root motion"})
      .of_input();
  options
      .choice("--bake-format FORMAT", bake_format_, {"zoetrope", "openvat"},
              "zoetrope (the default) or openvat")
      .shown_as({.label = "Format", .captions = {"Zoetrope", "OpenVAT"}});

  const auto write_bake = [this](const std::string& folder) {
    shell_.start_job("Writing the bake", bake_writer(), [this, folder](vat::BakeWriter& writer) {
      io::write_folder(folder, writer.files());
      shell_.warn(writer.warnings());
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
  if (!cast_) return;
  const scene::Orbit& orbit = camera_.orbit;
  const auto triple = [](glm::vec3 v) { return io::Json{v.x, v.y, v.z}; };
  state = {{"model", cast_->bake.name},
           {"clips", names_of(cast_->bake.clips)},
           {"count", drawn_},
           {"clip", lined_up_.clip},
           {"max_offset", max_offset_},
           {"spacing", spacing_},
           {"tolerance", cast_->bake.tolerance},
           {"eye", triple(orbit.eye())},
           {"target", triple(orbit.target)},
           {"distance", orbit.distance},
           {"fov_y_rad", orbit.fov_y_rad}};
}

}  // namespace zoetrope::crowd
