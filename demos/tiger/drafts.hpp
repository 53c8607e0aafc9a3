// Unsaved work, kept where it outlives the page or the process. docs/rig-file.md has the stored form.
//
// A run writes only to drafts that it created. Going on from any other draft makes a new one. That replaces
// the old one only if this tab wrote it before a reload, so no other tab can be showing it.
#pragma once

#include <cstdint>
#include <set>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::demo {

/// A rig file as it was opened or saved.
struct Source {
  std::string name;
  std::string text;
  Rig rig{};
};

/// Stands for a file's text in a draft.
std::string digest_of(std::string_view text);

struct Draft {
  std::string key{};  ///< In the storage; empty until it is first kept.
  std::string file_name{};
  std::string origin{};       ///< The digest of the file that the work began on.
  std::string saved_as{};     ///< The digest of the file that it was last saved as.
  std::string digest{};       ///< Of `rig`.
  std::int64_t edited_s = 0;  ///< Unix time; 0 where it is not known.
  bool downloaded = false;    ///< Unchanged since it was saved, or since a page offered it as a download.
  bool set_aside = false;     ///< Reverted or saved, so it comes back only when it is picked.
  bool is_refused = false;    ///< The storage has not taken it.
  std::string rig{};          ///< As a rig file. Empty in the list.

  bool is_of(const std::string& file_digest) const {
    return origin == file_digest || saved_as == file_digest;
  }

  /// Whether they are copies of each other.
  bool is_like(const Draft& other) const;
};

/// What a tab or a window showed.
struct Place {
  std::optional<Draft> draft;
  std::optional<Source> source;  ///< Without its rig. Nothing where the address or the command gives it.
  bool is_of_tab = false;
  std::string clip{};
  bool shows_editor = false;
};

/// Without a storage there are none, and nothing is kept.
class Drafts {
 public:
  explicit Drafts(app::Shell& shell) : shell_(shell) {}

  /// Newest first, and without copies. It lasts until the next call of anything here.
  const std::vector<Draft>& all();
  bool has(const std::string& key);

  /// With its rig. Warns of one that cannot be read.
  std::optional<Draft> read(const std::string& key, bool with_rig = true);

  /// The one to go on with when a file with this digest is opened.
  std::optional<Draft> latest_of(const std::string& digest);

  /// Where this tab, or on the desktop the last window, left off. Call it once.
  std::optional<Place> take_place();

  /// `key` may be empty, and `source` null.
  void mark_place(const std::string& key, const Source* source);
  void mark_view(const std::string& clip, bool shows_editor);

  /// Call before showing a draft. If another run may change it, this gives a copy that nothing changes.
  Draft hold(Draft draft);

  /// Stores `rig` in the draft, which becomes a new one unless this run created it.
  void keep(Draft& draft, std::string rig);

  /// For a draft whose work is undone or safely saved. Only this tab's own goes.
  void drop(const std::string& key);

  /// At the user's wish, with its copies.
  void discard(const Draft& draft);

 private:
  void write(const Draft& draft, const std::string& replaced);
  void write_bookmark();

  app::Shell& shell_;
  std::set<std::string> created_;
  std::string inherited_;
  std::string parent_;  ///< Of the last new draft, in case that is never stored.
  struct {
    std::string keys;
    std::string clip;
    bool shows_editor = false;
    std::string source;
  } marked_;
  std::vector<Draft> stored_;
  std::vector<Draft> listed_;
  std::optional<unsigned> listed_revision_;
};

}  // namespace zoetrope::rig::demo
