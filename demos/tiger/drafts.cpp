#include "drafts.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <tuple>
#include <utility>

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
  const std::string record = storage.read("last-source", false).value_or("");
  const std::size_t line_end = record.find('\n');
  if (line_end == std::string::npos) return std::nullopt;
  return Source{record.substr(0, line_end), record.substr(line_end + 1)};
}

Draft from_bare_rig(const std::string& key, std::string rig, app::Storage& storage) {
  Draft draft{.key = key, .origin = key.substr(draft_prefix.size()), .digest = digest_of(rig)};
  draft.rig = std::move(rig);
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
          .digest = header["digest"].text_or(""),
          .edited_s = static_cast<std::int64_t>(header["edited"].number(0, 1e15)),
          .downloaded = header["downloaded"].boolean(),
          .set_aside = header["set_aside"].boolean(),
          .rig = std::string(record.substr(std::min(first_line.size() + 1, record.size())))};
}

std::string header_of(const Draft& draft) {
  return io::print_json_line({{"format", "zoetrope-draft"},
                              {"version", 1},
                              {"file_name", draft.file_name},
                              {"origin", draft.origin},
                              {"saved_as", draft.saved_as},
                              {"digest", draft.digest},
                              {"edited", draft.edited_s},
                              {"downloaded", draft.downloaded},
                              {"set_aside", draft.set_aside}});
}

std::string line_of(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text + '\n';
}

/// All who copy one draft make the same record.
std::string key_of_copy(const Draft& draft) {
  return std::string(draft_prefix) + digest_of(header_of(draft));
}

}  // namespace

std::string digest_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF"))
    text.remove_prefix(3);  // Stored drafts name their file without its byte order mark.
  std::uint64_t hash = 0;
  for (const char byte : text) hash = io::scramble(hash + static_cast<unsigned char>(byte) + 1);
  return letters_of(hash);
}

bool Draft::is_like(const Draft& other) const {
  const auto fields = [](const Draft& draft) {
    return std::tie(draft.digest, draft.file_name, draft.origin, draft.edited_s, draft.downloaded,
                    draft.set_aside);
  };
  return fields(*this) == fields(other);
}

std::optional<Draft> Drafts::read(const std::string& key, bool with_rig) {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr || !key.starts_with(draft_prefix)) return std::nullopt;
  try {
    std::string record = storage->read(key, !with_rig).value_or("");
    if (record.empty()) return std::nullopt;
    if (!record.starts_with(draft_start))
      return with_rig ? from_bare_rig(key, std::move(record), *storage) : read(key);
    Draft draft = from_record(key, record);
    if (draft.digest.empty() && !with_rig) return read(key);
    if (draft.digest.empty()) draft.digest = digest_of(draft.rig);
    return draft;
  } catch (const io::Error& error) {
    shell_.warn({std::string("A draft cannot be read, and is left as it is. ") + error.what()});
    return std::nullopt;
  }
}

void Drafts::write(const Draft& draft, const std::string& replaced) {
  shell_.storage()->write(draft.key, header_of(draft) + '\n' + draft.rig, replaced);
  listed_revision_.reset();
}

const std::vector<Draft>& Drafts::all() {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr || std::exchange(listed_revision_, storage->revision) == storage->revision)
    return listed_;
  stored_.clear();
  try {
    const std::vector<std::string> refused = storage->refused();
    for (const std::string& key : storage->keys()) {
      std::optional<Draft> draft = read(key, false);
      if (!draft) continue;
      draft->rig = {};
      draft->is_refused = std::find(refused.begin(), refused.end(), key) != refused.end();
      stored_.push_back(std::move(*draft));
    }
  } catch (const io::Error& error) {
    shell_.warn({error.what()});
  }
  // Of copies, this tab's own comes first, and a refused one last.
  const auto rank = [this](const Draft& draft) {
    return std::tuple(draft.edited_s, draft.digest, created_.contains(draft.key) || draft.key == inherited_,
                      !draft.is_refused);
  };
  std::sort(stored_.begin(), stored_.end(),
            [&](const Draft& a, const Draft& b) { return rank(a) > rank(b); });
  listed_.clear();
  std::unique_copy(stored_.begin(), stored_.end(), std::back_inserter(listed_), std::mem_fn(&Draft::is_like));
  return listed_;
}

