// The files of one opening, as a demo sees them: with each zip archive as a folder, and with stand-ins for
// paths that are not there.
#pragma once

#include "zoetrope/app/files/given_files.hpp"
#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::app {

class InputFiles final : public io::FileSource {
 public:
  enum class Origin {
    disk,     ///< A command can name them.
    address,  ///< A link can.
    memory,
  };

  /// Throws io::Error for a bad archive.
  InputFiles(io::Inputs asked, Origin origin);

  /// As the user named them.
  const io::Inputs& asked() const { return asked_; }

  /// The same, with each archive as a folder.
  const std::vector<std::string>& paths() const { return paths_; }

  /// The files among them, and in their folders.
  const std::vector<GivenFile>& contents() const { return contents_; }

  bool linkable() const { return origin_ != Origin::memory && supplied_.empty(); }

  /// Call before each try at opening them.
  void start_again();

  /// What the last try failed to read, in that order.
  const std::vector<std::string>& missing() const { return missing_; }
  bool lacks_namesake_of(const std::string& path) const;

  /// Adds files for the missing paths, and for any that turn out to be missing later.
  void supply(const InputFiles& more);

  /// Binds one file to one path, whatever their names.
  void supply(const GivenFile& file, const std::string& path);

  /// Lets the user replace the supplied files that a message blames, by counting their paths as missing. If
  /// the opening `has_failed` for no file that it names, those that were supplied last are to blame.
  void doubt(std::string_view message, bool has_failed);

  const GivenFiles& given() const { return given_; }

  io::Bytes read(const std::string& path) const override;
  io::OpenFile open(const std::string& path) const override;
  bool is_file(const std::string& path) const override;
  bool is_folder(const std::string& path) const override { return source_of(path)->is_folder(path); }
  std::vector<std::string> list(const std::string& folder) const override {
    return source_of(folder)->list(folder);
  }
  std::int64_t modified(const std::string& path) const override { return source_of(path)->modified(path); }

 private:
  std::shared_ptr<const io::FileSource> source_of(const std::string& path) const;
  /// The source and the path to read for `path`.
  std::pair<std::shared_ptr<const io::FileSource>, std::string> request(const std::string& path) const;
  void list_contents(const std::string& path, std::string_view above, int depth);

  io::Inputs asked_;
  Origin origin_;
  std::vector<std::string> paths_;
  std::vector<std::shared_ptr<io::ZipFiles>> zips_;
  std::vector<GivenFile> contents_;
  std::vector<std::string> supplied_;  ///< The paths that were missing whenever files were supplied.
  std::vector<std::string> last_supplied_;
  mutable GivenFiles given_;
  mutable std::vector<std::string> missing_;
};

}  // namespace zoetrope::app
