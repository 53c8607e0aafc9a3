#include "autosave.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/import/write.hpp"

namespace zoetrope::rig::demo {

Autosave::Autosave(Drafts& drafts, Start start, const Document& document)
    : drafts_(drafts),
      document_(document),
      saved_(std::move(start.source)),
      saved_digest_(saved_ ? digest_of(saved_->text) : ""),
      is_of_address_(start.is_of_address),
      draft_(start.draft ? drafts.hold(std::move(*start.draft)) : Draft{.origin = saved_digest_}),
      file_stem_(io::stem(saved_ ? saved_->name : draft_.file_name)),
      named_as_(saved_ ? saved_->rig.name : document.rig().name),
      maybe_saved_(saved_ && draft_.saved_as == saved_digest_),
      unsaved_(!is_saved()),
      revision_(document.revision()) {
  mark_place();
}

std::string Autosave::file_name(const char* extension) const {
  std::string stem = document_.rig().name == named_as_ ? file_stem_ : document_.rig().name;
  const auto is_unsafe = [](unsigned char c) {
    return c < ' ' || std::string_view(R"(/\:*?"<>|)").find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::replace_if(stem.begin(), stem.end(), is_unsafe, '_');
  return stem + extension;
}

void Autosave::mark_place() {
  drafts_.mark_place(draft_.key, saved_ && !is_of_address_ ? &*saved_ : nullptr);
}

void Autosave::keep(bool set_aside) {
  const std::string before = draft_.key;
  draft_.file_name = file_name(".json");
  draft_.downloaded = !unsaved_;
  draft_.set_aside = set_aside;
  drafts_.keep(draft_, write_rig(document_.rig()));
  if (set_aside) draft_.key.clear();
  if (draft_.key != before) mark_place();
}

void Autosave::follow() {
  const bool is_gone = !draft_.key.empty() && !drafts_.has(draft_.key);  // Discarded in another tab.
  if (std::exchange(revision_, document_.revision()) == document_.revision() && !is_gone) return;
  unsaved_ = !is_saved();
  if (unsaved_ || maybe_saved_) return keep();
  drafts_.drop(std::exchange(draft_.key, {}));
  mark_place();
}

void Autosave::set_aside() {
  follow();
  if (unsaved_) keep(true);
}

void Autosave::note_save(Source written, bool surely) {
  const bool has_work = maybe_saved_ || !draft_.key.empty();
  is_of_address_ = is_of_address_ && !has_work;
  if (has_work) draft_.saved_as = saved_digest_ = digest_of(written.text);
  if (!has_work && surely) draft_.origin = saved_digest_ = digest_of(written.text);
  if (has_work || surely) saved_ = std::move(written);
  unsaved_ = !is_saved();
  maybe_saved_ = !surely && has_work;
  if (unsaved_ || maybe_saved_) {
    keep();
  } else if (has_work) {
    drafts_.drop(std::exchange(draft_.key, {}));
    if (drafts_.latest_of(draft_.origin)) keep(true);  // Or an older draft would come back as unsaved work.
  }
  mark_place();
}

}  // namespace zoetrope::rig::demo
