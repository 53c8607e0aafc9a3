// One open rig, and everything that a button or a key can do to it.
#pragma once

#include "autosave.hpp"
#include "player.hpp"

namespace zoetrope::rig::demo {

enum class PoseFormat { json, cpp };

/// Commands take effect after the frame's panels, so a panel may hold references into the rig while it calls
/// them, and what they throw is shown.
class Studio {
 public:
  /// Undo does not go back beyond a draft that it opens with. Throws io::Error.
  Studio(app::Shell& shell, Drafts& drafts, const Opening& opening);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;

  const Rig& rig() const { return document.rig(); }
  const Cursor& cursor() const { return document.cursor(); }
  bool holding() const { return player.drive() == Player::Drive::key; }
  const Autosave& autosave() const { return autosave_; }
  void select_part(int part) { document.select({cursor().clip, cursor().key, part}); }

  /// An edit, or one of the many that a drag makes, which undo takes back together.
  void edit(const char* label, Document::Edit change);
  void adjust(const char* label, Document::Edit change);

  /// The same for the pose of the cursor's key, which is held from then on.
  void adjust_pose(const char* label, std::function<void(Pose&)> change);

  void undo();
  void redo();
  void cancel_drag();
  void add_key();
  void copy_key(float time_s);
  void delete_key();
  void step_key(int direction);
  void mirror_pose();
  void new_clip();
  void delete_clip();
  void print_pose(PoseFormat format);
  void paste_pose(std::string text);
  void save();
  void revert();
  void export_gltf();

  std::string pose_text(PoseFormat format) const;

  /// Call when no drag is under way: ends the step of undo, and keeps a draft if there is anything new.
  void settle();

  Document document;
  Player player;

 private:
  Studio(app::Shell& shell, Drafts& drafts, const Opening& opening, std::optional<Rig> saved);

  void later(std::function<void()> command);
  void edit_keys(const char* label, Document::Edit change);

  app::Shell& shell_;
  std::string file_stem_;
  Autosave autosave_;
  /// Another rig may be open by the time a command runs.
  std::shared_ptr<int> alive_ = std::make_shared<int>();
};

}  // namespace zoetrope::rig::demo
