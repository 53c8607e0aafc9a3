#include "zoetrope/anim/import/fbx/tree.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>
#include <zlib.h>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// A number that does not fit becomes infinity, or the nearest integer that does.
template <class To, class From>
To converted(From number) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_floating_point_v<To>) {
    return static_cast<To>(number);
  } else if constexpr (std::is_floating_point_v<From>) {
    if (!(number > static_cast<From>(Limits::min()))) return Limits::min();
    return number < static_cast<From>(Limits::max()) ? static_cast<To>(number) : Limits::max();
  } else {
    return static_cast<To>(std::clamp<std::int64_t>(number, Limits::min(), Limits::max()));
  }
}

template <class Number>
Number converted_value(const Value& value) {
  return value.kind == Value::Kind::integer ? converted<Number>(value.integer)
                                            : converted<Number>(value.number());
}

template <class Stored, class Number>
void convert_array(std::string_view bytes, std::vector<Number>& numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored stored;
    std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
    numbers[i] = converted<Number>(stored);
  }
}

template <class Number>
constexpr char element_of = std::is_floating_point_v<Number> ? (sizeof(Number) == 8 ? 'd' : 'f')
                                                             : (sizeof(Number) == 8 ? 'l' : 'i');

/// False unless the text is just that many numbers.
template <class Number>
bool parse_array(std::string_view text, std::vector<Number>& numbers) {
  const auto skip_gap = [&] {
    while (!text.empty() && (text[0] == ',' || static_cast<unsigned char>(text[0]) <= ' '))
      text.remove_prefix(1);
  };
  for (Number& number : numbers) {
    skip_gap();
    Value value;
    if (!take_number(text, value)) return false;
    number = converted_value<Number>(value);
  }
  skip_gap();
  return text.empty();
}

}  // namespace

Value Value::of(double real) {
  Value value{Kind::real};
  std::memcpy(&value.integer, &real, sizeof real);
  return value;
}

double Value::number() const {
  auto real = static_cast<double>(integer);
  if (kind == Kind::real) std::memcpy(&real, &integer, sizeof real);
  return real;
}

double Record::number_or(double fallback, std::size_t at) const {
  return at < values().size() && values()[at].is_number() ? values()[at].number() : fallback;
}

std::int64_t Record::integer_or(std::int64_t fallback, std::size_t at) const {
  return at < values().size() && values()[at].is_number() ? converted_value<std::int64_t>(values()[at])
                                                          : fallback;
}

std::string_view Record::text(std::size_t at) const {
  return at < values().size() && values()[at].kind == Value::Kind::text ? values()[at].bytes : "";
}

Record Record::operator[](std::string_view name) const {
  for (const Record child : *this) {
    if (child.name() == name) return child;
  }
  return {};
}

template <class Number>
std::vector<Number> Record::array() const {
  if (values().empty()) return {};
  const Value& first = values()[0];
  if (first.kind == Value::Kind::text) throw tree_->damaged(fmt::format("{} is not an array", name()));
  const std::size_t count = first.is_number() ? values().size() : first.count;
  io::limits::fbx_array.check(count, tree_->path());
  tree_->count_numbers(count);
  std::vector<Number> numbers(count);
  if (count == 0) return numbers;

  if (first.is_number()) {
    std::transform(values().begin(), values().end(), numbers.begin(), converted_value<Number>);
  } else if (first.kind == Value::Kind::text_array) {
    if (!parse_array(first.bytes, numbers))
      throw tree_->damaged(fmt::format("{} does not hold the {} numbers that it states", name(), count));
  } else if (first.kind == Value::Kind::deflated_array && first.element == element_of<Number>) {
    tree_->inflate(first.bytes, {reinterpret_cast<char*>(numbers.data()), count * sizeof(Number)}, name());
  } else {
    std::string inflated;
    if (first.kind == Value::Kind::deflated_array) {
      inflated.resize(count * element_size(first.element));
      tree_->inflate(first.bytes, {inflated.data(), inflated.size()}, name());
    }
    const std::string_view bytes = inflated.empty() ? first.bytes : inflated;
    switch (first.element) {
      case 'd': convert_array<double>(bytes, numbers); break;
      case 'f': convert_array<float>(bytes, numbers); break;
      case 'l': convert_array<std::int64_t>(bytes, numbers); break;
      case 'i': convert_array<std::int32_t>(bytes, numbers); break;
      default: convert_array<std::uint8_t>(bytes, numbers);
    }
  }
  return numbers;
}

template std::vector<double> Record::array() const;
template std::vector<float> Record::array() const;
template std::vector<std::int64_t> Record::array() const;
template std::vector<std::int32_t> Record::array() const;

Tree::Tree(io::ByteView file, std::string path) : path_(std::move(path)) {
  if (file.empty()) throw io::Error(path_, "is empty");
  open_record("");
  is_text_ = !io::as_text(file).starts_with("Kaydara FBX");
  if (is_text_) {
    parse_text(io::as_text(file));
  } else {
    parse_binary(io::as_text(file));
  }
  close_record();
}

Tree::~Tree() {
  if (stream_) inflateEnd(stream_.get());
}

io::Error Tree::damaged(std::string_view cause) const {
  return {path_, fmt::format("is damaged: {}", cause)};
}

io::Error Tree::cut_off() const { return {path_, "is cut off: copy or download it again"}; }

void Tree::count_numbers(std::uint64_t count) const {
  io::limits::fbx_numbers.check(numbers_ += count, path_);
}

void Tree::set_version(std::int64_t version) {
  version_ = version;
  if (version <= 0) throw io::Error(path_, "is not an FBX file: it states no version");
  if (version < 7000)
    throw io::Error(path_, fmt::format("is FBX {}.{}, from before 2011; export it again as FBX 7",
                                       version / 1000, version / 100 % 10));
}

void Tree::open_record(std::string_view name) {
  io::limits::nesting.check(open_.size(), path_);
  io::limits::fbx_records.check(entries_.size() + values_.size(), path_);
  open_.push_back(static_cast<std::uint32_t>(entries_.size()));
  entries_.push_back({name, static_cast<std::uint32_t>(values_.size())});
}

void Tree::add_value(const Value& value) {
  io::limits::fbx_records.check(entries_.size() + values_.size(), path_);
  values_.push_back(value);
  ++entries_.back().value_count;
}

void Tree::close_record() {
  entries_[open_.back()].end = static_cast<std::uint32_t>(entries_.size());
  open_.pop_back();
}

void Tree::inflate(std::string_view deflated, std::span<char> out, std::string_view array) const {
  if (!stream_) {
    stream_ = std::make_unique<z_stream>();
    if (inflateInit(stream_.get()) != Z_OK) throw std::bad_alloc();
  }
  inflateReset(stream_.get());
  stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(deflated.data()));
  stream_->avail_in = static_cast<uInt>(deflated.size());
  stream_->next_out = reinterpret_cast<Bytef*>(out.data());
  stream_->avail_out = static_cast<uInt>(out.size());
  if (::inflate(stream_.get(), Z_FINISH) != Z_STREAM_END || stream_->avail_out != 0)
    throw damaged(fmt::format("{} cannot be unpacked", array));
}

}  // namespace zoetrope::anim::fbx
