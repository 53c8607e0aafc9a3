// Unsaved work, kept where it outlives the page or the process. docs/rig-file.md has the stored form.
#pragma once

#include <cstdint>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::demo {

/// A rig file as it was opened.
struct Source {
  std::string name;
  std::string text;
  Rig rig;
};

/// Stands for a file's text in a draft.
std::string digest_of(std::string_view text);

struct Draft {
  std::string key;  ///< In the storage; empty until it is first kept.
  std::string file_name;
  std::string origin;         ///< The digest of the file that the work began on.
  std::string saved_as;       ///< The digest of the file that it was last saved as.
  std::int64_t edited_s = 0;  ///< Unix time; 0 where it is not known.
  bool downloaded = false;    ///< Unchanged since a page offered it as a download.
  bool set_aside = false;     ///< Reverted, so it comes back only when it is picked.
  std::string rig;            ///< As a rig file.

  bool is_of(const std::string& digest) const { return origin == digest || saved_as == digest; }
};

/// Without a storage there are none, and nothing is kept.
class Drafts {
 public:
  explicit Drafts(app::Shell& shell) : shell_(shell) {}

  /// Newest first. It lasts until the next call of anything here.
  const std::vector<Draft>& all();

  /// The one that this tab, or on the desktop the last window, was working on.
  std::optional<Draft> bookmarked();
  void bookmark(const std::string& key);

  /// The one to go on with when a file with this digest is opened.
  std::optional<Draft> latest_of(const std::string& digest);

  /// Stores `rig` in the draft. It becomes a new one if it has no key, or if another tab has changed it
  /// since. Throws io::Error, like the next.
  void keep(Draft& draft, std::string rig);
  void set_aside_all_of(const std::string& digest);

  void discard(const std::string& key);

 private:
  std::optional<Draft> read(const std::string& key);
  void write(const Draft& draft);

  app::Shell& shell_;
  std::vector<Draft> all_;
  std::optional<unsigned> listed_revision_;
};

}  // namespace zoetrope::rig::demo
