// What the crowd demo says of itself, and its options.
#include <cstdio>

#include "zoetrope/io/json.hpp"

#include "crowd_demo.hpp"

namespace zoetrope::crowd {
namespace {

void declare_list(app::Options& options, const char* spec, std::vector<std::string>& list, const char* help) {
  const auto parse = [&list](const std::string& text) {
    for (std::size_t first = 0; first < text.size(); first += list.back().size() + 1) {
      list.push_back(text.substr(first, text.find(',', first) - first));
    }
  };
  options.custom(spec, help, parse, [&list] {
    std::string text;
    for (const std::string& item : list) text += (text.empty() ? "" : ",") + item;
    return text;
  });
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
    .inputs = "A .glb, a .gltf with its files, or a folder that holds a bake",
    .extensions = ".glb,.gltf,.bin,.png,.jpg,.jpeg,.json,.exr",
};

CrowdDemo::CrowdDemo(app::Shell& shell) : shell_(shell) {
  app::Options& options = shell.options();
  options.choice("--scene NAME", built_in_, {"bats", "tigers"}, "The built-in scene to show without INPUT");
  options.number("--count N", lineup_.count, 1, most_characters, "How many characters (default 300)");
  options.text("--clip NAME|INDEX", clip_name_, "Stand still and play this clip");
  options.flag("--side-by-side", lineup_.pair, "Show one skinned and one baked character");
  options.flag("--no-backdrop", no_backdrop_, "Leave out sky, ground, scenery and shadows");
  camera_.declare(options);

  options.flag("--no-culling", no_culling_, "tuned: draw what is out of view too");
  options.flag("--no-levels", no_levels_, "tuned: use no simpler meshes");
  options.flag("--no-impostors", no_impostors_, "tuned: use no sprites");
  options.number("--pixel-error PIXELS", error_px_, 0.05F, 16,
                 "tuned: how far a simpler mesh may stray (default 1)");
  options.choice("--colors VIEW", coloring_, {"natural", "levels", "error"},
                 "tuned: natural, levels or error");
  options.number("--max-offset UNITS", max_offset_, 1e-9F, 1e9F,
                 "classic: the offset that fills a colour (default 2)");

  options.number("--tolerance UNITS", recipe_.tolerance, 1e-12F, 1e12F,
                 "The bake's error budget (default 0.1% of the diagonal)");
  declare_list(options, "--clips A,B,...", recipe_.clips, "Bake only these clips");
  declare_list(options, "--once A,B,...", recipe_.once,
               "These clips hold their last pose instead of looping");
  options.flag("--strip-root-motion", recipe_.strip_root_motion, "Make every clip play on the spot");
  options.choice("--bake-format FORMAT", bake_format_, {"zoetrope", "openvat"},
                 "zoetrope (the default) or openvat");

  options.output(
      "--bake DIR", "Write the bake, and print its size and error", [this](const std::string& folder) {
        shell_.start_job("Writing the bake", bake_writer(), [this, folder](vat::BakeWriter& writer) {
          io::write_folder(folder, writer.files());
          shell_.warn(writer.warnings());
          std::puts(writer.report().c_str());
        });
      });
  options.output("--export-pose OUT.obj",
                 "Write one model at --clip and --time, as the mode's shader poses it",
                 [this](const std::string& path) { io::write_file(path, export_pose()); });
}

void CrowdDemo::describe(io::Json& state) const {
  if (!cast_) return;
  const scene::Orbit& orbit = camera_.orbit;
  const auto triple = [](glm::vec3 v) { return io::Json{v.x, v.y, v.z}; };
  state = {{"model", cast_->bake.name},          {"clips", names_of(cast_->bake.clips)},
           {"count", lined_up_.count},           {"spacing", spacing_},
           {"tolerance", cast_->bake.tolerance}, {"eye", triple(orbit.eye())},
           {"target", triple(orbit.target)},     {"distance", orbit.distance},
           {"fov_y_rad", orbit.fov_y_rad}};
}

}  // namespace zoetrope::crowd
