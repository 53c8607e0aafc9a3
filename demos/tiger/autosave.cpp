#include "autosave.hpp"

#include <utility>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/import/write.hpp"

namespace zoetrope::rig::demo {

Autosave::Autosave(Drafts& drafts, const Opening& opening, std::optional<Rig> saved, const Document& document)
    : drafts_(drafts),
      draft_(opening.draft ? *opening.draft
                           : Draft{.file_name = std::string(io::file_name(opening.file_name())),
                                   .origin = digest_of(opening.source->text)}),
      borrowed_(opening.borrowed),
      resumed_(opening.draft.has_value()),
      saved_(std::move(saved)),
      unsaved_(document.rig() != saved_),
      revision_(document.revision()) {}

void Autosave::keep(const Rig& rig) {
  std::string text = write_rig(rig);
  if ((borrowed_ || draft_.set_aside) && text != draft_.rig) {
    draft_.key.clear();
    borrowed_ = false;
  }
  draft_.downloaded = maybe_saved_ && !unsaved_;
  drafts_.keep(draft_, std::move(text));
}

void Autosave::follow(const Document& document) {
  if (std::exchange(revision_, document.revision()) == document.revision()) return;
  unsaved_ = document.rig() != saved_;
  if (unsaved_ || maybe_saved_) return keep(document.rig());

  if (!resumed_ && document.undo_label() == nullptr) {
    drafts_.discard(std::exchange(draft_.key, {}));  // Every edit has been undone.
  } else {
    drafts_.set_aside_all_of(draft_.origin);
    draft_.set_aside = true;
  }
  drafts_.bookmark("");
}

void Autosave::note_save(const Document& document, Rig written, const std::string& text, bool surely) {
  was_saved_ = was_saved_ || written != saved_;
  saved_ = std::move(written);
  unsaved_ = document.rig() != saved_;
  draft_.saved_as = digest_of(text);
  maybe_saved_ = !surely && !draft_.key.empty() && !draft_.set_aside;
  if (unsaved_ || maybe_saved_) return keep(document.rig());
  if (draft_.set_aside) return;
  drafts_.discard(std::exchange(draft_.key, {}));
  drafts_.set_aside_all_of(draft_.origin);  // They are older than what was saved.
}

}  // namespace zoetrope::rig::demo
