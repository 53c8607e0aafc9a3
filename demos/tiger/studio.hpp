// One open rig, and everything that a button or a key can do to it.
#pragma once

#include "zoetrope/anim/model.hpp"

#include "autosave.hpp"
#include "editor/aim.hpp"
#include "player.hpp"

namespace zoetrope::rig::demo {

enum class PoseFormat { json, cpp };

/// How the editor is set.
struct Tools {
  enum class Kind { turn, move, size };

  Kind kind = Kind::turn;  ///< Of the handles in the view.
  bool symmetric = true;   ///< What is built on one side is built on the other.
  bool pin_paws = false;
  Face face =
      Face::front;  ///< Of the selected part: where it was clicked, and where a box or a picture goes.
};

/// For Studio::adjust_part.
inline anim::Box flipped(const anim::Box& box, glm::vec3 flip) {
  return {glm::min(box.min * flip, box.max * flip), glm::max(box.min * flip, box.max * flip)};
}

/// Commands take effect after the frame's panels, so a panel may hold references into the rig while it calls
/// them, and what they throw is shown.
class Studio {
 public:
  /// Undo does not go back beyond a draft that it opens with. Throws io::Error.
  Studio(app::Shell& shell, Drafts& drafts, Start start);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;

  const Rig& rig() const { return document.rig(); }
  const Cursor& cursor() const { return document.cursor(); }
  bool building() const { return player.drive() == Player::Drive::rest; }
  bool holding() const { return player.drive() == Player::Drive::key || building(); }
  const Autosave& autosave() const { return autosave_; }
  void select_part(int part) { document.select({cursor().clip, cursor().key, part}); }

  /// An edit, or one of the many that a drag makes, which undo takes back together.
  void edit(const char* label, Document::Edit change);
  void adjust(const char* label, Document::Edit change);

  /// The same for the pose of the cursor's key, which is held from then on. `part` is what it moves, or
  /// `none` for the whole creature.
  void adjust_pose(const char* label, int part, std::function<void(Pose&)> change);

  /// The same for the selected part and, with symmetry, its twin. Multiply a point by `flip`, and angles by
  /// `flip * flip.x`, to get that side's.
  using PartEdit = std::function<void(Rig&, int part, glm::vec3 flip)>;
  void adjust_part(const char* label, PartEdit change);

  /// Selects the part that `add` returns, and with symmetry mirrors it unless it is in the middle. It is
  /// given the selected part, or else the first.
  void add_part(const char* label, std::function<int(Rig&, int)> add);
  void delete_part();

  /// Puts an image file on the hit's face, or in the place of its mesh's texture. Throws io::Error.
  void paint(const Hit& hit, const io::FileSource& files, const std::string& path);

  /// The file has changed on disk. Returns false, and keeps the rig, if it has unsaved edits. Throws
  /// io::Error.
  bool reload(const Source& source);

  /// The file has been read again, with textures that it lacked. The edits stay.
  void complete(const Source& source);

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
  void show_as_herd();

  std::string pose_text(PoseFormat format) const;

  /// Call when no drag is under way: ends the step of undo, and keeps a draft if there is anything new.
  void settle();

  Document document;
  Player player;
  Tools tools;

 private:
  void later(std::function<void()> command);
  void edit_keys(const char* label, Document::Edit change);
  Document::Edit with_gaits(Document::Edit change) const;

  app::Shell& shell_;

  Autosave autosave_;
  std::optional<Pose> before_gesture_;  ///< Where pinned paws are taken from.
  /// Another rig may be open by the time a command runs.
  std::shared_ptr<int> alive_ = std::make_shared<int>();
};

}  // namespace zoetrope::rig::demo
