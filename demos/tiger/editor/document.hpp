// A rig being edited, with undo and redo. Each step is a whole copy, so undoing any edit is exact.
#pragma once

#include <deque>
#include <functional>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// What is being worked on. Undo and redo bring it back to where the change was made.
struct Cursor {
  int clip = 0;
  int key = 0;
  int part = none;
};

class Document {
 public:
  using Edit = std::function<void(Rig&, Cursor&)>;

  explicit Document(Rig rig) : now_{.rig = std::move(rig)} {}

  /// Stays at one address.
  const Rig& rig() const { return now_.rig; }
  const Cursor& cursor() const { return now_.cursor; }
  const Clip& clip() const { return now_.rig.clips[now_.cursor.clip]; }
  const Key& key() const { return clip().keys[now_.cursor.key]; }

  /// Indices beyond the rig's are pulled in.
  void select(Cursor cursor);

  /// One step of undo, unless it changes nothing or throws. `label` must outlive the document.
  void apply(const char* label, const Edit& edit);

  /// The same, but calls with one label make one step until end_gesture(), as for a drag.
  void apply_gesture(const char* label, const Edit& edit);
  void end_gesture() { in_gesture_ = false; }

  /// Takes back the gesture under way, if any, and leaves nothing of it to redo.
  void cancel_gesture();

  /// Null if there is nothing to undo or redo.
  const char* undo_label() const { return past_.empty() ? nullptr : now_.label; }
  const char* redo_label() const { return future_.empty() ? nullptr : future_.back().label; }
  void undo();
  void redo();

  /// Equal numbers mean an equal rig; undoing a change brings its number back.
  unsigned revision() const { return now_.revision; }

 private:
  struct Step {
    Rig rig;
    Cursor cursor;
    const char* label = "";  ///< Of the edit that led here.
    unsigned revision = 0;
    Cursor before_edit;
    Cursor after_edit;
  };

  bool change(const char* label, const Edit& edit, bool merge);

  Step now_;
  std::deque<Step> past_;
  std::vector<Step> future_;
  unsigned revisions_ = 0;
  bool in_gesture_ = false;
};

}  // namespace zoetrope::rig
