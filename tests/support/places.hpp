// Where tests find files, and where they may write.
#pragma once

#include <string>

namespace zoetrope::test {

/// A path in the project's tree.
std::string source(const std::string& path);

/// A path under ../shared/samples, or under $ZOETROPE_SAMPLES.
std::string sample(const std::string& path);

/// A path in the build tree for pictures that a person may want to look at afterwards.
std::string artifact(const std::string& name);

/// A new, empty folder, removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace zoetrope::test
