#include "document.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {
namespace {

/// As many steps of undo as fit in 256 MB: thousands for a creature like the tiger.
std::size_t most_steps(const Rig& rig) {
  std::size_t bytes = rig.parts.size() * sizeof(Part);
  for (const Part& part : rig.parts) {
    for (const Mesh& mesh : part.meshes)
      bytes += io::bytes_of(mesh.vertices).size() + io::bytes_of(mesh.indices).size();
  }
  for_each_pose(rig, [&](const Pose& pose) {
    bytes += sizeof(Key) +
             (pose.rotations_deg.size() + pose.translations.size() + pose.scales.size()) * sizeof(glm::vec3);
  });
  for (const Picture& picture : rig.pictures)
    bytes += picture.png_base64.size() + 100 * picture.shapes.size();
  return std::max<std::size_t>((256U << 20U) / bytes, 4);
}

}  // namespace

void Document::select(Cursor cursor) {
  cursor.clip = std::clamp(cursor.clip, 0, count(rig().clips) - 1);
  cursor.key = std::clamp(cursor.key, 0, count(rig().clips[cursor.clip].keys) - 1);
  cursor.part = std::clamp(cursor.part, none, count(rig().parts) - 1);
  now_.cursor = cursor;
}

bool Document::change(const char* label, const Edit& edit, bool merge) {
  Step next{now_.rig, now_.cursor, label};
  edit(next.rig, next.cursor);
  const Cursor cursor = next.cursor;
  const bool changed = next.rig != now_.rig;
  if (changed) {
    next.revision = ++revisions_;
    next.before_edit = merge ? now_.before_edit : now_.cursor;
    next.after_edit = cursor;
    Step before = std::exchange(now_, std::move(next));
    if (!merge) past_.push_back(std::move(before));
    if (past_.size() > most_steps(rig())) past_.pop_front();
    future_.clear();
  }
  select(cursor);
  return changed;
}

void Document::apply(const char* label, const Edit& edit) {
  end_gesture();
  change(label, edit, false);
}

void Document::apply_gesture(const char* label, const Edit& edit) {
  if (change(label, edit, in_gesture_ && std::string_view(label) == now_.label)) in_gesture_ = true;
}

void Document::undo() {
  end_gesture();
  if (past_.empty()) return;
  future_.push_back(std::exchange(now_, std::move(past_.back())));
  past_.pop_back();
  select(future_.back().before_edit);
}

void Document::cancel_gesture() {
  if (!in_gesture_) return;
  undo();
  future_.clear();
}

void Document::redo() {
  end_gesture();
  if (future_.empty()) return;
  past_.push_back(std::exchange(now_, std::move(future_.back())));
  future_.pop_back();
  select(now_.after_edit);
}

}  // namespace zoetrope::rig
