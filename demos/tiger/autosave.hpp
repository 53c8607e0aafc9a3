// Keeps one open rig's draft in step with its edits and saves.
#pragma once

#include "drafts.hpp"
#include "editor/document.hpp"

namespace zoetrope::rig::demo {

/// What an editing session starts from: a file, a draft, or a file and the draft of it.
struct Opening {
  std::optional<Source> source;
  std::optional<Draft> draft;
  /// The draft was not asked for and may be another tab's, so the first edit makes a new one.
  bool borrowed = false;

  const std::string& file_name() const { return source ? source->name : draft->file_name; }
};

class Autosave {
 public:
  /// `saved` is the source's rig.
  Autosave(Drafts& drafts, const Opening& opening, std::optional<Rig> saved, const Document& document);

  /// Call between edits. Throws io::Error, like the next, if the draft cannot be kept.
  void follow(const Document& document);

  /// `written` went into a file. Unless that is sure, the draft stays.
  void note_save(const Document& document, Rig written, const std::string& text, bool surely);

  /// The rig as it was opened or last saved; nothing for a draft whose file is not at hand.
  const std::optional<Rig>& saved() const { return saved_; }
  bool unsaved() const { return unsaved_; }
  bool differs_from_source() const { return unsaved_ || was_saved_; }
  const std::string& draft_key() const { return draft_.key; }

 private:
  void keep(const Rig& rig);

  Drafts& drafts_;
  Draft draft_;
  bool borrowed_;
  bool resumed_;              ///< The session began with a draft.
  bool maybe_saved_ = false;  ///< `saved_` was offered as a download, which may have been cancelled.
  std::optional<Rig> saved_;
  bool unsaved_;
  bool was_saved_ = false;  ///< With edits, in this session.
  unsigned revision_;
};

}  // namespace zoetrope::rig::demo
