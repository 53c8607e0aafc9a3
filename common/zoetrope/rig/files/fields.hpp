// Reading the kinds of value that recur in a rig file. All throw io::Error with the field's place.
#pragma once

#include <span>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::fields {

using Field = io::JsonField;

/// The elements of an array, counted before any is looked at.
std::vector<Field> list(const Field& field, const io::Limit& limit = io::limits::rig_list);

float number(const Field& field, float fallback, float least, float most);

/// Zero if the field does not exist.
glm::vec3 vector(const Field& field, float least, float most);
io::Rgba color(const Field& field);
int choice(const Field& field, std::span<const char* const> words);

/// Warns of keys that are not `known`, since they are most likely misspelt and would be lost on saving.
void check_keys(const Field& object, std::initializer_list<std::string_view> known, io::Warnings& warnings);

/// The object's "name", which none of `earlier` has.
template <class Named>
std::string new_name(const Field& object, const std::vector<Named>& earlier) {
  std::string name = object["name"].text();
  if (name.empty()) object["name"].fail("is empty");
  if (const int other = find(earlier, name); other != none) {
    object["name"].fail(fmt::format(R"("{}" is already the name of entry {})", name, other));
  }
  return name;
}

/// The index of what the field names. `kind` is "part", "clip" or "picture".
template <class Named>
int reference(const Field& field, const std::vector<Named>& items, std::string_view kind) {
  const int index = find(items, field.text());
  if (index == none) field.fail(fmt::format(R"(there is no {} named "{}")", kind, field.text()));
  return index;
}

}  // namespace zoetrope::rig::fields
