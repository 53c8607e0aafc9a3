#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/file.hpp"
#include "zoetrope/rig/files/fields.hpp"
#include "zoetrope/rig/files/names.hpp"
#include "zoetrope/rig/paint.hpp"

namespace zoetrope::rig {
namespace {

using namespace fields;

constexpr float most_cycles = 1000;

glm::vec3 position(const Field& field) { return vector(field, -longest_length, longest_length); }

Pose pose_in(const Field& field, const Rig& rig) {
  Pose pose = rig.rest_pose();
  if (field["format"].exists()) field.version_of(names::pose_format, names::version);
  pose.shift = position(field["shift"]);
  for (const std::string& name : field["rotations"].keys()) {
    const Field angles = field["rotations"][name];
    const int part = find(rig.parts, name);
    if (part == none) angles.fail(fmt::format(R"(there is no part named "{}")", name));
    pose.rotations_deg[part] = vector(angles, -largest_angle_deg, largest_angle_deg);
  }
  return pose;
}

/// Puts each part straight after its parent's earlier descendants. Every part has a root above it.
std::vector<Part> depth_first(const std::vector<Part>& parts) {
  std::vector<Part> sorted;
  std::vector<int> new_index(parts.size());
  std::vector<int> waiting;
  const auto add_children = [&](int parent) {
    for (int part = count(parts) - 1; part >= 0; --part) {
      if (parts[part].parent == parent) waiting.push_back(part);
    }
  };
  add_children(none);
  while (!waiting.empty()) {
    const int part = waiting.back();
    waiting.pop_back();
    new_index[part] = count(sorted);
    sorted.push_back(parts[part]);
    if (parts[part].parent != none) sorted.back().parent = new_index[parts[part].parent];
    add_children(part);
  }
  return sorted;
}

class Reader {
 public:
  Reader(std::string_view file, io::Warnings& warnings) : file_(file), warnings_(warnings) {}

  Rig read(const Field& root) {
    root.version_of(names::rig_format, names::version);
    check_keys(root, {"format", "version", "name", "pictures", "parts", "clips", "states"}, warnings_);
    rig_.name = root["name"].text_or(io::stem(file_));
    for (const Field& picture : list(root["pictures"])) rig_.pictures.push_back(read_picture(picture));
    read_parts(root["parts"]);
    for (const Field& clip : list(root["clips"])) rig_.clips.push_back(read_clip(clip));
    if (rig_.clips.empty()) rig_.clips.push_back({.name = "idle", .keys = {{.pose = rig_.rest_pose()}}});
    for (const Field& state : list(root["states"])) rig_.states.push_back(read_state(state));
    if (rig_.states.empty()) {
      for (const Clip& clip : rig_.clips) rig_.states.push_back({clip.name, count(rig_.states)});
    }
    return std::move(rig_);
  }

 private:
  Shape read_shape(const Field& field) {
    check_keys(field, {"color", "ellipse", "polygon", "stroke"}, warnings_);
    const auto word = std::find_if(names::shapes.begin(), names::shapes.end(),
                                   [&](const char* kind) { return field[kind].exists(); });
    if (word == names::shapes.end()) field.fail(R"(needs an "ellipse", a "polygon" or a "stroke")");
    Shape shape{Shape::Kind(word - names::shapes.begin()), color(field["color"])};
    for (const Field& item : list(field[*word])) shape.numbers.push_back(number(item, 0, -1000, 1000));

    const std::size_t size = shape.numbers.size();
    if (shape.kind == Shape::Kind::ellipse && (size != 4 || shape.numbers[2] <= 0 || shape.numbers[3] <= 0)) {
      field[*word].fail("must be x, y and two radii over 0");
    }
    if (shape.kind == Shape::Kind::polygon && (size < 6 || size % 2 != 0)) {
      field[*word].fail("must be x, y for each of 3 or more corners");
    }
    if (shape.kind == Shape::Kind::stroke && (size < 6 || size % 3 != 0)) {
      field[*word].fail("must be x, y, width for each of 2 or more points");
    }
    io::limits::rig_points.check(points_ += size / (shape.kind == Shape::Kind::stroke ? 3 : 2), file_);
    return shape;
  }

  Picture read_picture(const Field& field) {
    check_keys(field, {"name", "png", "shapes", "symmetric"}, warnings_);
    Picture picture{.name = new_name(field, rig_.pictures),
                    .png_base64 = field["png"].text_or(""),
                    .symmetric = field["symmetric"].boolean_or(false)};
    try {
      if (!picture.png_base64.empty()) decode_png(picture);
    } catch (const io::Error& error) {
      field["png"].fail(error.what());
    }
    for (const Field& shape : list(field["shapes"])) picture.shapes.push_back(read_shape(shape));
    return picture;
  }

  Decal read_decal(const Field& field) {
    check_keys(field, {"picture", "facing", "center", "size"}, warnings_);
    const std::vector<float> size = field["size"].numbers(2);
    for (const Field& side : field["size"].items()) number(side, 0, 0, longest_length);
    return {.picture = reference(field["picture"], rig_.pictures, "picture"),
            .facing = field["facing"].exists() ? Face(choice(field["facing"], names::faces)) : Face::front,
            .center = position(field["center"]),
            .size = {size[0], size[1]}};
  }

