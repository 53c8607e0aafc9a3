// Keeps unsaved work where it outlives the page or the process.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::demo {

/// A rig file as it was opened or last saved.
struct Source {
  std::string name;
  std::string text;
};

/// A draft is filed under its source's contents, so opening another file loses nothing, and opening this one
/// again brings the draft back.
class Drafts {
 public:
  explicit Drafts(app::Shell& shell) : shell_(shell) {}

  void keep(const Source& source, const Rig& rig);
  void discard(const Source& source);
  std::optional<Rig> find(const Source& source);

  /// The source that was last worked on, if its work is unsaved.
  std::optional<Source> unfinished();

 private:
  app::Shell& shell_;
};

}  // namespace zoetrope::rig::demo
