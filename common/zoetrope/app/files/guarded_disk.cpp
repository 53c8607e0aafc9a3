#include "zoetrope/app/files/guarded_disk.hpp"

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {
namespace {

bool destroys(const std::string& written, bool is_document, const std::string& input) {
  if (is_document && io::extension(input) == ".json") return false;
  std::error_code ignored;
  return std::filesystem::equivalent(io::system_path(written), io::on_disk(input), ignored);
}

io::Error refusal(const std::string& written, const std::string& input) {
  return {written, "would replace the input " + input + "; choose another place to write"};
}

}  // namespace

void GuardedDisk::expect(const Output& output, const std::string& path) {
  if (path.empty()) return;
  std::vector<std::string> files = {path};
  if (output.holds) {
    if (disk_.is_file(path)) throw io::Error(path, "cannot be made a folder: it is a file");
    io::check_writable(io::join(path, "any file"));
    files = disk_.is_folder(path) ? disk_.list(path) : std::vector<std::string>();
    std::erase_if(files, [&](const std::string& file) { return !output.holds(io::file_name(file)); });
  }
  for (const std::string& file : files) {
    io::check_writable(file);
    if (disk_.is_file(file)) replaced_.insert({disk_.modified(file), {file, output.is_document}});
  }
}

void GuardedDisk::check_unread(const std::string& path, bool is_document) const {
  for (const std::string& input : read_) {
    if (destroys(path, is_document, input)) throw refusal(path, input);
  }
}

const std::string& GuardedDisk::noted(const std::string& path) const {
  for (auto [file, end] = replaced_.equal_range(disk_.modified(path)); file != end; ++file) {
    const auto& [written, by_document] = file->second;
    if (destroys(written, by_document, path)) throw std::runtime_error(refusal(written, path).what());
  }
  return *read_.insert(path).first;
}

}  // namespace zoetrope::app
