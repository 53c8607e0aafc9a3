// JSON in and out, with messages that say where in which file a value is wrong.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/text/json_fwd.hpp"

namespace zoetrope::io {

/// UTF-8, which may have a byte order mark and comments. Throws Error with the line and column.
Json parse_json(ByteView file, std::string_view name, const Json::parser_callback_t& watch = nullptr);

/// Indented by two spaces, with short arrays of plain values on one line and a final line break.
std::string print_json(const Json& value);

/// On one line. Like print_json, it replaces bytes that are not UTF-8.
std::string print_json_line(const Json& value);

/// A value and where it stands. Reading it as what it is not throws Error: `rig.json: parts[3].size: ...`.
/// The document and the file name must outlive it.
class JsonField {
 public:
  JsonField(const Json& document, std::string_view file) : value_(&document), file_(file) {}

  /// A member of an object. One that is absent or null gives a field that does not exist().
  JsonField operator[](std::string_view key) const;
  bool exists() const { return value_ != nullptr; }

  /// The elements of an array; none if the field does not exist.
  std::vector<JsonField> items() const;
  /// The keys of an object, in the order written; none if the field does not exist.
  std::vector<std::string> keys() const;

  bool boolean() const;
  std::string text() const;
  double number(double least = -1e30, double most = 1e30) const;
  int integer(int least = -0x7FFFFFFF, int most = 0x7FFFFFFF) const;
  /// An array of exactly `count` numbers.
  std::vector<float> numbers(std::size_t count) const;

  bool boolean_or(bool fallback) const { return exists() ? boolean() : fallback; }
  std::string text_or(std::string_view fallback) const { return exists() ? text() : std::string(fallback); }
  double number_or(double fallback) const { return exists() ? number() : fallback; }
  int integer_or(int fallback) const { return exists() ? integer() : fallback; }

  const Json& json() const;
  Error error(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const { throw error(cause); }

  /// For the root of one of our own files: checks `format`, and returns `version` if this release knows it.
  int version_of(std::string_view format, int newest_version) const;

 private:
  JsonField(const Json* value, std::string_view file, std::string place)
      : value_(value), file_(file), place_(std::move(place)) {}

  const Json* value_;
  std::string_view file_;
  std::string place_;
};

}  // namespace zoetrope::io
