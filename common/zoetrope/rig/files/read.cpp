#include "zoetrope/rig/files/read.hpp"

#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/atlas.hpp"
#include "zoetrope/rig/files/fields.hpp"
#include "zoetrope/rig/files/names.hpp"
#include "zoetrope/rig/paint.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {
namespace {

using namespace fields;

constexpr float most_cycles = 1000;

glm::vec3 position(const Field& field) { return vector(field, -longest_length, longest_length); }

Pose pose_in(const Field& field, const Rig& rig) {
  Pose pose = rig.rest_pose();
  if (field["format"].exists()) field.version_of(names::pose_format, names::newest_version);
  pose.shift = position(field["shift"]);
  const auto for_each_part = [&](const char* key, float largest, auto set) {
    for (const std::string& name : field[key].keys()) {
      const int part = find(rig.parts, name);
      if (part == none) field[key][name].fail(fmt::format(R"(there is no part named "{}")", name));
      set(part, vector(field[key][name], -largest, largest));
    }
  };
  for_each_part("rotations", largest_angle_deg,
                [&](int part, glm::vec3 value) { pose.rotations_deg[part] = value; });
  for_each_part("translations", longest_length,
                [&](int part, glm::vec3 value) { pose.set_translation(part, value); });
  for_each_part("scales", largest_scale, [&](int part, glm::vec3 value) { pose.set_scale(part, value); });
  return pose;
}

class Reader {
 public:
  Reader(std::string_view file, io::Warnings& warnings) : file_(file), warnings_(warnings) {}

  Rig read(const Field& root) {
    root.version_of(names::rig_format, names::newest_version);
    check_keys(root, {"format", "version", "name", "facing", "pictures", "parts", "clips", "states"},
               warnings_);
    rig_.faces_back = root["facing"].exists() && choice(root["facing"], std::span(names::faces).last(2)) == 1;
    rig_.name = root["name"].text_or(io::stem(file_));
    for (const Field& picture : list(root["pictures"])) rig_.pictures.push_back(read_picture(picture));
    read_parts(root["parts"]);
    check_meshes(rig_, file_);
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

  Mesh read_mesh(const Field& field) {
    check_keys(field, {"picture", "vertices", "triangles", "shading", "one_sided"}, warnings_);
    Mesh mesh{.one_sided = field["one_sided"].boolean_or(false)};
    if (field["shading"].exists()) mesh.shading = Mesh::Shading(choice(field["shading"], names::shadings));
    if (field["picture"].exists()) {
      mesh.picture = reference(field["picture"], rig_.pictures, "picture");
      if (rig_.pictures[mesh.picture].png_base64.empty())
        field["picture"].fail(R"(needs a picture with a "png")");
    }
    for (const Field& vertex : list(field["vertices"], io::limits::rig_vertices)) {
      const std::vector<float> n = vertex.numbers(5);
      int column = 0;
      for (const Field& item : vertex.items()) {
        ++column <= 3 ? number(item, 0, -longest_length, longest_length) : number(item, 0, 0, 1);
      }
      mesh.vertices.push_back({{n[0], n[1], n[2]}, {n[3], n[4]}});
    }
    for (const Field& triangle : list(field["triangles"], io::limits::rig_triangles)) {
      triangle.numbers(3);
      for (const Field& corner : triangle.items())
        mesh.indices.push_back(corner.integer(0, count(mesh.vertices) - 1));
    }
    if (mesh.indices.empty()) field["triangles"].fail("must list at least one triangle");
    return mesh;
  }

  Part read_part(const Field& field) {
    check_keys(field,
               {"name", "parent", "pivot", "center", "size", "bevel", "color", "paint", "decals", "bob_lag",
                "look", "paw", "blinks", "rest", "meshes"},
               warnings_);
    Part part{.name = new_name(field, rig_.parts),
              .pivot = position(field["pivot"]),
              .center = position(field["center"]),
              .size = vector(field["size"], 0, longest_length),
              .bevel = number(field["bevel"], 0, 0, longest_length),
              .bob_lag = number(field["bob_lag"], 0, -1, 1),
              .look = number(field["look"], 0, 0, 1),
              .paw = field["paw"].boolean_or(false),
              .blinks = field["blinks"].boolean_or(false),
              .rest_deg = vector(field["rest"], -largest_angle_deg, largest_angle_deg)};
    if (field["color"].exists()) part.color = color(field["color"]);
    part.color.a = 255;
    check_keys(field["paint"], {"left", "right", "top", "bottom", "front", "back"}, warnings_);
    for (std::size_t face = 0; face < names::faces.size(); ++face) {
      const Field picture = field["paint"][names::faces[face]];
      if (picture.exists()) part.paint[face] = reference(picture, rig_.pictures, "picture");
    }
    for (const Field& decal : list(field["decals"])) part.decals.push_back(read_decal(decal));
    for (const Field& mesh : list(field["meshes"])) part.meshes.push_back(read_mesh(mesh));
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
    sort_parts(rig_);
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

  Pose read_pose(const Field& field) {
    check_keys(field, {"format", "version", "shift", "rotations", "translations", "scales"}, warnings_);
    return pose_in(field, rig_);
  }

  Key read_key(const Field& field, const Clip& clip) {
    check_keys(field, {"time", "curve", "pose", "handles"}, warnings_);
    if (!field["time"].exists()) field["time"].fail("is missing");
    Key key{.time_s = number(field["time"], 0, 0, clip.duration_s), .pose = read_pose(field["pose"])};
    if (!clip.keys.empty() && key.time_s <= clip.keys.back().time_s) {
      field["time"].fail(fmt::format("must be later than the key before, at {}", clip.keys.back().time_s));
    }
    if (field["curve"].exists()) key.curve = Curve(choice(field["curve"], names::curves));
    const std::vector<Field> handles = list(field["handles"]);
    if (!handles.empty() && handles.size() != 2) field["handles"].fail("must be two poses");
    for (const Field& handle : handles) key.handles.push_back(read_pose(handle));
    return key;
  }

  Gait read_gait(const Field& field) {
    check_keys(field, {"footfall", "stride", "lift", "tempo"}, warnings_);
    return {Footfall(choice(field["footfall"], names::footfalls)),
            number(field["stride"], Gait().stride, 0.01F, 10), number(field["lift"], Gait().lift, 0, 1),
            number(field["tempo"], Gait().tempo_hz, 0.001F, 1000)};
  }

  Clip read_clip(const Field& field) {
    check_keys(field, {"name", "duration", "loop", "speed", "bob", "waves", "blinks", "gait", "keys"},
               warnings_);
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

    if (field["gait"].exists()) clip.gait = read_gait(field["gait"]);

    const std::vector<Field> keys = list(field["keys"], io::limits::rig_keys);
    if (keys.empty()) field["keys"].fail("must list at least one key");
    check_key_count(keys_ += keys.size(), rig_, file_);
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
  if (!pose["rotations"].exists() && !pose["shift"].exists() && !pose["translations"].exists() &&
      !pose["scales"].exists())
    pose.fail(R"(is not a pose: it has no "rotations")");
  return pose_in(pose, rig);
}

}  // namespace zoetrope::rig
