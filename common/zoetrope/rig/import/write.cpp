#include "zoetrope/rig/import/write.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/rig/files/names.hpp"

namespace zoetrope::rig {
namespace {

using io::Json;

/// With the fewest digits that give this float back: 0.1, where the double nearest to it has 17.
Json number(float value) {
  if (value == std::trunc(value) && std::abs(value) < 1e9F) return static_cast<int>(value);
  return std::strtod(fmt::format("{}", value).c_str(), nullptr);
}

Json numbers(std::span<const float> values) {
  Json array = Json::array();
  for (const float value : values) array.push_back(number(value));
  return array;
}

Json json_of(const glm::vec3& vector) { return numbers(std::array{vector.x, vector.y, vector.z}); }

Json json_of(io::Rgba color) {
  const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? opaque : fmt::format("{}{:02x}", opaque, color.a);
}

Json json_of(const Picture& picture) {
  Json json = {{"name", picture.name}};
  if (picture.symmetric) json["symmetric"] = true;
  if (!picture.png_base64.empty()) json["png"] = picture.png_base64;
  for (const Shape& shape : picture.shapes) {
    json["shapes"].push_back({{"color", json_of(shape.color)},
                              {names::shapes[static_cast<int>(shape.kind)], numbers(shape.numbers)}});
  }
  return json;
}

Json json_of(const Mesh& mesh, const Rig& rig) {
  Json json = Json::object();
  if (mesh.picture != none) json["picture"] = rig.pictures[mesh.picture].name;
  if (mesh.shading != Mesh::Shading::cutout)
    json["shading"] = names::shadings[static_cast<int>(mesh.shading)];
  if (mesh.one_sided) json["one_sided"] = true;
  for (const auto& [position, uv] : mesh.vertices)
    json["vertices"].push_back(numbers(std::array{position.x, position.y, position.z, uv.x, uv.y}));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    json["triangles"].push_back({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
  return json;
}

Json json_of(const Part& part, const Rig& rig) {
  Json json = {{"name", part.name}};
  if (part.parent != none) json["parent"] = rig.parts[part.parent].name;
  json["pivot"] = json_of(part.pivot);
  if (part.rest_deg != glm::vec3(0)) json["rest"] = json_of(part.rest_deg);
  json["center"] = json_of(part.center);
  json["size"] = json_of(part.size);
  if (part.bevel != 0) json["bevel"] = number(part.bevel);
  json["color"] = json_of(part.color);
  for (std::size_t face = 0; face < part.paint.size(); ++face) {
    if (part.paint[face] != none) json["paint"][names::faces[face]] = rig.pictures[part.paint[face]].name;
  }
  for (const Decal& decal : part.decals) {
    json["decals"].push_back({{"picture", rig.pictures[decal.picture].name},
                              {"facing", names::faces[static_cast<int>(decal.facing)]},
                              {"center", json_of(decal.center)},
                              {"size", numbers(std::array{decal.size.x, decal.size.y})}});
  }
  if (part.bob_lag != 0) json["bob_lag"] = number(part.bob_lag);
  if (part.look != 0) json["look"] = number(part.look);
  if (part.paw) json["paw"] = true;
  if (part.blinks) json["blinks"] = true;
  for (const Mesh& mesh : part.meshes) json["meshes"].push_back(json_of(mesh, rig));
  return json;
}

void add_pose(Json& json, const Pose& pose, const Rig& rig, bool every_part) {
  json["shift"] = json_of(pose.shift);
  json["rotations"] = Json::object();
  for (int part = 0; part < count(rig.parts); ++part) {
    const glm::vec3& angles = pose.rotations_deg[part];
    if (every_part || angles != glm::vec3(0)) json["rotations"][rig.parts[part].name] = json_of(angles);
  }
  for (int part = 0; part < count(rig.parts); ++part) {
    const std::string& name = rig.parts[part].name;
    if (pose.translation(part) != glm::vec3(0)) json["translations"][name] = json_of(pose.translation(part));
    if (pose.scale(part) != glm::vec3(1)) json["scales"][name] = json_of(pose.scale(part));
  }
}

/// The lowest version of the format that can hold it.
int version_for(const Pose& pose) { return pose == Pose{pose.shift, pose.rotations_deg} ? 1 : 2; }

int version_for(const Rig& rig) {
  for (const Part& part : rig.parts) {
    for (const Mesh& mesh : part.meshes) {
      if (mesh.shading != Mesh::Shading::cutout || mesh.one_sided) return 3;
    }
  }
  const auto is_new_part = [](const Part& part) {
    return part.rest_deg != glm::vec3(0) || !part.meshes.empty();
  };
  const auto is_new_key = [](const Key& key) {
    return key.curve == Curve::bezier || !key.handles.empty() || version_for(key.pose) > 1;
  };
  bool is_new = rig.faces_back || std::any_of(rig.parts.begin(), rig.parts.end(), is_new_part);
  for (const Clip& clip : rig.clips)
    is_new = is_new || std::any_of(clip.keys.begin(), clip.keys.end(), is_new_key);
  return is_new ? 2 : 1;
}

void add_sine(Json& json, const Sine& sine, const char* amplitude) {
  json[amplitude] = number(sine.amplitude);
  json["cycles"] = number(sine.cycles);
  json["phase"] = number(sine.phase);
}

Json json_of(const Clip& clip, const Rig& rig) {
  Json json = {{"name", clip.name}, {"duration", number(clip.duration_s)}, {"loop", clip.loops}};
  if (clip.speed != 0) json["speed"] = number(clip.speed);
  if (clip.bob != Sine{}) add_sine(json["bob"], clip.bob, "amplitude");
  for (const Wave& wave : clip.waves) {
    Json entry = {{"parts", Json::array()}, {"axis", names::axes[wave.axis]}};
    for (const int part : wave.parts) entry["parts"].push_back(rig.parts[part].name);
    add_sine(entry, wave.sine, "degrees");
    entry["lag"] = number(wave.lag);
    json["waves"].push_back(std::move(entry));
  }
  if (!clip.blinks_s.empty()) json["blinks"] = numbers(clip.blinks_s);
  if (const std::optional<Gait>& gait = clip.gait) {
    json["gait"] = {{"footfall", names::footfalls[static_cast<int>(gait->footfall)]},
                    {"stride", number(gait->stride)},
                    {"lift", number(gait->lift)},
                    {"tempo", number(gait->tempo_hz)}};
  }
  for (const Key& key : clip.keys) {
    Json entry = {{"time", number(key.time_s)}, {"curve", names::curves[static_cast<int>(key.curve)]}};
    add_pose(entry["pose"], key.pose, rig, false);
    for (const Pose& handle : key.handles) add_pose(entry["handles"].emplace_back(), handle, rig, false);
    json["keys"].push_back(std::move(entry));
  }
  return json;
}

Json json_of(const State& state, const Rig& rig) {
  Json json = {{"name", state.name}, {"clip", rig.clips[state.clip].name}};
  if (state.enter != none) json["enter"] = rig.clips[state.enter].name;
  if (state.exit != none) json["exit"] = rig.clips[state.exit].name;
  return json;
}

std::string cpp_triple(glm::vec3 vector) {
  const auto literal = [](float value) {
    const std::string digits = fmt::format("{}", value == 0 ? 0 : value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
  };
  return fmt::format("{{{}, {}, {}}}", literal(vector.x), literal(vector.y), literal(vector.z));
}

}  // namespace

std::string write_rig(const Rig& rig) {
  Json json = {{"format", names::rig_format}, {"version", version_for(rig)}, {"name", rig.name}};
  if (rig.faces_back) json["facing"] = "back";
  for (const Part& part : rig.parts) json["parts"].push_back(json_of(part, rig));
  for (const State& state : rig.states) json["states"].push_back(json_of(state, rig));
  for (const Picture& picture : rig.pictures) json["pictures"].push_back(json_of(picture));
  for (const Clip& clip : rig.clips) json["clips"].push_back(json_of(clip, rig));
  return io::print_json(json);
}

std::string write_pose(const Rig& rig, const Pose& pose) {
  Json json = {{"format", names::pose_format}, {"version", version_for(pose)}};
  add_pose(json, pose, rig, true);
  return io::print_json(json);
}

std::string write_pose_as_cpp(const Rig& rig, const Pose& pose) {
  const auto array = [&](const char* name, auto value_of) {
    std::string text = fmt::format("constexpr float {}[{}][3] = {{\n", name, rig.parts.size());
    for (int part = 0; part < count(rig.parts); ++part) {
      // In quotes, so that no name can end the comment or continue it on the next line.
      text += fmt::format("    {},  // {}\n", cpp_triple(value_of(part)),
                          io::print_json_line(rig.parts[part].name));
    }
    return text + "};\n";
  };
  std::string text = fmt::format(
      "constexpr float pose_shift[3] = {};\n// Degrees about x, then y, then z.\n{}", cpp_triple(pose.shift),
      array("pose_rotations", [&](int part) { return pose.rotations_deg[part]; }));
  if (version_for(pose) == 1) return text;
  return text + array("pose_translations", [&](int part) { return pose.translation(part); }) +
         array("pose_scales", [&](int part) { return pose.scale(part); });
}

}  // namespace zoetrope::rig