bool Drafts::has(const std::string& key) {
  all();
  return std::any_of(stored_.begin(), stored_.end(), [&](const Draft& draft) { return draft.key == key; });
}

std::optional<Draft> Drafts::latest_of(const std::string& digest) {
  for (const Draft& draft : all()) {
    if (draft.is_of(digest)) return draft.set_aside ? std::nullopt : read(draft.key);
  }
  return std::nullopt;
}

/// A bookmark has the keys of a draft and of its parent on one line, and on the next, 1 or 0 for the editor
/// and the clip's name. Then come a file's name and its text.
std::optional<Place> Drafts::take_place() {
  app::Storage* storage = shell_.storage();
  if (storage == nullptr) return std::nullopt;
  const std::optional<app::Storage::Bookmark> bookmark = storage->take_bookmark();
  if (!bookmark) {
    const std::optional<Source> last = last_source(*storage);
    return last ? std::optional(Place{read(std::string(draft_prefix) + digest_of(last->text))})
                : std::nullopt;
  }

  std::string_view rest = bookmark->text;
  const auto take_line = [&] {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return std::string(line);
  };
  Place place{.is_of_tab = bookmark->is_of_tab};
  const std::vector<std::string> keys = app::Options::parse_list(take_line());
  for (const std::string& key : keys) {
    if (!place.draft) place.draft = read(key);
  }
  if (bookmark->is_inherited && place.draft && place.draft->key == keys[0] &&
      keys[0] != key_of_copy(*place.draft))
    inherited_ = keys[0];
  if (const std::string view = take_line(); !view.empty()) {
    place.shows_editor = view[0] == '1';
    place.clip = view.substr(1);
  }
  if (const std::string name = take_line(); !rest.empty()) place.source = {name, std::string(rest)};
  return place;
}

void Drafts::mark_place(const std::string& key, const Source* source) {
  marked_.keys = key.empty() ? "" : key + ',' + parent_;
  marked_.source = source != nullptr ? line_of(source->name) + source->text : "";
  write_bookmark();
}

void Drafts::mark_view(const std::string& clip, bool shows_editor) {
  if (clip == marked_.clip && shows_editor == marked_.shows_editor) return;
  marked_.clip = clip;
  marked_.shows_editor = shows_editor;
  write_bookmark();
}

void Drafts::write_bookmark() {
  if (app::Storage* storage = shell_.storage())
    storage->set_bookmark(marked_.keys + (marked_.shows_editor ? "\n1" : "\n0") + line_of(marked_.clip) +
                          marked_.source);
}

Draft Drafts::hold(Draft draft) {
  parent_ = draft.key;
  if (created_.contains(draft.key) || draft.key == inherited_) return draft;
  draft.key = key_of_copy(draft);
  if (!has(draft.key)) write(draft, "");
  return draft;
}

void Drafts::keep(Draft& draft, std::string rig) {
  if (shell_.storage() == nullptr) return;
  std::string replaced;
  if (!created_.contains(draft.key)) {
    if (draft.key == inherited_) replaced = std::exchange(inherited_, {});
    std::random_device entropy;
    parent_ = std::exchange(
        draft.key, std::string(draft_prefix) + letters_of(std::uint64_t{entropy()} << 32U | entropy()));
    created_.insert(draft.key);
  }
  draft.digest = digest_of(rig);
  draft.rig = std::move(rig);
  // Later than all others, even within one second.
  draft.edited_s = std::time(nullptr);
  for (const Draft& other : all()) {
    if (other.key != draft.key) draft.edited_s = std::max(draft.edited_s, other.edited_s + 1);
  }
  write(draft, replaced);
  if (draft.set_aside) created_.erase(draft.key);
}

void Drafts::drop(const std::string& key) {
  if (key.empty() || (created_.erase(key) == 0 && key != inherited_)) return;
  shell_.storage()->erase(key);
  listed_revision_.reset();
}

void Drafts::discard(const Draft& draft) {
  all();
  for (const Draft& other : stored_) {
    if (other.is_like(draft)) shell_.storage()->erase(other.key);
  }
  listed_revision_.reset();
}

}  // namespace zoetrope::rig::demo
