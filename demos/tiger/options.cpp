// The demo's options and outputs.
#include <cstdio>

#include <fmt/core.h>

#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/anim/obj.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/rig/export.hpp"

#include "tiger_demo.hpp"

namespace zoetrope::rig::demo {
namespace {

template <class Named>
int named(const Rig& rig, const std::vector<Named>& items, const std::string& name, const char* kind) {
  if (const int index = find(items, name); index != none) return index;
  std::string all;
  for (const Named& item : items) all += (all.empty() ? "" : ", ") + item.name;
  throw io::Error(rig.name, fmt::format(R"(has no {} named "{}"; it has {})", kind, name, all));
}

}  // namespace

void TigerDemo::declare_options() {
  app::Options& options = shell_.options();
  options.choice("--creature NAME", settings_.creature, {"tiger", "chick"},
                 "The built-in rig to show without INPUT");
  options.text("--clip NAME", settings_.clip, "The clip to play: by default walk, or else the first");
  options.number("--frame N", settings_.frame, none, 9999, "Hold this key of the clip, counted from 0");
  options.text("--state NAME", settings_.state, "Turn Dynamic on, and ask for this state at time 0");
  options.text("--part NAME", settings_.part, "Select this part");
  options.flag("--editor", settings_.editor, "Show the part tree and the timeline");
  options.flag("--onion-skin", settings_.onion_skin, "Show the keys before and after as ghosts");
  options.flag("--no-grass", settings_.no_grass, "Leave the ground bare");
  options.choice("--pose-format FORMAT", settings_.pose_format, {"json", "cpp"}, "How a pose is printed");
  camera_.declare(options);

  options.output("--print-pose", "Print the keyed pose at --clip and --time", [this](const std::string&) {
    std::fputs(studio_->pose_text(settings_.pose_format).c_str(), stdout);
  });
  options.output(
      "--export-pose OUT.obj", "Write the model at --clip and --time, as the vertex shader places it",
      [this](const std::string& path) {
        const Rig& rig = studio_->rig();
        const std::vector<glm::vec3> positions = stage_.renderer(rig).read_positions(rig, posture_);
        io::write_file(path, anim::write_obj(positions, stage_.skin().indices));
      });
  options.output("--export-gltf OUT.glb", "Write the model with every clip",
                 [this](const std::string& path) { write_gltf(path); });
  options.text("--clips A,B", settings_.export_clips, "Put only these clips into --export-gltf's file");
}

void TigerDemo::write_gltf(const std::string& path) const {
  Rig rig = studio_->rig();
  std::vector<Clip> chosen;
  for (std::string_view names = settings_.export_clips; !names.empty();) {
    const std::string name(names.substr(0, names.find(',')));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    if (find(chosen, name) == none) chosen.push_back(rig.clips[named(rig, rig.clips, name, "clip")]);
  }
  if (!chosen.empty()) rig.clips = std::move(chosen);
  io::write_file(path, anim::write_glb(to_model(rig, {.blending = studio_->player.blending()})));
}

void TigerDemo::apply_options(Studio& studio) const {
  const Rig& rig = studio.rig();
  Cursor cursor = studio.cursor();
  if (!settings_.clip.empty()) cursor.clip = named(rig, rig.clips, settings_.clip, "clip");
  if (!settings_.part.empty()) cursor.part = named(rig, rig.parts, settings_.part, "part");
  studio.document.select(cursor);
  if (const Clip& clip = rig.clips[cursor.clip]; settings_.frame >= count(clip.keys)) {
    throw io::Error(rig.name,
                    fmt::format(R"(clip "{}" has frames 0 to {})", clip.name, clip.keys.size() - 1));
  }
  if (settings_.frame != none) {
    studio.player.hold(settings_.frame);
  } else if (!settings_.state.empty()) {
    const int state = named(rig, rig.states, settings_.state, "state");
    const double time_s = std::exchange(shell_.clock().time_s, 0);
    studio.player.request(state);
    shell_.clock().time_s = time_s;
  }
}

/// Keeps the options in step with what is shown, for a copied link or command.
void TigerDemo::mirror_options() {
  const Rig& rig = studio_->rig();
  const Cursor& cursor = studio_->cursor();
  const Route* route = studio_->player.route();
  settings_.clip = rig.clips[cursor.clip].name;
  settings_.state = route != nullptr ? std::string_view(rig.states[route->wanted()].name) : "";
  settings_.part = cursor.part != none ? std::string_view(rig.parts[cursor.part].name) : "";
  settings_.frame = studio_->holding() ? cursor.key : none;
}

}  // namespace zoetrope::rig::demo
