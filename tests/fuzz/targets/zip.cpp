// Zip archives, with every file in them.
#include "zoetrope/io/zip/zip.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  const io::ZipFiles zip(first_file(inputs), inputs.paths[0]);
  std::vector<std::string> paths = {zip.root()};
  for (std::size_t next = 0; next < paths.size() && next < 1000; ++next) {
    const std::string path = paths[next];
    if (zip.is_file(path)) zip.read(path);
    for (const std::string& inside : zip.list(path)) paths.push_back(inside);
  }
}
