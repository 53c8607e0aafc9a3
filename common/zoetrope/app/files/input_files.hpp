// The files of one opening, as a demo sees them: with each zip archive as a folder, and with files that were
// missing and have been given since.
#pragma once

#include <set>

#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::app {

class InputFiles final : public io::FileSource, public std::enable_shared_from_this<InputFiles> {
 public:
  /// `linkable` says that a link or a command can name them. Throws io::Error for a bad archive.
  InputFiles(io::Inputs asked, bool linkable);

  /// As the user named them.
  const io::Inputs& asked() const { return asked_; }
  bool linkable() const { return linkable_ && late_.list("").empty(); }

  /// For the demo. Whatever it then fails to read for want of a file counts as missing.
  io::Inputs open();

  /// Takes `more` in if it has a missing file, and is not the same inputs over again.
  bool complete_with(const io::Inputs& more);

  io::Bytes read(const std::string& path) const override;
  bool is_file(const std::string& path) const override;
  bool is_folder(const std::string& path) const override { return source_of(path).is_folder(path); }
  std::vector<std::string> list(const std::string& folder) const override {
    return source_of(folder).list(folder);
  }
  std::int64_t modified(const std::string& path) const override { return source_of(path).modified(path); }

 private:
  const io::FileSource& source_of(const std::string& path) const;

  io::Inputs asked_;
  bool linkable_;
  std::vector<std::string> paths_;
  std::vector<std::unique_ptr<io::ZipFiles>> zips_;
  io::MemoryFiles late_;
  mutable std::set<std::string> missing_;  ///< File names, in lower case.
};

}  // namespace zoetrope::app
