#include "zoetrope/app/files/input_files.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/zip/unicode.hpp"

namespace zoetrope::app {
namespace {

/// The path by which the source knows the file, whichever way each of them writes accents.
std::optional<std::string> spelling_in(const io::FileSource& source, const std::string& path) {
  if (source.is_file(path)) return path;
  for (const std::string& other : {io::composed(path), io::decomposed(path)}) {
    if (other != path && source.is_file(other)) return other;
  }
  return std::nullopt;
}

void add_once(std::vector<std::string>& paths, const std::string& path) {
  constexpr std::size_t most = 1000;
  if (paths.size() < most && std::find(paths.begin(), paths.end(), path) == paths.end())
    paths.push_back(path);
}

}  // namespace

InputFiles::InputFiles(io::Inputs asked, Origin origin)
    : asked_(std::move(asked)), origin_(origin), paths_(asked_.paths) {
  for (std::string& path : paths_) {
    std::string above(io::parent(io::normalised(path)));
    if (io::extension(path) == ".zip" && !asked_.source->is_folder(path)) {
      above = io::normalised(path);
      path = zips_.emplace_back(std::make_shared<io::ZipFiles>(asked_.source->read(path), path))->root();
    }
    list_contents(path, io::join(above, ""), 0);
  }
  for (const GivenFile& file : contents_) given_.add(file);
}

/// A disk has each file in its true place, and may have a great many, so its folders are not searched.
void InputFiles::list_contents(const std::string& path, std::string_view above, int depth) {
  constexpr int deepest = 64;
  const std::shared_ptr<const io::FileSource> source = source_of(path);
  if (!source->is_folder(path)) {
    const std::string whole = io::normalised(path);
    contents_.push_back({.name = whole.substr(whole.starts_with(above) ? above.size() : 0),
                         .source = source,
                         .path = path,
                         .is_in_folder = depth > 0});
  } else if (depth < (origin_ == Origin::disk && source == asked_.source ? 1 : deepest)) {
    for (const std::string& inner : source->list(path)) {
      if (!io::file_name(inner).starts_with('.')) list_contents(inner, above, depth + 1);
    }
  }
}

void InputFiles::start_again() {
  missing_.clear();
  given_.start_again();
}

bool InputFiles::lacks_namesake_of(const std::string& path) const {
  const std::string name = GivenFiles::key_of(io::file_name(path));
  return std::any_of(missing_.begin(), missing_.end(),
                     [&](const std::string& one) { return GivenFiles::key_of(io::file_name(one)) == name; });
}

void InputFiles::supply(const InputFiles& more) {
  for (GivenFile file : more.contents()) {
    file.supplied_for = lacks_namesake_of(file.name) ? missing_ : std::vector{missing_.front()};
    given_.add(std::move(file));
  }
  last_supplied_ = missing_;
  for (const std::string& path : missing_) add_once(supplied_, path);
}

void InputFiles::supply(const GivenFile& file, const std::string& path) {
  given_.bind(file, path);
  last_supplied_ = {path};
  add_once(supplied_, path);
}

void InputFiles::doubt(std::string_view message, bool has_failed) {
  const auto is_named = [&](const std::string& path) {
    return message.find(path + ": ") != std::string_view::npos;
  };
  const auto is_lacked = [&](const std::string& path) {
    return given_.stand_in_for(path) == nullptr && is_named(path);
  };
  if (std::any_of(missing_.begin(), missing_.end(), is_lacked)) return;
  const bool blames_last = has_failed && std::none_of(supplied_.begin(), supplied_.end(), is_named);
  for (const std::string& path : blames_last ? last_supplied_ : supplied_) {
    if (given_.stand_in_for(path) != nullptr && (blames_last || is_named(path))) add_once(missing_, path);
  }
}

std::shared_ptr<const io::FileSource> InputFiles::source_of(const std::string& path) const {
  for (const auto& zip : zips_) {
    if (zip->covers(path)) return zip;
  }
  return asked_.source;
}

std::pair<std::shared_ptr<const io::FileSource>, std::string> InputFiles::request(
    const std::string& path) const {
  const std::shared_ptr<const io::FileSource> source = source_of(path);
  const std::optional<std::string> found = spelling_in(*source, path);
  if (const GivenFile* stand_in = given_.request(path, found.has_value()))
    return {stand_in->source, stand_in->path};
  if (found) return {source, *found};
  if (!source->is_folder(path)) add_once(missing_, path);

  const std::vector<GivenFile> namesakes = given_.namesakes(path);
  const std::vector<std::string> rivals = given_.rivals(path);
  if (namesakes.empty() || rivals.empty()) return {source, path};  // Reading it throws with the cause.
  throw io::Error(path,
                  fmt::format("is missing, and {} may be either this or {}", namesakes[0].name, rivals[0]));
}

io::Bytes InputFiles::read(const std::string& path) const {
  const auto [source, found] = request(path);
  return source->read(found);
}

io::OpenFile InputFiles::open(const std::string& path) const {
  const auto [source, found] = request(path);
  return source->open(found);
}

bool InputFiles::is_file(const std::string& path) const {
  return spelling_in(*source_of(path), path) || given_.peek(path) != nullptr;
}

}  // namespace zoetrope::app
