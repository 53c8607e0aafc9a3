#include "drafts.hpp"

#include "zoetrope/io/random.hpp"
#include "zoetrope/rig/file.hpp"

namespace zoetrope::rig::demo {
namespace {

const char* const last_source_key = "last-source";

std::string key_of(const Source& source) {
  std::uint64_t hash = 0;
  for (const char byte : source.text) hash = io::scramble(hash + static_cast<unsigned char>(byte) + 1);
  std::string key = "draft-";
  for (; hash != 0; hash /= 26) key += static_cast<char>('a' + hash % 26);
  return key;
}

}  // namespace

void Drafts::keep(const Source& source, const Rig& rig) {
  shell_.remember(key_of(source), write_rig(rig));
  shell_.remember(last_source_key, source.name + '\n' + source.text);
}

void Drafts::discard(const Source& source) { shell_.remember(key_of(source), ""); }

std::optional<Rig> Drafts::find(const Source& source) {
  const std::string text = shell_.recall(key_of(source)).value_or("");
  if (text.empty()) return std::nullopt;
  io::Warnings warnings;
  try {
    return read_rig(io::bytes_of(text), "the unsaved work on " + source.name, warnings);
  } catch (const io::Error& error) {
    shell_.warn({error.what()});
    return std::nullopt;
  }
}

std::optional<Source> Drafts::unfinished() {
  const std::string record = shell_.recall(last_source_key).value_or("");
  const std::size_t line_end = record.find('\n');
  if (line_end == std::string::npos) return std::nullopt;
  Source source{record.substr(0, line_end), record.substr(line_end + 1)};
  if (shell_.recall(key_of(source)).value_or("").empty()) return std::nullopt;
  return source;
}

}  // namespace zoetrope::rig::demo
