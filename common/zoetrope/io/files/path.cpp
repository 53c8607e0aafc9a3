#include "zoetrope/io/files/path.hpp"

#include <algorithm>
#include <vector>

namespace zoetrope::io {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Also folds the accented capitals of Latin-1, which UTF-8 writes as C3 80 to C3 9E.
unsigned char folded(std::string_view text, std::size_t at) {
  const auto c = static_cast<unsigned char>(text[at]);
  const bool accented = at > 0 && text[at - 1] == '\xC3' && c >= 0x80 && c <= 0x9E && c != 0x97;
  return (c >= 'A' && c <= 'Z') || accented ? c + 0x20 : c;
}

/// The digits from `at` on, without leading zeros; moves `at` past them.
std::string_view take_number(std::string_view text, std::size_t& at) {
  while (at < text.size() && text[at] == '0') ++at;
  const std::size_t first = at;
  while (at < text.size() && is_digit(text[at])) ++at;
  return text.substr(first, at - first);
}

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 1 && path[1] == ':');
}

}  // namespace

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension(std::string_view path) { return lower_case(file_name(path).substr(stem(path).size())); }

std::string_view parent(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == npos ? std::string_view() : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string join(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!path.empty() && !path.ends_with('/')) path += '/';
  return path.append(name);
}

std::string resolve(std::string_view from, std::string_view reference) {
  std::string path(reference);
  std::replace(path.begin(), path.end(), '\\', '/');
  return normalised(is_absolute(path) ? path : join(parent(from), path));
}

std::string portable_path(std::string path) {
#ifdef _WIN32
  std::replace(path.begin(), path.end(), '\\', '/');
#endif
  return path;
}

std::string normalised(std::string_view path) {
  std::vector<std::string_view> parts;
  for (std::size_t first = 0; first < path.size();) {
    const std::size_t end = std::min(path.find('/', first), path.size());
    const std::string_view part = path.substr(first, end - first);
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
    first = end + 1;
  }
  std::string result = path.starts_with('/') ? "/" : "";
  for (const std::string_view part : parts) result = join(result, part);
  return result;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (std::size_t at = 0; at < text.size(); ++at) lower[at] = static_cast<char>(folded(text, at));
  return lower;
}

bool natural_less(std::string_view a, std::string_view b) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.size() && j < b.size()) {
    if (is_digit(a[i]) && is_digit(b[j])) {
      const std::string_view x = take_number(a, i);
      const std::string_view y = take_number(b, j);
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
    } else if (folded(a, i) != folded(b, j)) {
      return folded(a, i) < folded(b, j);
    } else {
      ++i;
      ++j;
    }
  }
  if (i == a.size() && j == b.size()) return a < b;
  return i == a.size();
}

}  // namespace zoetrope::io
