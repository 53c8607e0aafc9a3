// The Opener's list of missing files, and the files that the user supplies for it.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/app/loop/opener.hpp"
#include "zoetrope/app/loop/session.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::app {
namespace {

bool has_same_name(std::string_view a, std::string_view b) {
  return GivenFiles::key_of(io::file_name(a)) == GivenFiles::key_of(io::file_name(b));
}

/// If `given` has a namesake of each of the waiting inputs, what to open of it.
std::optional<std::vector<std::string>> same_inputs_in(const InputFiles& given, const InputFiles& waiting) {
  std::vector<std::string> in_folders;
  for (const std::string& path : waiting.asked().paths) {
    const auto is_it = [&](const std::string& other) { return has_same_name(other, path); };
    if (std::any_of(given.asked().paths.begin(), given.asked().paths.end(), is_it)) continue;
    const std::size_t before = in_folders.size();
    for (const GivenFile& file : given.contents()) {
      if (is_it(file.name)) in_folders.push_back(file.path);
    }
    if (in_folders.size() == before) return std::nullopt;
  }
  return in_folders.size() < waiting.asked().paths.size() ? given.paths() : in_folders;
}

}  // namespace

/// Returns false if the files have nothing to do with the opening that waits.
bool Opener::offer_to_waiting(const Opening& given) {
  constexpr std::string_view pictures = ".png,.apng,.jpg,.jpeg,.gif,.webp,.tga,.bmp,.tif,.tiff,.exr";
  InputFiles& files = *waiting_->files;
  if (files.missing().empty() || waiting_->paths.empty() || given.files->contents().empty()) return false;

  bool helps = false;
  bool opens = false;
  bool has_document = false;
  for (const GivenFile& file : given.files->contents()) {
    const std::string kind = io::extension(file.name);
    const bool is_wanted = files.lacks_namesake_of(file.name);
    const bool is_input = !is_wanted && lists_extension(session_.info().extensions, kind);
    helps = helps || is_wanted;
    opens = opens || is_input;
    has_document = has_document || (is_input && !lists_extension(pictures, kind));
  }
  if (!helps && (waiting_->has_opened || has_document || session_.messages().missing.empty())) return false;

  if (const auto paths = same_inputs_in(*given.files, files)) {
    begin({given.files, *paths, waiting_->options, waiting_->use});
    return true;
  }
  const auto supply = [this, waiting = *waiting_, given] {
    waiting.files->supply(*given.files);
    begin(waiting);
  };
  if (helps && !has_document) {
    supply();
    return true;
  }

  std::vector<std::string> names;
  for (const std::string& path : given.files->asked().paths) names.emplace_back(io::file_name(path));
  const std::string name = short_list(names);
  const std::string_view owner = io::file_name(waiting_->paths.front());
  const io::Error question(
      name, helps ? fmt::format("has a file that {} lacks, and can also be opened itself", owner)
                  : fmt::format("{} not what {} lacks", names.size() > 1 ? "are" : "is", owner));
  if (!helps) files.supply(*given.files);  // A file that is still missing may name them.
  session_.report(question.what());
  list_missing();
  std::vector<Choice>& choices = session_.messages().choices;
  if (helps) choices = {{fmt::format("Complete {}", owner), supply}};
  if (opens) choices.push_back({fmt::format("Open {} instead", name), [this, given] { begin(given); }});
  return true;
}

/// One button for a folder that has been renamed.
void Opener::offer_all_namesakes() {
  const GivenFiles& given = waiting_->files->given();
  std::vector<std::pair<GivenFile, std::string>> pairs;
  for (const std::string& path : session_.messages().missing) {
    const std::vector<GivenFile> namesakes = given.namesakes(path);
    if (namesakes.size() == 1 && given.rivals(path).empty()) pairs.emplace_back(namesakes[0], path);
  }
  if (pairs.size() < 2) return;
  const auto bind_all = [this, waiting = *waiting_, pairs] {
    for (const auto& [file, path] : pairs) waiting.files->supply(file, path);
    begin(waiting);
  };
  session_.messages().choices.push_back(
      {fmt::format("Use {} and {} more, by their names", pairs[0].first.name, pairs.size() - 1), bind_all});
}

/// Once a scene has opened, only the files that its warnings ask for are listed.
void Opener::list_missing() {
  constexpr std::size_t most_with_buttons = 4;
  if (!waiting_) return;
  const Opening& waiting = *waiting_;
  const GivenFiles& given = waiting.files->given();
  Messages& messages = session_.messages();
  listed_ = waiting.files->missing().size();
  messages.missing = waiting.files->missing();
  std::erase_if(messages.missing, [&](const std::string& path) {
    const auto names_it = [&](const std::string& line) { return line.find(path) != std::string::npos; };
    return waiting.has_opened && (given.stand_in_for(path) != nullptr ||
                                  std::none_of(messages.warnings.begin(), messages.warnings.end(), names_it));
  });

  messages.choices.clear();
  offer_all_namesakes();
  for (const std::string& path :
       std::span(messages.missing).first(std::min(messages.missing.size(), most_with_buttons))) {
    const auto bind = [this, waiting, path](const GivenFile& file) {
      waiting.files->supply(file, path);
      begin(waiting);
    };
    const std::vector<GivenFile> namesakes = given.namesakes(path);
    for (const GivenFile& file : std::span(namesakes).first(std::min(namesakes.size(), most_with_buttons)))
      messages.choices.push_back(
          {fmt::format("Use {} as {}", file.name, path), [bind, file] { bind(file); }});

    const auto take = [this, bind](const io::Inputs& inputs) {
      const Opening picked = opening_of(inputs);
      const std::vector<GivenFile>& contents = picked.files->contents();
      contents.size() == 1 ? bind(contents[0]) : open_given(inputs, std::nullopt);
    };
    messages.choices.push_back({fmt::format("Find {}…", path), [this, take] { session_.show_picker(take); }});
  }
}

}  // namespace zoetrope::app
