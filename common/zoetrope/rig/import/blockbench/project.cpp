// A Blockbench project's textures and groups, and the order in which all of it is read.
#include "zoetrope/rig/import/blockbench/project.hpp"

#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/base64.hpp"
#include "zoetrope/rig/atlas.hpp"
#include "zoetrope/rig/faces.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/import/authoring.hpp"
#include "zoetrope/rig/import/blockbench.hpp"
#include "zoetrope/rig/import/blockbench/molang.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {
namespace blockbench {
namespace {

/// An object's members are counted as they come, since each is searched for among those before it.
io::Json parse(io::ByteView file, const std::string& path) {
  using Event = io::Json::parse_event_t;
  std::vector<std::uint64_t> members;
  return io::parse_json(file, path, [&](int /*depth*/, Event event, io::Json& /*value*/) {
    if (event == Event::object_start) members.push_back(0);
    if (event == Event::key) io::limits::blockbench_members.check(++members.back(), path);
    if (event == Event::object_end) members.pop_back();
    return true;
  });
}

int major_version_of(const Field& meta) {
  if (!meta.exists()) meta.fail("is missing, so this is not a Blockbench project");
  const Field version = meta["format_version"].exists() ? meta["format_version"] : meta["format"];
  const std::string text = version.text();
  if (text.starts_with("4.") || text.starts_with("5.")) return text[0] - '0';
  version.fail(
      fmt::format("is {}; formats 4 and 5 can be read, and Blockbench saves older projects as those", text));
}

/// In Minecraft's formats a face need not name its texture.
bool is_minecraft_format(const std::string& format) {
  constexpr std::array starts = {"bedrock", "java_block",      "modded_entity", "optifine",
                                 "skin",    "animated_entity", "geckolib"};
  return std::any_of(starts.begin(), starts.end(),
                     [&](const char* start) { return format.starts_with(start); });
}

io::Image image_of(const io::FileSource& files, const std::string& project, const Field& texture) {
  const std::string source = texture["source"].text_or("");
  if (source.starts_with("data:")) {
    const std::string name = fmt::format("{}: {}", project, texture["name"].text_or("texture"));
    const std::optional<io::Bytes> file =
        io::decode_base64(std::string_view(source).substr(source.find(',') + 1));
    if (!file) throw io::Error(name, "is not base64");
    return io::decode_image(*file, name);
  }
  // Before format 4.10, a relative path starts from the project's file instead of its folder.
  const std::string relative = texture["relative_path"].text_or("");
  std::string path;
  for (const std::string& reference :
       {relative, relative.starts_with("../") ? relative.substr(3) : relative, texture["name"].text_or("")}) {
    if (reference.empty()) continue;
    path = files.locate(project, reference);
    if (files.is_file(path)) break;
  }
  if (path.empty()) texture.fail("has no picture");
  return io::decode_image(files.read(path), path);
}

Mesh::Shading shading_of(const std::string& render_mode, const io::Image& image) {
  if (render_mode == "emissive") return Mesh::Shading::emissive;
  if (render_mode == "additive") return Mesh::Shading::additive;
  const bool is_translucent = std::any_of(image.pixels.begin(), image.pixels.end(),
                                          [](io::Rgba texel) { return texel.a > 2 && texel.a < 250; });
  return is_translucent ? Mesh::Shading::translucent : Mesh::Shading::cutout;
}

void read_textures(const io::FileSource& files, const Field& root, Project& project) {
  const auto size_in = [](const Field& width, const Field& height, glm::vec2 otherwise) {
    const glm::vec2 size(width.number_or(0), height.number_or(0));
    return size.x >= 1 && size.y >= 1 ? size : otherwise;
  };
  const glm::vec2 resolution =
      size_in(root["resolution"]["width"], root["resolution"]["height"], glm::vec2(16));
  const std::string format = root["meta"]["model_format"].text_or("free");
  std::uint64_t pixels = 0;
  for (const Field& field : fields::list(root["textures"])) {
    Texture& texture =
        project.textures.emplace_back(Texture{.uv_size = resolution, .uuid = field["uuid"].text_or("")});
    // Most of Minecraft's formats give all textures the project's UV size, whatever each says of itself.
    if (!project.has_one_texture || format == "optifine_entity")
      texture.uv_size = size_in(field["uv_width"], field["uv_height"], resolution);
    const std::string sides = field["render_sides"].text_or("auto");
    texture.one_sided = sides == "front" || (sides == "auto" && format == "java_block");
    texture.repeats = field["wrap_mode"].text_or("") == "repeat";
    const std::string name = field["name"].text_or("texture");
    io::Image image;
    try {
      image = image_of(files, project.path, field);
    } catch (const io::Error& error) {
      project.warnings.push_back(std::string(error.what()) + "; drawn without this texture");
      texture.picture = count(project.rig.pictures);
      project.rig.pictures.push_back(blank_picture(unused_name(project.rig.pictures, name)));
      continue;
    }
    io::limits::model_pixels.check(pixels += image.pixels.size(), project.path);
    // An animated texture is a column of frames, of which the first is shown.
    const float frames = std::round(static_cast<float>(image.height) / static_cast<float>(image.width) *
                                    texture.uv_size.x / texture.uv_size.y);
    if (frames > 1) {
      image.height = std::max(static_cast<int>(static_cast<float>(image.height) / frames), 1);
      image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
      project.warn(fmt::format(R"(the texture "{}" is animated, and only its first frame is shown)", name));
    }
    const int longest = static_cast<int>(io::limits::rig_picture_side.most);
    if (std::max(image.width, image.height) > longest)
      project.warn(fmt::format(R"(the texture "{}" is reduced to fit {} pixels)", name, longest));
    texture.shading = shading_of(field["render_mode"].text_or(""), image);
    texture.picture = add_picture(project.rig, picture_of(name, std::move(image), longest));
  }
}

/// Walks the outliner, which makes a part of each group.
class Outliner {
 public:
  Outliner(const Field& root, Project& project) : project_(project) {
    for (const Field& element : fields::list(root["elements"], io::limits::blockbench_members))
      elements_.emplace(element["uuid"].text_or(std::to_string(elements_.size())), element);
    for (const Field& group : fields::list(root["groups"], io::limits::rig_parts))
      groups_.emplace(group["uuid"].text(), group);
  }

