#include "zoetrope/tiles/import/tiled/document.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/tiles/import/loading.hpp"

namespace zoetrope::tiles::tiled {
namespace {

constexpr std::string_view white_space = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

}  // namespace

bool Element::flag(const char* name, bool fallback) const {
  return has(name) ? choice(name, {"0", "1", "false", "true"}) % 2 == 1 : fallback;
}

double Element::number(const char* name, double fallback, double least, double most) const {
  if (!has(name)) return fallback;
  const char* first = node_.attribute(name).value();
  char* end = nullptr;
  const double value = std::strtod(first, &end);
  if (end == first || !trimmed(end).empty() || !(value >= least && value <= most)) {
    refuse(name, fmt::format("a number from {} to {}", least, most));
  }
  return value;
}

double Element::whole_number(const char* name, double fallback, double least, double most) const {
  const double value = number(name, fallback, least, most);
  if (value != std::floor(value)) refuse(name, "a whole number");
  return value;
}

int Element::integer(const char* name, int fallback, int least, int most) const {
  return static_cast<int>(whole_number(name, fallback, least, most));
}

int Element::required_integer(const char* name, int least, int most) const {
  if (!has(name)) fail(fmt::format("{} is missing", name));
  return integer(name, 0, least, most);
}

std::uint32_t Element::gid() const {
  return static_cast<std::uint32_t>(whole_number("gid", 0, 0, 0xFFFFFFFF));
}

std::optional<io::Rgba> Element::colour(const char* name) const {
  if (trimmed(text(name)).empty()) return std::nullopt;
  const std::optional<io::Rgba> parsed = parse_colour(trimmed(text(name)));
  if (!parsed) refuse(name, "a colour, #RRGGBB or #AARRGGBB");
  return parsed;
}

int Element::choice(const char* name, std::initializer_list<std::string_view> words) const {
  const std::string_view word = trimmed(text(name));
  if (word.empty()) return 0;
  const auto found = std::find(words.begin(), words.end(), word);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  std::string list;
  for (const std::string_view known : words) list.append(list.empty() ? "one of " : ", ").append(known);
  refuse(name, list);
}

std::string Element::describe() const {
  const std::string_view kind = tag();
  if (!text("name").empty()) return fmt::format("{} \"{}\"", kind, text("name").substr(0, 80));
  if (has("id")) return fmt::format("{} {}", kind, text("id").substr(0, 20));
  const bool is_part = kind == "data" || kind == "chunk" || kind == "image" || kind == "tile";
  return is_part ? Element(node_.parent(), *file_).describe() : std::string(kind);
}

void Element::fail(std::string_view cause) const {
  throw io::Error(*file_, fmt::format("{}: {}", describe(), cause));
}

void Element::refuse(const char* name, std::string_view expected) const {
  fail(fmt::format("{} is \"{}\"; it must be {}", name, text(name).substr(0, 40), expected));
}

Document::Document(const io::Bytes& contents, std::string path, const char* kind) : path_(std::move(path)) {
  const std::string_view text = io::as_text(contents);
  const std::size_t start = text.find_first_of("<{/");
  if (trimmed(text).empty()) throw io::Error(path_, "is empty");
  if (start == std::string_view::npos)
    throw io::Error(path_, fmt::format("is not a Tiled {}: it is neither XML nor a JSON object", kind));
  if (text[start] != '<') {
    convert_json(text, path_, kind, tree_);
  } else if (const pugi::xml_parse_result result = tree_.load_buffer(text.data(), text.size()); !result) {
    // The offset counts in the text once it is UTF-8.
    const std::string_view before = text.substr(0, result.offset);
    const std::string line =
        result.encoding == pugi::encoding_utf8
            ? fmt::format("line {}: ", std::count(before.begin(), before.end(), '\n') + 1)
            : "";
    throw io::Error(path_, fmt::format("is not valid XML: {}{}", line, result.description()));
  }
  if (root().tag() != kind) {
    throw io::Error(path_, fmt::format("is not a Tiled {}: it holds a {}", kind, root().tag().substr(0, 40)));
  }
}

io::Bytes read_named(const io::FileSource& files, const std::string& path, const Element& referrer) {
  try {
    return files.read(path);
  } catch (const io::Error& error) {
    throw MissingFile(referrer.file(), error.what());
  }
}

}  // namespace zoetrope::tiles::tiled
