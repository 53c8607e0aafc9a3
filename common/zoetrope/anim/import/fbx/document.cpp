#include "zoetrope/anim/import/fbx/document.hpp"

#include <array>
#include <cmath>

#include <glm/matrix.hpp>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

double ticks_per_second(Record header) {
  const bool redefined = header["FBXHeaderVersion"].integer_or(0) >= 1004 &&
                         header["OtherFlags"]["TCDefinition"].integer_or(127) != 127;
  return redefined ? 141'120'000 : 46'186'158'000;
}

double frames_per_second(Record settings) {
  constexpr double ntsc = 1000.0 / 1001;
  constexpr std::int64_t custom = 14;
  constexpr std::array<double, 19> by_time_mode = {
      30, 120, 100,  60,        50, 48, 30, 30,        30 * ntsc, 30 * ntsc,
      25, 24,  1000, 24 * ntsc, 30, 96, 72, 60 * ntsc, 120 * ntsc};
  const std::int64_t mode = own_property(settings, "TimeMode").integer_or(0);
  const double rate = own_property(settings, "CustomFrameRate").number_or(0);
  if (mode == custom && rate >= 0.01 && rate <= 1e4) return rate;
  return by_time_mode[mode > 0 && mode < std::ssize(by_time_mode) ? mode : 0];
}

bool is_child(const Connection& source, std::string_view kind, std::string_view subtype) {
  return source.property.empty() && source.object->kind == kind &&
         (subtype.empty() || source.object->subtype == subtype);
}

}  // namespace

glm::dvec3 Property::vector_or(glm::dvec3 fallback) const {
  if (record_.values().size() == first + 1) return glm::dvec3(number_or(fallback.x));
  return {number_or(fallback.x), record_.number_or(fallback.y, first + 1),
          record_.number_or(fallback.z, first + 2)};
}

Property own_property(Record owner, std::string_view name) {
  for (const Record property : owner["Properties70"]) {
    if (property.text() == name) return Property(property);
  }
  return Property();
}

Property Object::property(std::string_view name) const {
  const Property own = own_property(record, name);
  if (own.exists() || defaults == nullptr) return own;
  const auto found = defaults->find(name);
  return found != defaults->end() ? Property(found->second) : own;
}

std::vector<const Object*> Object::children(std::string_view of_kind, std::string_view of_subtype) const {
  std::vector<const Object*> found;
  for (const Connection& source : sources) {
    if (is_child(source, of_kind, of_subtype)) found.push_back(source.object);
  }
  return found;
}

const Object* Object::child(std::string_view of_kind, std::string_view of_subtype) const {
  for (const Connection& source : sources) {
    if (is_child(source, of_kind, of_subtype)) return source.object;
  }
  return nullptr;
}

Document::Document(io::ByteView file, std::string path)
    : tree_(file, std::move(path)),
      ticks_per_s_(ticks_per_second(tree_.root()["FBXHeaderExtension"])),
      frame_s_(1 / frames_per_second(tree_.root()["GlobalSettings"])),
      metres_in_unit_(own_property(tree_.root()["GlobalSettings"], "UnitScaleFactor").number_or(1) / 100) {
  if (!(metres_in_unit_ > 0)) throw tree_.damaged("its unit is not a length");
  // A text file may be cut off between two of its sections, and these come last but for the takes.
  if (!tree_.root()["Connections"].exists()) throw tree_.cut_off();
  for (const Record type : tree_.root()["Definitions"]) {
    for (const Record property : type["PropertyTemplate"]["Properties70"])
      templates_[type.text()].emplace(property.text(), property);
  }
  read_objects();
}

void Document::read_objects() {
  std::unordered_map<std::int64_t, std::size_t> by_id = {{0, 0}};
  objects_.emplace_back();
  for (const Record record : tree_.root()["Objects"]) {
    io::limits::fbx_objects.check(objects_.size(), path());
    by_id.emplace(record.integer_or(0), objects_.size());
    const auto defaults = templates_.find(record.name());
    objects_.push_back(
        {record, record.name(), record.text(2), defaults != templates_.end() ? &defaults->second : nullptr});
  }
  // Exporters leave connections to objects that they did not write.
  for (const Record connection : tree_.root()["Connections"]) {
    const auto from = by_id.find(connection.integer_or(0, 1));
    const auto to = by_id.find(connection.integer_or(0, 2));
    const std::string_view type = connection.text();
    if (from == by_id.end() || to == by_id.end() || (type != "OO" && type != "OP")) continue;
    const std::string_view property = type == "OP" ? connection.text(3) : "";
    objects_[to->second].sources.push_back({&objects_[from->second], property});
    objects_[from->second].destinations.push_back({&objects_[to->second], property});
  }
}

std::string Document::name_of(const Object& object) const {
  constexpr std::size_t longest = 1024;
  const std::string_view both = object.record.text(1).substr(0, longest);
  if (!tree_.is_text()) return std::string(both.substr(0, both.find('\0')));  // "hips\0\1Model"
  const std::size_t colons = both.find("::");                                 // "Model::hips"
  std::string name(both.substr(colons == std::string_view::npos ? 0 : colons + 2));
  for (std::size_t at = 0; (at = name.find("&quot;", at)) != std::string::npos;) name.replace(at, 6, 1, '"');
  return name;
}

glm::dmat3 Document::to_metres() const {
  const Record settings = tree_.root()["GlobalSettings"];
  glm::dmat3 axes(0);
  int ours = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const std::int64_t theirs = own_property(settings, name).integer_or(ours);
    if (theirs >= 0 && theirs < 3)
      axes[static_cast<int>(theirs)][ours] = own_property(settings, name + "Sign").integer_or(1) < 0 ? -1 : 1;
    ++ours;
  }
  return (glm::determinant(axes) != 0 ? axes : glm::dmat3(1)) * metres_in_unit_;
}

}  // namespace zoetrope::anim::fbx
