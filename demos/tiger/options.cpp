// The demo's options and outputs.
#include <cstdio>

#include <fmt/format.h>

#include "zoetrope/anim/import/obj.hpp"
#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/rig/draw/renderer.hpp"
#include "zoetrope/rig/import/export.hpp"

#include "demo.hpp"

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
  options
      .choice("--creature NAME", settings_.creature, {"tiger", "chick"},
              "The built-in rig to show without INPUT")
      .always_linked();
  options.text("--clip NAME", settings_.clip, "The clip to play: by default walk, or else the first")
      .of_input();
  options
      .number("--clip-start SECONDS", settings_.clip_start_s, -1e12, 1e12,
              "The time at which the clip began (default 0)")
      .of_input()
      .linked_if([this] { return shell_.clock().paused; });
  options.number("--frame N", settings_.frame, none, 9999, "Hold this key of the clip, counted from 0")
      .of_input();
  options.text("--state NAME", settings_.state, "Turn Dynamic on, and ask for this state at time 0")
      .of_input();
  options.text("--part NAME", settings_.part, "Select this part").of_input();
  options.flag("--editor", settings_.editor, "Show the part tree and the timeline");
  options.flag("--steer", settings_.steer,
               "Steer the creature over hills, by keys or by a tap on the ground");
  options.custom("--goal X,Z", "Steer it to this point, in metres, from time 0",
                 [this](const std::string& text) {
                   const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
                   settings_.goal_m = glm::dvec2(numbers[0], numbers[1]);
                   settings_.steer = true;
                 });
  options.flag("--onion-skin", settings_.onion_skin, "Show the keys before and after as ghosts");
  options
      .choice("--diagram NAME", settings_.diagram, {"none", "pivot", "chain", "state"},
              "Draw --part's pivot, its chain of parents, or what the state machine is doing")
      .shown_as(
          {.label = "Diagram", .captions = {"None", "The part's pivot", "The part's chain", "The state"}});
  options
      .number("--turn DEGREES", settings_.turn_deg, -180, 180,
              "Show --part turned about x, without editing it")
      .shown_as({.label = "Turn the part", .format = "%.0f°"});
  options.flag("--no-layers", settings_.layers, "Show a clip's keys alone, without its bob, waves and blinks")
      .shown_as({"Bob, waves and blinks"});
  options.flag("--no-grass", settings_.no_grass, "Leave the ground bare").shown_as({"Disable Grass"});
  options.choice("--pose-format FORMAT", settings_.pose_format, {"json", "cpp"}, "How a pose is printed")
      .shown_as({.label = "##Print as", .captions = {"as JSON", "as C++"}});
  camera_.declare(options, true);

  const auto print_pose = [this](const std::string&) {
    std::fputs(studio_->pose_text(settings_.pose_format).c_str(), stdout);
  };
  const auto write_pose = [this](const std::string& path) {
    const Rig& rig = studio_->rig();
    const std::vector<glm::vec3> positions =
        stage_.creature(rig).renderer(stage_.method()).read_positions(rig, posture_);
    io::write_file(path, anim::write_obj(positions, build_skin(rig).indices));
  };
  options.output("--print-pose", "Print the keyed pose at --clip and --time", {.write = print_pose});
  options.output("--export-pose OUT.obj",
                 "Write the model at --clip and --time, as the vertex shader places it",
                 {.write = write_pose});
  options.output("--export-gltf OUT.glb", "Write the model with every clip",
                 {.write = [this](const std::string& path) { write_gltf(path); }});
  options.text("--clips A,B", settings_.export_clips, "Put only these clips into --export-gltf's file")
      .unlinked();
}

void TigerDemo::write_gltf(const std::string& path) {
  Rig rig = studio_->rig();
  std::vector<std::string> names;
  names.reserve(rig.clips.size());
  for (const Clip& clip : rig.clips) names.push_back(clip.name);
  std::vector<Clip> chosen;
  for (const std::string& name : app::Options::parse_list(settings_.export_clips, names)) {
    if (find(chosen, name) == none) chosen.push_back(rig.clips[named(rig, rig.clips, name, "clip")]);
  }
  if (!chosen.empty()) rig.clips = std::move(chosen);
  shell_.start_job(
      "Exporting",
      std::make_unique<Exporter>(std::move(rig), ExportOptions{.blending = studio_->player.blending()}),
      [path](Exporter& done) { io::write_file(path, anim::write_glb(done.result())); });
}

void TigerDemo::apply_options(Studio& studio) const {
  const Rig& rig = studio.rig();
  Cursor cursor = studio.cursor();
  if (!settings_.clip.empty()) cursor.clip = named(rig, rig.clips, settings_.clip, "clip");
  if (!settings_.part.empty()) cursor.part = named(rig, rig.parts, settings_.part, "part");
  studio.document.select(cursor);
  studio.player.start_at(settings_.clip_start_s);
  if (settings_.frame != none) {
    if (const Clip& clip = rig.clips[cursor.clip]; settings_.frame >= count(clip.keys)) {
      throw io::Error(rig.name,
                      fmt::format(R"(clip "{}" has frames 0 to {})", clip.name, clip.keys.size() - 1));
    }
    studio.player.hold(settings_.frame);
  } else if (!settings_.state.empty()) {
    const int state = named(rig, rig.states, settings_.state, "state");
    const double time_s = std::exchange(shell_.clock().time_s, 0);
    studio.player.request(state);
    shell_.clock().time_s = time_s;
  }
}

void TigerDemo::follow_options(bool is_new_step) {
  if (is_new_step) return open_source(built_in(settings_.creature));
  // A tap may have selected another part than the one that the step's control turns.
  if (const std::optional<std::string>& part = shell_.options().named("--part").given)
    studio_->select_part(named(studio_->rig(), studio_->rig().parts, *part, "part"));
  if (shell_.options().given("--state"))
    studio_->player.request(named(studio_->rig(), studio_->rig().states, settings_.state, "state"));
}

/// Keeps the options in step with what is shown, for a copied link or command.
void TigerDemo::mirror_options() {
  const Rig& rig = studio_->rig();
  const Cursor& cursor = studio_->cursor();
  const Route* route = steering_ ? nullptr : studio_->player.route();
  settings_.clip = rig.clips[cursor.clip].name;
  settings_.state = route != nullptr ? std::string_view(rig.states[route->wanted()].name) : "";
  settings_.part = cursor.part != none ? std::string_view(rig.parts[cursor.part].name) : "";
  settings_.frame = studio_->player.drive() == Player::Drive::key ? cursor.key : none;
  settings_.clip_start_s = studio_->player.drive() == Player::Drive::clip ? studio_->player.start_s() : 0;
}

}  // namespace zoetrope::rig::demo
