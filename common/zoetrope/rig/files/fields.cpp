#include "zoetrope/rig/files/fields.hpp"

#include <algorithm>
#include <charconv>

namespace zoetrope::rig::fields {

std::vector<Field> list(const Field& field, const io::Limit& limit) {
  if (field.exists() && field.json().is_array() && field.json().size() > limit.most) {
    field.fail(fmt::format("has {} {}; the limit is {}", field.json().size(), limit.unit, limit.most));
  }
  return field.items();
}

float number(const Field& field, float fallback, float least, float most) {
  if (!field.exists()) return fallback;
  // Compared as floats, or 0.01 would be less than 0.01F.
  const auto value = static_cast<float>(field.number());
  if (value < least || value > most)
    field.fail(fmt::format("is {}; it must be from {} to {}", value, least, most));
  return value;
}

glm::vec3 vector(const Field& field, float least, float most) {
  glm::vec3 result(0);
  if (!field.exists()) return result;
  if (!field.json().is_array() || field.json().size() != 3) field.fail("must be an array of 3 numbers");
  int axis = 0;
  for (const Field& item : field.items()) result[axis++] = number(item, 0, least, most);
  return result;
}

io::Rgba color(const Field& field) {
  std::string text = field.text();
  if (text.size() == 4) text = {text[0], text[1], text[1], text[2], text[2], text[3], text[3]};
  if (text.size() == 7) text += "ff";
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 9 || text[0] != '#' || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
    field.fail(R"(must be a colour such as "#f28a22")");
  }
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

int choice(const Field& field, std::span<const char* const> words) {
  const auto found = std::find(words.begin(), words.end(), field.text());
  if (found != words.end()) return static_cast<int>(found - words.begin());
  std::string all;
  for (const char* word : words) all += fmt::format("{}{}", all.empty() ? "" : ", ", word);
  field.fail(fmt::format(R"(is "{}"; it must be one of {})", field.text(), all));
}

void check_keys(const Field& object, std::initializer_list<std::string_view> known, io::Warnings& warnings) {
  constexpr std::size_t most_warnings = 20;
  for (const std::string& key : object.keys()) {
    if (warnings.size() >= most_warnings || std::find(known.begin(), known.end(), key) != known.end())
      continue;
    warnings.emplace_back(object[key].error("is not part of the format, and is ignored").what());
  }
}

}  // namespace zoetrope::rig::fields
