// The binary container. A record is its end offset, the count and the size of its values, its name, its
// values, and its children up to a record of zeros.
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/anim/import/fbx/tree.hpp"

namespace zoetrope::anim::fbx {

class BinaryParser {
 public:
  BinaryParser(Tree& tree, std::string_view file) : tree_(tree), file_(file), end_(file.size()) {}

  void parse() {
    constexpr std::size_t signature_size = 22;
    take_bytes(signature_size);
    if (take<std::uint8_t>() != 0) throw io::Error(tree_.path(), "is big-endian FBX, which is not read");
    tree_.set_version(take<std::uint32_t>());
    while (parse_record()) {
    }
  }

 private:
  /// Running past the file's end means that it is cut off; past a record's, that it is damaged.
  io::Error overrun() const {
    return end_ == file_.size() ? tree_.cut_off()
                                : tree_.damaged(fmt::format("the record at byte {} overruns its end", at_));
  }

  std::string_view take_bytes(std::uint64_t size) {
    if (size > end_ - at_) throw overrun();
    at_ += size;
    return file_.substr(at_ - size, size);
  }

  template <class Number>
  Number take() {
    Number number;
    std::memcpy(&number, take_bytes(sizeof number).data(), sizeof number);
    return number;
  }

  std::uint64_t take_offset() {
    return tree_.version() >= 7500 ? take<std::uint64_t>() : take<std::uint32_t>();
  }

  Value take_array(char element) {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const auto count = take<std::uint32_t>();
    const auto encoding = take<std::uint32_t>();
    const std::string_view bytes = take_bytes(take<std::uint32_t>());
    const std::uint64_t size = std::uint64_t{count} * element_size(element);
    if (encoding > 1 || size > bytes.size() * (encoding == 1 ? best_deflate_ratio : 1))
      throw tree_.damaged(fmt::format("the array before byte {} cannot hold {} numbers", at_, count));
    return {encoding == 1 ? Value::Kind::deflated_array : Value::Kind::array, element, count, 0, bytes};
  }

  Value take_value() {
    switch (const char type = take<char>()) {
      case 'B':
      case 'C':
      case 'Z': return {.integer = take<std::uint8_t>()};
      case 'Y': return {.integer = take<std::int16_t>()};
      case 'I': return {.integer = take<std::int32_t>()};
      case 'L': return {.integer = take<std::int64_t>()};
      case 'F': return Value::of(take<float>());
      case 'D': return Value::of(take<double>());
      case 'R':
      case 'S': return {.kind = Value::Kind::text, .bytes = take_bytes(take<std::uint32_t>())};
      case 'b':
      case 'c':
      case 'd':
      case 'f':
      case 'i':
      case 'l': return take_array(type);
      default: throw tree_.damaged(fmt::format("the value at byte {} is of no known type", at_ - 1));
    }
  }

  /// False for the record of zeros. The tree limits how deep this recurses.
  bool parse_record() {
    const std::uint64_t end = take_offset();
    const std::uint64_t value_count = take_offset();
    take_offset();
    const std::string_view name = take_bytes(take<std::uint8_t>());
    if (end == 0) return false;
    if (end > end_) throw overrun();
    if (end < at_) throw tree_.damaged(fmt::format("the record at byte {} ends before it starts", at_));

    const std::size_t outer_end = std::exchange(end_, end);
    tree_.open_record(name);
    for (std::uint64_t i = 0; i < value_count; ++i) tree_.add_value(take_value());
    while (at_ < end_ && parse_record()) {
    }
    tree_.close_record();
    at_ = std::exchange(end_, outer_end);
    return true;
  }

  Tree& tree_;
  std::string_view file_;
  std::size_t at_ = 0;
  std::size_t end_;  ///< Of the record being read.
};

void Tree::parse_binary(std::string_view file) { BinaryParser(*this, file).parse(); }

}  // namespace zoetrope::anim::fbx
