#include "support/places.hpp"

#include <cstdlib>
#include <filesystem>
#include <random>

#include "zoetrope/io/files/path.hpp"

namespace zoetrope::test {

std::string source(const std::string& path) { return io::join(ZOETROPE_SOURCE, path); }

std::string sample(const std::string& path) {
  const char* chosen = std::getenv("ZOETROPE_SAMPLES");
  return io::join(chosen != nullptr ? chosen : io::normalised(source("../shared/samples")), path);
}

std::string artifact(const std::string& name) { return io::join(ZOETROPE_BUILD "/artifacts", name); }

ScratchFolder::ScratchFolder()
    : path_((std::filesystem::temp_directory_path() / "zoetrope-").generic_string() +
            std::to_string(std::random_device()())) {
  std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace zoetrope::test
