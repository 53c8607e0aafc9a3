#include "drafts.hpp"

#include <algorithm>
#include <ctime>
#include <random>

#include "zoetrope/io/random.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::rig::demo {
namespace {

constexpr std::string_view draft_prefix = "draft-";
constexpr std::string_view draft_start = R"({"format":"zoetrope-draft")";

std::string letters_of(std::uint64_t number) {
  std::string letters;
  for (; number != 0; number /= 26) letters += static_cast<char>('a' + number % 26);
  return letters;
}

/// Release 0.1.0 stored a bare rig under its origin's digest, and the last origin's name and text here.
std::optional<Source> last_source(app::Storage& storage) {
  const std::string record = storage.read("last-source").value_or("");
  const std::size_t line_end = record.find('\n');
  if (line_end == std::string::npos) return std::nullopt;
  return Source{record.substr(0, line_end), record.substr(line_end + 1)};
}

Draft from_bare_rig(const std::string& key, std::string rig, app::Storage& storage) {
  Draft draft{.key = key, .origin = key.substr(draft_prefix.size()), .rig = std::move(rig)};
  if (const std::optional<Source> last = last_source(storage);
      last && digest_of(last->text) == draft.origin) {
    draft.file_name = last->name;
  } else {
    const io::Json document = io::parse_json(io::bytes_of(draft.rig), key);
    draft.file_name = io::JsonField(document, key)["name"].text_or("rig") + ".json";
  }
  return draft;
}

Draft from_record(const std::string& key, std::string_view record) {
  const std::string_view first_line = record.substr(0, record.find('\n'));
  const io::Json document = io::parse_json(io::bytes_of(first_line), key);
  const io::JsonField header(document, key);
  header.version_of("zoetrope-draft", 1);
  return {.key = key,
          .file_name = header["file_name"].text(),
          .origin = header["origin"].text(),
          .saved_as = header["saved_as"].text(),
          .edited_s = static_cast<std::int64_t>(header["edited"].number(0, 1e15)),
          .downloaded = header["downloaded"].boolean(),
          .set_aside = header["set_aside"].boolean(),
          .rig = std::string(record.substr(std::min(first_line.size() + 1, record.size())))};
}

}  // namespace

std::string digest_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF"))
    text.remove_prefix(3);  // Stored drafts name their file without its byte order mark.
  std::uint64_t hash = 0;
  for (const char byte : text) hash = io::scramble(hash + static_cast<unsigned char>(byte) + 1);
  return letters_of(hash);
}

std::optional<Draft> Drafts::read(const std::string& key) {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr || !key.starts_with(draft_prefix)) return std::nullopt;
  try {
    std::string record = storage->read(key).value_or("");
    if (record.empty()) return std::nullopt;
    return record.starts_with(draft_start) ? from_record(key, record)
                                           : from_bare_rig(key, std::move(record), *storage);
  } catch (const io::Error& error) {
    shell_.warn({std::string("A draft cannot be read, and is left as it is. ") + error.what()});
    return std::nullopt;
  }
}

void Drafts::write(const Draft& draft) {
  const io::Json header = {{"format", "zoetrope-draft"},     {"version", 1},
                           {"file_name", draft.file_name},   {"origin", draft.origin},
                           {"saved_as", draft.saved_as},     {"edited", draft.edited_s},
                           {"downloaded", draft.downloaded}, {"set_aside", draft.set_aside}};
  shell_.storage()->write(draft.key, io::print_json_line(header) + '\n' + draft.rig);
  listed_revision_.reset();
}

const std::vector<Draft>& Drafts::all() {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr || std::exchange(listed_revision_, storage->revision) == storage->revision)
    return all_;
  all_.clear();
  try {
    for (const std::string& key : storage->keys()) {
      if (std::optional<Draft> draft = read(key)) all_.push_back(std::move(*draft));
    }
  } catch (const io::Error& error) {
    shell_.warn({error.what()});
  }
  std::sort(all_.begin(), all_.end(), [](const Draft& a, const Draft& b) {
    return std::tie(a.edited_s, a.key) > std::tie(b.edited_s, b.key);
  });
  return all_;
}

std::optional<Draft> Drafts::bookmarked() {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr) return std::nullopt;
  if (const std::optional<std::string> key = storage->read(app::Storage::bookmark)) return read(*key);
  const std::optional<Source> last = last_source(*storage);
  return last ? read(std::string(draft_prefix) + digest_of(last->text)) : std::nullopt;
}

void Drafts::bookmark(const std::string& key) {
  app::Storage* storage = shell_.storage();
  if (storage != nullptr && storage->read(app::Storage::bookmark) != key)
    storage->write(app::Storage::bookmark, key);
}

std::optional<Draft> Drafts::latest_of(const std::string& digest) {
  for (const Draft& draft : all()) {
    if (draft.is_of(digest) && !draft.set_aside) return draft;
  }
  return std::nullopt;
}

void Drafts::keep(Draft& draft, std::string rig) {
  if (shell_.storage() == nullptr) return;
  Draft kept = draft;
  if (const std::optional<Draft> stored = read(draft.key); !stored || stored->rig != draft.rig) {
    std::random_device entropy;
    kept.key = std::string(draft_prefix) + letters_of(std::uint64_t{entropy()} << 32U | entropy());
  }
  kept.rig = std::move(rig);
  // Later than all others, even within one second.
  kept.edited_s = std::max<std::int64_t>(std::time(nullptr),
                                         all().empty() || all_[0].key == kept.key ? 0 : all_[0].edited_s + 1);
  kept.set_aside = false;
  write(kept);
  draft = std::move(kept);
  bookmark(draft.key);
}

void Drafts::set_aside_all_of(const std::string& digest) {
  for (Draft draft : std::vector(all())) {
    if (draft.is_of(digest) && !std::exchange(draft.set_aside, true)) write(draft);
  }
}

void Drafts::discard(const std::string& key) {
  if (shell_.storage() != nullptr && !key.empty()) shell_.storage()->erase(key);
  listed_revision_.reset();
}

}  // namespace zoetrope::rig::demo