  Part read_part(const Field& field) {
    check_keys(field,
               {"name", "parent", "pivot", "center", "size", "bevel", "color", "paint", "decals", "bob_lag",
                "look", "paw", "blinks"},
               warnings_);
    Part part{.name = new_name(field, rig_.parts),
              .pivot = position(field["pivot"]),
              .center = position(field["center"]),
              .size = vector(field["size"], 0, longest_length),
              .bevel = number(field["bevel"], 0, 0, longest_length),
              .bob_lag = number(field["bob_lag"], 0, -1, 1),
              .look = number(field["look"], 0, 0, 1),
              .paw = field["paw"].boolean_or(false),
              .blinks = field["blinks"].boolean_or(false)};
    if (field["color"].exists()) part.color = color(field["color"]);
    part.color.a = 255;
    check_keys(field["paint"], {"left", "right", "top", "bottom", "front", "back"}, warnings_);
    for (std::size_t face = 0; face < names::faces.size(); ++face) {
      const Field picture = field["paint"][names::faces[face]];
      if (picture.exists()) part.paint[face] = reference(picture, rig_.pictures, "picture");
    }
    for (const Field& decal : list(field["decals"])) part.decals.push_back(read_decal(decal));
    return part;
  }

  void read_parts(const Field& field) {
    const std::vector<Field> entries = list(field, io::limits::rig_parts);
    if (entries.empty()) field.fail("must list at least one part");
    std::vector<Part>& parts = rig_.parts;
    for (const Field& entry : entries) parts.push_back(read_part(entry));
    for (int part = 0; part < count(parts); ++part) {
      const Field parent = entries[part]["parent"];
      if (!parent.exists()) continue;
      parts[part].parent = reference(parent, parts, "part");
      // The links so far have no cycle, so any new one passes through this part.
      std::string chain = parts[part].name;
      for (int up = parts[part].parent; up != none; up = parts[up].parent) {
        chain += " > " + parts[up].name;
        if (up == part) parent.fail("makes a cycle: " + chain);
      }
    }
    parts = depth_first(parts);
  }

  static Sine read_sine(const Field& field, const char* amplitude, float largest) {
    return {number(field[amplitude], 0, -largest, largest), number(field["cycles"], 1, 0, most_cycles),
            number(field["phase"], 0, -most_cycles, most_cycles)};
  }

  Wave read_wave(const Field& field) {
    check_keys(field, {"parts", "axis", "degrees", "cycles", "phase", "lag"}, warnings_);
    Wave wave{.axis = choice(field["axis"], names::axes),
              .sine = read_sine(field, "degrees", 360),
              .lag = number(field["lag"], 0, -1, 1)};
    for (const Field& part : list(field["parts"])) wave.parts.push_back(reference(part, rig_.parts, "part"));
    return wave;
  }

  Key read_key(const Field& field, const Clip& clip) {
    check_keys(field, {"time", "curve", "pose"}, warnings_);
    check_keys(field["pose"], {"format", "version", "shift", "rotations"}, warnings_);
    if (!field["time"].exists()) field["time"].fail("is missing");
    Key key{.time_s = number(field["time"], 0, 0, clip.duration_s), .pose = pose_in(field["pose"], rig_)};
    if (!clip.keys.empty() && key.time_s <= clip.keys.back().time_s) {
      field["time"].fail(fmt::format("must be later than the key before, at {}", clip.keys.back().time_s));
    }
    if (field["curve"].exists()) key.curve = Curve(choice(field["curve"], names::curves));
    return key;
  }

  Clip read_clip(const Field& field) {
    check_keys(field, {"name", "duration", "loop", "speed", "bob", "waves", "blinks", "keys"}, warnings_);
    check_keys(field["bob"], {"amplitude", "cycles", "phase"}, warnings_);
    if (!field["duration"].exists()) field["duration"].fail("is missing");
    Clip clip{.name = new_name(field, rig_.clips),
              .duration_s = number(field["duration"], 1, shortest_clip_s, longest_clip_s),
              .loops = field["loop"].boolean_or(true),
              .speed = number(field["speed"], 0, -longest_length, longest_length),
              .bob = read_sine(field["bob"], "amplitude", longest_length)};
    for (const Field& wave : list(field["waves"])) clip.waves.push_back(read_wave(wave));
    for (const Field& time : list(field["blinks"]))
      clip.blinks_s.push_back(number(time, 0, 0, clip.duration_s));

    const std::vector<Field> keys = list(field["keys"], io::limits::rig_keys);
    if (keys.empty()) field["keys"].fail("must list at least one key");
    io::limits::rig_keys.check(keys_ += keys.size(), file_);
    for (const Field& key : keys) clip.keys.push_back(read_key(key, clip));
    return clip;
  }

  State read_state(const Field& field) {
    check_keys(field, {"name", "clip", "enter", "exit"}, warnings_);
    const auto optional_clip = [&](const char* key) {
      return field[key].exists() ? reference(field[key], rig_.clips, "clip") : none;
    };
    return {new_name(field, rig_.states), reference(field["clip"], rig_.clips, "clip"),
            optional_clip("enter"), optional_clip("exit")};
  }

  std::string_view file_;
  io::Warnings& warnings_;
  Rig rig_;
  std::uint64_t keys_ = 0;
  std::uint64_t points_ = 0;
};

}  // namespace

Rig read_rig(io::ByteView file, std::string_view name, io::Warnings& warnings) {
  io::limits::rig_bytes.check(file.size(), name);
  const io::Json document = io::parse_json(file, name);
  return Reader(name, warnings).read({document, name});
}

Pose read_pose(const Rig& rig, std::string_view text, std::string_view name) {
  io::limits::rig_bytes.check(text.size(), name);
  const io::Json document = io::parse_json(io::bytes_of(text), name);
  const Field root(document, name);
  const Field pose = root["pose"].exists() ? root["pose"] : root;
  if (!pose["rotations"].exists() && !pose["shift"].exists())
    pose.fail(R"(is not a pose: it has no "rotations")");
  return pose_in(pose, rig);
}

}  // namespace zoetrope::rig