  void read(const Field& outliner) {
    read_children(outliner, none, {});
    // What is in no group, or not in the outliner at all, never moves.
    Part loose{.name = unused_name(project_.rig.parts, "model")};
    for (const auto& [uuid, element] : elements_) add_element(project_, element, {}, loose);
    if (!loose.meshes.empty() || project_.rig.parts.empty()) project_.rig.parts.push_back(std::move(loose));
    io::limits::rig_parts.check(project_.rig.parts.size(), project_.path);
  }

 private:
  void read_children(const Field& children, int parent, glm::vec3 origin) {
    std::vector<Part>& parts = project_.rig.parts;
    for (const Field& child : children.items()) {
      const std::string uuid = child.json().is_string() ? child.text() : child["uuid"].text_or("");
      if (const auto element = elements_.find(uuid); element != elements_.end()) {
        if (parent == none) continue;
        add_element(project_, element->second, origin, parts[parent]);
        elements_.erase(element);
        continue;
      }
      if (child.json().is_string()) continue;
      // Format 5 keeps a group's properties in a list of their own.
      const Field group = groups_.contains(uuid) ? groups_.at(uuid) : child;
      const std::string name = group["name"].text_or("");
      const glm::vec3 own_origin = metres(group["origin"]);
      io::limits::rig_parts.check(parts.size() + 1, project_.path);
      project_.groups[uuid] = count(parts);
      parts.push_back({.name = unused_name(parts, name.empty() ? "group" : name),
                       .parent = parent,
                       .pivot = tidy_lengths(own_origin - origin),
                       .rest_deg = fields::vector(group["rotation"], -largest_angle_deg, largest_angle_deg)});
      read_children(child["children"], count(parts) - 1, own_origin);
    }
  }

  Project& project_;
  std::map<std::string, Field> elements_;  ///< Those not yet placed.
  std::map<std::string, Field> groups_;
};

/// Blockbench has no paws. They are taken to be the ends of what is called a leg, where those are on the
/// floor.
void guess_paws(Rig& rig) {
  const std::vector<glm::mat4> rest = rest_matrices(rig);
  const float height = rest_bounds(rig).size().y;
  for (int part = 0; part < count(rig.parts); ++part) {
    bool in_a_leg = false;
    for (int up = part; up != none; up = rig.parts[up].parent) {
      const std::string name = io::lower_case(rig.parts[up].name);
      for (const char* word : {"leg", "foot", "paw"})
        in_a_leg = in_a_leg || name.find(word) != std::string::npos;
    }
    const anim::Box box = bounds(rig.parts[part]);
    if (!in_a_leg || box.empty() || subtree_end(rig, part) != part + 1) continue;
    float lowest = longest_length;
    for (int corner = 0; corner < 8; ++corner)
      lowest = std::min(lowest, (rest[part] * glm::vec4(box.centre() + corner_of(box.size(), corner), 1)).y);
    rig.parts[part].paw = std::abs(lowest) < 0.08F * height;
  }
}

}  // namespace

glm::vec3 metres(const Field& field) {
  return fields::vector(field, -longest_length, longest_length) / units_per_metre;
}

}  // namespace blockbench

Rig read_blockbench(const io::FileSource& files, const std::string& path, io::Warnings& warnings) {
  const io::Bytes file = files.read(path);
  io::limits::rig_bytes.check(file.size(), path);
  if (io::as_text(file).starts_with("<lz>"))
    throw io::Error(path, "is a compressed backup; open it in Blockbench and save it as a project");
  const io::Json document = blockbench::parse(file, path);
  const io::JsonField root(document, path);
  blockbench::Project project{
      .path = path,
      .warnings = warnings,
      .major_version = blockbench::major_version_of(root["meta"]),
      .has_one_texture = blockbench::is_minecraft_format(root["meta"]["model_format"].text_or("free")),
      .rig = {.name = std::string(io::stem(path)), .faces_back = true}};
  Rig& rig = project.rig;
  blockbench::read_textures(files, root, project);
  blockbench::Outliner(root, project).read(root["outliner"]);
  drop_unused_pictures(rig);
  check_meshes(rig, path);
  if (std::all_of(rig.parts.begin(), rig.parts.end(), [](const Part& part) { return part.meshes.empty(); }))
    throw io::Error(path, "has no cubes or meshes to show");
  blockbench::guess_paws(rig);

  molang::Names names;
  names.set_placeholders(root["animation_variable_placeholders"].text_or(""));
  project.placeholders = std::move(names.placeholders);
  std::uint64_t keyframes = 0;
  for (const io::JsonField& animation : fields::list(root["animations"], io::limits::model_clips))
    add_clip(rig, blockbench::read_animation(project, animation, keyframes));
  if (rig.clips.empty()) add_clip(rig, {.name = "idle", .keys = {{.pose = rig.rest_pose()}}});
  return std::move(rig);
}

}  // namespace zoetrope::rig
