#include "studio.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/io/path.hpp"
#include "zoetrope/rig/edit.hpp"
#include "zoetrope/rig/export.hpp"
#include "zoetrope/rig/file.hpp"

namespace zoetrope::rig::demo {
namespace {

Rig read(app::Shell& shell, const Source& source) {
  io::Warnings warnings;
  Rig rig = read_rig(io::bytes_of(source.text), source.name, warnings);
  shell.warn(warnings);
  return rig;
}

int first_clip(const Rig& rig) { return std::max(find(rig.clips, "walk"), 0); }

}  // namespace

Studio::Studio(app::Shell& shell, Source source)
    : document(read(shell, source)),
      player(shell, document),
      shell_(shell),
      source_(std::move(source)),
      saved_(rig()) {
  document.select({first_clip(rig())});
  if (std::optional<Rig> draft = Drafts(shell).find(source_)) {
    document.apply("restoring unsaved work", [&](Rig& rig, Cursor& at) {
      rig = std::move(*draft);
      at.clip = first_clip(rig);
    });
    shell.notify("Your unsaved work is back. Revert shows the file as it was.");
  }
}

void Studio::later(std::function<void()> command) {
  shell_.defer([this, alive = std::weak_ptr(alive_), command = std::move(command)] {
    if (alive.expired()) return;
    command();
    player.update();
  });
}

void Studio::edit(const char* label, Document::Edit change) {
  later([this, label, change = std::move(change)] { document.apply(label, change); });
}

void Studio::adjust(const char* label, Document::Edit change) {
  later([this, label, change = std::move(change)] { document.apply_gesture(label, change); });
}

void Studio::adjust_pose(const char* label, std::function<void(Pose&)> change) {
  player.hold();
  adjust(label, [change = std::move(change)](Rig& rig, Cursor& at) {
    change(rig.clips[at.clip].keys[at.key].pose);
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
    Pose& pose = rig.clips[at.clip].keys[at.key].pose;
    pose = mirrored(rig, pose);
  });
}

void Studio::new_clip() {
  const Pose pose = player.keyed_pose();
  edit_keys("a new clip", [=](Rig& rig, Cursor& at) {
    at = {add_clip(rig, {.name = "clip", .duration_s = 2, .keys = {{.pose = pose}}}), 0, at.part};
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
    const Pose pose = read_pose(rig(), text, "the clipboard");
    player.hold();
    document.apply("pasting a pose",
                   [&](Rig& rig, Cursor& at) { rig.clips[at.clip].keys[at.key].pose = pose; });
    shell_.notify(fmt::format("Pasted into frame {} of {}", cursor().key, document.clip().name));
  });
}

void Studio::save() {
  later([this] {
    const std::string name = fmt::format("{}.json", io::stem(source_.name));
    const std::string text = write_rig(rig());
    shell_.save(name, io::to_bytes(text), [this, alive = std::weak_ptr(alive_), name, text, written = rig()] {
      if (alive.expired()) return;
      Drafts(shell_).discard(source_);
      source_ = {name, text};
      saved_ = written;
      settled_revision_ = ~document.revision();
    });
  });
}

void Studio::revert() {
  edit("reverting", [this](Rig& rig, Cursor&) { rig = saved_; });
}

void Studio::export_gltf() {
  later([this] {
    const anim::Model model = to_model(rig(), {.blending = player.blending()});
    shell_.save(fmt::format("{}.glb", io::stem(source_.name)), anim::write_glb(model));
  });
}

void Studio::settle() {
  document.end_gesture();
  if (settled_revision_ == document.revision()) return;
  settled_revision_ = document.revision();
  unsaved_ = rig() != saved_;
  try {
    unsaved_ ? Drafts(shell_).keep(source_, rig()) : Drafts(shell_).discard(source_);
  } catch (const io::Error& error) {
    shell_.warn({fmt::format("Unsaved work cannot be kept, so save it: {}", error.what())});
  }
}

}  // namespace zoetrope::rig::demo
