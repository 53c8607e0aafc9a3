#include "studio.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/rig/files/read.hpp"
#include "zoetrope/rig/import/export.hpp"
#include "zoetrope/rig/import/write.hpp"

#include "editor/build.hpp"
#include "editor/cpp_pose.hpp"
#include "editor/edit.hpp"
#include "editor/gait.hpp"
#include "editor/sides.hpp"

namespace zoetrope::rig::demo {
namespace {

Rig read(app::Shell& shell, const std::string& text, const std::string& name) {
  io::Warnings warnings;
  Rig rig = read_rig(io::bytes_of(text), name, warnings);
  shell.warn(warnings);
  return rig;
}

}  // namespace

Studio::Studio(app::Shell& shell, Drafts& drafts, Start start)
    : document(start.draft ? read(shell, start.draft->rig, "the draft of " + start.draft->file_name)
                           : start.source->rig),
      player(shell, document),
      shell_(shell),
      autosave_(drafts, std::move(start), document) {
  document.select({std::max(find(rig().clips, "walk"), 0)});
}

void Studio::later(std::function<void()> command) {
  shell_.defer([this, alive = std::weak_ptr(alive_), command = std::move(command)] {
    if (alive.expired()) return;
    command();
    player.update();
  });
}

Document::Edit Studio::with_gaits(Document::Edit change) const {
  return [this, change = std::move(change)](Rig& edited, Cursor& at) {
    change(edited, at);
    follow_gaits(rig(), edited);
  };
}

void Studio::edit(const char* label, Document::Edit change) {
  later([this, label, change = std::move(change)] { document.apply(label, with_gaits(change)); });
}

void Studio::adjust(const char* label, Document::Edit change) {
  later([this, label, change = std::move(change)] { document.apply_gesture(label, with_gaits(change)); });
}

void Studio::adjust_pose(const char* label, int part, std::function<void(Pose&)> change) {
  player.hold();
  if (!before_gesture_) before_gesture_ = document.key().pose;
  adjust(label, [part, change = std::move(change), before = *before_gesture_, pins = tools.pin_paws](
                    Rig& rig, Cursor& at) {
    Clip& clip = rig.clips[at.clip];
    Key& key = clip.keys[at.key];
    if (key.pose.rotations_deg.size() != before.rotations_deg.size()) return;  // An undo came between.
    change(key.pose);
    if (pins) pin_paws(rig, clip, before, part, key);
  });
}

void Studio::edit_keys(const char* label, Document::Edit change) {
  player.hold();
  edit(label, std::move(change));
}

void Studio::undo() {
  later([this] { document.undo(); });
}

void Studio::redo() {
  later([this] { document.redo(); });
}

void Studio::cancel_drag() {
  later([this] { document.cancel_gesture(); });
}

void Studio::add_key() {
  // At the playhead, or beside the key that is there. It takes the pose that the clip has at that time.
  const Clip& clip = document.clip();
  const bool taken = player.playhead().time_s == document.key().time_s;
  const float time_s = taken ? time_after(clip, cursor().key) : player.playhead().time_s;
  Pose pose = rig().rest_pose();
  sample_keys(clip, time_s, player.blending(), pose);
  edit_keys("adding a key", [=](Rig& rig, Cursor& at) { at.key = set_key(rig, at.clip, time_s, pose); });
}

void Studio::copy_key(float time_s) {
  edit_keys("copying a key", [=](Rig& rig, Cursor& at) {
    const Key original = rig.clips[at.clip].keys[at.key];
    at.key = set_key(rig, at.clip, time_s, original.pose);
    rig.clips[at.clip].keys[at.key].curve = original.curve;
    rig.clips[at.clip].keys[at.key].handles = original.handles;
  });
}

void Studio::delete_key() {
  edit_keys("deleting a key", [](Rig& own, Cursor& at) { rig::delete_key(own.clips[at.clip], at.key); });
}

void Studio::step_key(int direction) {
  const int keys = count(document.clip().keys);
  player.hold((cursor().key + direction + keys) % keys);
}

void Studio::mirror_pose() {
  edit_keys("mirroring", [](Rig& rig, Cursor& at) {
    Key& key = rig.clips[at.clip].keys[at.key];
    key.pose = mirrored(rig, key.pose);
    for (Pose& handle : key.handles) handle = mirrored(rig, handle);
  });
}

void Studio::new_clip() {
  const Pose pose = player.keyed_pose();
  edit_keys("a new clip", [=](Rig& rig, Cursor& at) {
    at = {add_clip(rig, {.name = "clip", .duration_s = 2, .keys = {{.pose = pose}}}), 0, at.part};
  });
}

void Studio::delete_clip() {
  edit("deleting a clip", [this](Rig& rig, Cursor& at) {
    std::string lost;
    for (const State& state : rig.states) {
      if (state.clip == at.clip) lost += fmt::format(R"({}"{}")", lost.empty() ? "" : " and ", state.name);
    }
    if (!lost.empty())
      shell_.notify(fmt::format("The state {} went with its clip. Undo brings both back.", lost));
    rig::delete_clip(rig, at.clip);
  });
}

std::string Studio::pose_text(PoseFormat format) const {
  return (format == PoseFormat::json ? write_pose : write_pose_as_cpp)(rig(), player.keyed_pose());
}

void Studio::print_pose(PoseFormat format) {
  later([this, format] {
    const std::string text = pose_text(format);
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
    shell_.copy_to_clipboard(text);
    shell_.notify("The pose is printed, and on the clipboard");
  });
}

void Studio::paste_pose(std::string text) {
  later([this, text = std::move(text)] {
    const Pose pose = read_pose(rig(), pose_as_json(rig(), text), "the clipboard");
    player.hold();
    document.apply("pasting a pose",
                   with_gaits([&](Rig& rig, Cursor& at) { rig.clips[at.clip].keys[at.key].pose = pose; }));
    shell_.notify(fmt::format("Pasted into frame {} of {}", cursor().key, document.clip().name));
  });
}

bool Studio::reload(const Source& source) {
  settle();
  if (autosave_.saved() != nullptr && source.rig == *autosave_.saved()) return true;
  if (autosave_.unsaved()) return false;
  document.apply("reloading", [&](Rig& rig, Cursor&) { rig = source.rig; });
  autosave_.note_save(source, true);
  shell_.notify("Reloaded " + source.name);
  return true;
}

void Studio::complete(const Source& source) {
  document.apply("adding a texture", [&](Rig& rig, Cursor&) { fill_blanks(rig, source.rig); });
  autosave_.note_save(source, true);
}

void Studio::save() {
  later([this] {
    settle();
    const Source written{autosave_.file_name(".json"), write_rig(rig()), rig()};
    shell_.save({written.name, io::to_bytes(written.text)},
                [this, alive = std::weak_ptr(alive_), written](bool surely) {
                  if (!alive.expired()) autosave_.note_save(written, surely);
                });
  });
}

void Studio::revert() {
  later([this] {
    autosave_.set_aside();
    document.apply("reverting", [this](Rig& rig, Cursor&) { rig = *autosave_.saved(); });
  });
}

void Studio::export_gltf() {
  later([this] {
    shell_.start_job("Exporting",
                     std::make_unique<Exporter>(rig(), ExportOptions{.blending = player.blending()}),
                     [&shell = shell_, name = autosave_.file_name(".glb")](Exporter& done) {
                       shell.save({name, anim::write_glb(done.result())});
                     });
  });
}

void Studio::show_as_herd() {
  later([this] {
    settle();
    // glTF does not say which clips loop.
    app::Options::Changes options = {{"--clip", std::to_string(cursor().clip)}};
    for (const bool loops : {true, false}) {
      std::vector<int> clips;
      for (int clip = 0; clip < count(rig().clips); ++clip) {
        if (rig().clips[clip].loops == loops) clips.push_back(clip);
      }
      if (!clips.empty())
        options.emplace_back(loops ? "--loop" : "--once", fmt::to_string(fmt::join(clips, ",")));
    }
    shell_.start_job("Exporting", std::make_unique<Exporter>(rig(), ExportOptions()),
                     [&shell = shell_, name = autosave_.file_name(".glb"), options](Exporter& done) {
                       shell.hand_over("crowd", {name, anim::write_glb(done.result())}, options);
                     });
  });
}

void Studio::settle() {
  before_gesture_.reset();
  document.end_gesture();
  autosave_.follow();
}

}  // namespace zoetrope::rig::demo
