// Which of a user's files stands for a path that is not there. A file picker gives files without their
// folders, and a model names its textures by where they were on the artist's machine.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "zoetrope/io/files.hpp"

namespace zoetrope::app {

struct GivenFile {
  std::string name;  ///< With the folders that it was given in.
  std::shared_ptr<const io::FileSource> source;
  std::string path;                         ///< In the source.
  std::vector<std::string> supplied_for{};  ///< The paths that were missing, if it was given for those.
  bool is_in_folder = false;                ///< The user gave a folder or a zip, not this file.

  bool is_supplied() const { return !supplied_for.empty(); }
};

/// A file and a path fit if their names are equal, and fit better for each folder above that is equal too. A
/// file stands for a path only if each is the other's one best fit. One in a folder of another name than
/// the path's is never taken for it, and is left for the user to choose.
class GivenFiles {
 public:
  void add(GivenFile file);

  /// Notes that a loader reads `path`. If that `exists`, it needs no stand-in. Returns the stand-in, or null.
  const GivenFile* request(const std::string& path, bool exists);

  /// What request() would return for a path that does not exist.
  const GivenFile* peek(const std::string& path) const;

  /// Whether a later request has taken away a stand-in that had been returned. The loader must start again.
  bool is_stale() const { return is_stale_; }
  void start_again();

  /// What has been returned for `path` since then, or null.
  const GivenFile* stand_in_for(const std::string& path) const;

  /// The files that have the name of `path` and are not in use, for the user to choose from.
  std::vector<GivenFile> namesakes(const std::string& path) const;

  /// The other missing paths that have its name.
  std::vector<std::string> rivals(const std::string& path) const;

  /// From now on `file` stands for `path`, and for nothing else.
  void bind(GivenFile file, const std::string& path);

  /// Those that no loader has read.
  std::vector<GivenFile> unused() const;

  /// Equal for names that differ only in letter case, or in how accents are written.
  static std::string key_of(std::string_view path);

 private:
  struct Request {
    std::string path;
    bool exists = false;
    const GivenFile* stand_in = nullptr;
  };

  /// All that share a file name.
  struct Group {
    std::list<GivenFile> files;
    std::map<std::string, Request> requests;  ///< By key_of() the path.
    bool has_stand_ins = false;

    const GivenFile* match(const std::string& key) const;
    bool is_in_use(const GivenFile& file) const;
    bool repeats(const GivenFile& file) const;
    template <class Predicate>
    void remove(Predicate is_gone);
  };

  const Group& group_of(const std::string& key) const;

  std::map<std::string, Group, std::less<>> groups_;
  bool is_stale_ = false;
};

}  // namespace zoetrope::app
