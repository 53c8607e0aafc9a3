#include "zoetrope/io/files/incomplete.hpp"

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::io {

void check_complete(const FileSource& files, std::span<const std::string> paths) {
  std::map<std::string, std::string> notes;  // By folder.
  for (const std::string& path : paths) {
    const bool is_folder = files.is_folder(path);
    const auto [entry, is_new] = notes.try_emplace(join(is_folder ? path : parent(path), incomplete_note));
    auto& [note_path, note] = *entry;
    if (is_new && files.is_file(note_path)) note = as_text(files.read(note_path));
    if (is_folder ? !note.empty()
                  : note.find('\n' + std::string(file_name(path)) + '\n') != std::string::npos)
      throw Error(path, "is incomplete: the run that wrote it has not finished; write it again");
  }
}

}  // namespace zoetrope::io
