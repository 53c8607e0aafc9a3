// Keeps one open rig's draft in step with its edits and saves.
#pragma once

#include "drafts.hpp"
#include "editor/document.hpp"

namespace zoetrope::rig::demo {

/// What editing starts from: a file, a draft, or a file and a draft of it.
struct Start {
  std::optional<Source> source;
  std::optional<Draft> draft{};
  bool is_of_address = false;  ///< A reload reads the source again, so the tab need not keep it.
};

class Autosave {
 public:
  /// The document must outlive it.
  Autosave(Drafts& drafts, Start start, const Document& document);

  /// Call between edits.
  void follow();

  /// Call before the rig goes back to saved(). Its draft stays as it is from then on.
  void set_aside();

  /// The rig went into a file. Unless that is sure, the draft stays.
  void note_save(Source written, bool surely);

  /// The rig as it was opened or last saved; null for a draft whose file is not at hand.
  const Rig* saved() const { return saved_ ? &saved_->rig : nullptr; }
  bool unsaved() const { return unsaved_; }
  bool differs_from_origin() const { return unsaved_ || saved_digest_ != draft_.origin; }

  /// Whether a draft of the list is the one that is shown.
  bool shows(const Draft& draft) const { return !draft_.key.empty() && draft.is_like(draft_); }

  /// After the file that was opened, unless the creature has been renamed since.
  std::string file_name(const char* extension) const;

 private:
  bool is_saved() const { return saved_ && saved_->rig == document_.rig(); }
  void keep(bool set_aside = false);
  void mark_place();

  Drafts& drafts_;
  const Document& document_;
  std::optional<Source> saved_;
  std::string saved_digest_;
  bool is_of_address_;
  Draft draft_;
  std::string file_stem_;
  std::string named_as_;      ///< The rig's name that goes with that stem.
  bool maybe_saved_ = false;  ///< `saved_` was offered as a download, which may have been cancelled.
  bool unsaved_;
  unsigned revision_;
};

}  // namespace zoetrope::rig::demo
