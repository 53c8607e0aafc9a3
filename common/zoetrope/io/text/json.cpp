#include "zoetrope/io/text/json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io {
namespace {

/// Copying and printing a document recurse, so its depth is checked before there is one.
void check_nesting(std::string_view text, std::string_view name) {
  std::uint64_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (text.substr(at, 2) == "//") {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (c == '[' || c == '{') {
      limits::nesting.check(++depth, name);
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
}

void print(std::string& out, const Json& value, std::size_t indent) {
  constexpr std::size_t longest_row = 16;
  const auto plain = [](const Json& item) { return item.is_primitive(); };
  if (value.is_primitive() || value.empty()) {
    out += print_json_line(value);
    return;
  }
  const bool one_row =
      value.is_array() && value.size() <= longest_row && std::all_of(value.begin(), value.end(), plain);
  out += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += one_row ? ", " : ",";
    if (!one_row) out.append("\n").append(indent + 2, ' ');
    if (value.is_object()) out += print_json_line(item.key()) + ": ";
    print(out, *item, indent + 2);
  }
  if (!one_row) out.append("\n").append(indent, ' ');
  out += value.is_array() ? ']' : '}';
}

}  // namespace

Json parse_json(ByteView file, std::string_view name, const Json::parser_callback_t& watch) {
  const std::string_view text = as_text(file);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw Error(name, "is empty");
  check_nesting(text, name);
  try {
    return Json::parse(text, watch, true, true);
  } catch (const Json::out_of_range& failure) {
    // The parser quotes a number that overflows, but does not say where it stands.
    std::string_view number = failure.what();
    number.remove_prefix(number.find('\'') + 1);
    number.remove_suffix(1);
    const std::string_view before = text.substr(0, text.find(number));
    throw Error(name, fmt::format("line {}: {} is not a finite number",
                                  1 + std::count(before.begin(), before.end(), '\n'), number.substr(0, 40)));
  } catch (const Json::exception& failure) {
    const std::string_view what = failure.what();  // "[json.exception.<id>] <cause>"
    if (what.find("UTF-8 byte") != std::string_view::npos || text.starts_with("\xFF\xFE") ||
        text.starts_with("\xFE\xFF"))
      throw Error(name, "is not UTF-8, which JSON must be; save it again in that encoding");
    throw Error(name, fmt::format("is not valid JSON: {}", what.substr(what.find("] ") + 2, 200)));
  }
}

std::string print_json(const Json& value) {
  std::string text;
  print(text, value, 0);
  return text + '\n';
}

std::string print_json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

JsonField JsonField::operator[](std::string_view key) const {
  const Json* member = nullptr;
  if (exists()) {
    if (!value_->is_object()) fail("must be an object");
    const auto found = value_->find(std::string(key));
    if (found != value_->end() && !found->is_null()) member = &*found;
  }
  return {member, file_, place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key)};
}

std::vector<JsonField> JsonField::items() const {
  std::vector<JsonField> fields;
  if (!exists()) return fields;
  if (!value_->is_array()) fail("must be an array");
  fields.reserve(value_->size());
  for (const Json& item : *value_)
    fields.push_back({&item, file_, fmt::format("{}[{}]", place_, fields.size())});
  return fields;
}

std::vector<std::string> JsonField::keys() const {
  std::vector<std::string> names;
  if (!exists()) return names;
  if (!value_->is_object()) fail("must be an object");
  for (auto member = value_->begin(); member != value_->end(); ++member) names.push_back(member.key());
  return names;
}

bool JsonField::boolean() const {
  if (!json().is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

std::string JsonField::text() const {
  if (!json().is_string()) fail("must be text");
  return value_->get<std::string>();
}

double JsonField::number(double least, double most) const {
  if (!json().is_number()) fail("must be a finite number");
  const auto value = value_->get<double>();
  if (value < least || value > most) fail(fmt::format("is {}; it must be from {} to {}", value, least, most));
  return value;
}

int JsonField::integer(int least, int most) const {
  const double value = number(least, most);
  if (value != std::floor(value)) fail("must be a whole number");
  return static_cast<int>(value);
}

std::vector<float> JsonField::numbers(std::size_t count) const {
  if (!json().is_array() || value_->size() != count)
    fail(fmt::format("must be an array of {} numbers", count));
  std::vector<float> values;
  for (const JsonField& item : items()) values.push_back(static_cast<float>(item.number()));
  return values;
}

const Json& JsonField::json() const {
  if (!exists()) fail("is missing");
  return *value_;
}

Error JsonField::error(std::string_view cause) const {
  return {file_, place_.empty() ? std::string(cause) : fmt::format("{}: {}", place_, cause)};
}

int JsonField::version_of(std::string_view format, int newest_version) const {
  const std::string found = json().is_object() ? (*this)["format"].text_or("") : "";
  if (found.starts_with("zoetrope-") && found != format)
    fail(fmt::format("is not a {} file, but a {} file", format, found.substr(0, 40)));
  if (found != format) fail(fmt::format(R"(is not a {0} file: it lacks "format": "{0}")", format));
  const int version = (*this)["version"].integer(1);
  if (version > newest_version) {
    fail(fmt::format("is version {} of {}; this release reads up to version {}, so it needs a newer Zoetrope",
                     version, format, newest_version));
  }
  return version;
}

}  // namespace zoetrope::io
