// A pack on disk: PNG pages and one JSON file. docs/pack-format.md describes the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

inline constexpr std::string_view pack_file_name = "pack.json";

/// The pages, then the JSON file, for io::write_folder or io::zip.
std::vector<io::OutputFile> pack_files(const Pack& pack);

/// pack_files, a page a step. The pack must outlive it.
class PackWriter final : public io::Task {
 public:
  explicit PackWriter(const Pack& pack);

  bool step() override;
  float progress() const override;

  /// Does what is left to do, and hands the result over. Call it once.
  std::vector<io::OutputFile> take();

 private:
  std::vector<std::pair<std::string, const io::Image*>> pages_;
  std::string json_;
  std::vector<io::OutputFile> files_;
};

/// Whether pack_files may give a file of this name.
bool is_pack_file(std::string_view name);

/// `path` is the JSON file or its folder. What comes back is safe to draw and to unpack. Throws io::Error.
Pack read_pack(const io::FileSource& files, const std::string& path);

}  // namespace zoetrope::patch
