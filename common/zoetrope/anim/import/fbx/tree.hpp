// An FBX file as a tree of records, which its binary and its text form share. The tree points into the file's
// bytes, and an array stays packed there until it is asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/error.hpp"

struct z_stream_s;

namespace zoetrope::anim::fbx {

struct Value {
  enum class Kind : std::uint8_t { integer, real, text, array, deflated_array, text_array };

  Kind kind = Kind::integer;
  char element = 0;          ///< Of a binary array: 'd', 'f', 'l' or 'i', or else it holds bytes.
  std::uint32_t count = 0;   ///< Of an array.
  std::int64_t integer = 0;  ///< The bits of a real.
  std::string_view bytes{};  ///< Of a text or an array.

  static Value of(double real);
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
  double number() const;
};

class Tree;

/// A name, values and child records. One that is missing has none of these.
class Record {
 public:
  Record() = default;
  Record(const Tree* tree, std::uint32_t index) : tree_(tree), index_(index) {}

  bool exists() const { return tree_ != nullptr; }
  std::string_view name() const;
  std::span<const Value> values() const;

  double number_or(double fallback, std::size_t at = 0) const;
  std::int64_t integer_or(std::int64_t fallback, std::size_t at = 0) const;
  std::string_view text(std::size_t at = 0) const;

  /// For double, float, std::int64_t and std::int32_t. Throws io::Error.
  template <class Number>
  std::vector<Number> array() const;

  /// The first child of this name.
  Record operator[](std::string_view name) const;

  // A record is the range of its children, and its own iterator.
  Record begin() const { return {tree_, exists() ? index_ + 1 : 0}; }
  Record end() const;
  Record operator*() const { return *this; }
  void operator++() { *this = end(); }
  bool operator==(const Record&) const = default;

 private:
  const Tree* tree_ = nullptr;
  std::uint32_t index_ = 0;
};

class Tree {
 public:
  /// `file` must outlive it. Throws io::Error.
  Tree(io::ByteView file, std::string path);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree();

  Record root() const { return {this, 0}; }
  const std::string& path() const { return path_; }
  bool is_text() const { return is_text_; }
  std::int64_t version() const { return version_; }

  io::Error damaged(std::string_view cause) const;
  io::Error cut_off() const;

  /// Counts numbers that are read or made from the file against their limit. Throws io::Error.
  void count_numbers(std::uint64_t count) const;

 private:
  friend class Record;
  friend class BinaryParser;
  friend class TextParser;

  struct Entry {
    std::string_view name;
    std::uint32_t first_value = 0;
    std::uint32_t value_count = 0;
    std::uint32_t end = 0;  ///< The entry after its last descendant.
  };

  void parse_binary(std::string_view file);
  void parse_text(std::string_view file);
  void set_version(std::int64_t version);

  // The parsers give a record's values before its children.
  void open_record(std::string_view name);
  void add_value(const Value& value);
  void close_record();

  void inflate(std::string_view deflated, std::span<char> out, std::string_view array) const;

  std::string path_;
  bool is_text_ = false;
  std::int64_t version_ = 0;
  std::vector<Entry> entries_;  ///< Depth first.
  std::vector<Value> values_;
  std::vector<std::uint32_t> open_;
  mutable std::uint64_t numbers_ = 0;
  mutable std::unique_ptr<z_stream_s> stream_;  ///< A file has thousands of small arrays, so they share one.
};

inline std::string_view Record::name() const { return exists() ? tree_->entries_[index_].name : ""; }
inline Record Record::end() const { return {tree_, exists() ? tree_->entries_[index_].end : 0}; }

inline std::span<const Value> Record::values() const {
  if (!exists()) return {};
  const Tree::Entry& entry = tree_->entries_[index_];
  return {tree_->values_.data() + entry.first_value, entry.value_count};
}

/// Bytes in one element of a binary array.
constexpr std::size_t element_size(char element) {
  return element == 'd' || element == 'l' ? 8 : element == 'f' || element == 'i' ? 4 : 1;
}

/// Reads the number that `text` starts with and removes it from there. False if there is none.
bool take_number(std::string_view& text, Value& value);

}  // namespace zoetrope::anim::fbx
