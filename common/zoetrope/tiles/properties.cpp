#include <algorithm>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

const Property* Properties::find(std::string_view name) const {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Property& one) { return one.name == name; });
  return found == all.end() ? nullptr : &*found;
}

bool Properties::flag(std::string_view name, bool otherwise) const {
  const Property* found = find(name);
  return found != nullptr && found->type == Property::Type::boolean ? found->number != 0 : otherwise;
}

double Properties::number(std::string_view name, double otherwise) const {
  const Property* found = find(name);
  const bool fits =
      found != nullptr && (found->type == Property::Type::integer || found->type == Property::Type::number);
  return fits ? found->number : otherwise;
}

std::string Properties::text(std::string_view name, std::string_view otherwise) const {
  const Property* found = find(name);
  return found != nullptr && found->type < Property::Type::group ? found->text : std::string(otherwise);
}

void Properties::set(Property property) {
  const Property* found = find(property.name);
  if (found == nullptr) return all.push_back(std::move(property));
  Property& own = all[found - all.data()];
  if (own.type != Property::Type::group || property.type != Property::Type::group) {
    own = std::move(property);
    return;
  }
  for (Property& member : property.members.all) own.members.set(std::move(member));
}

}  // namespace zoetrope::tiles
