// A Model as binary glTF.
#include "zoetrope/anim/import/write_glb.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::anim {
namespace {

using io::Json;

enum : int { u16 = 5123, u32 = 5125, f32 = 5126 };
enum : int { no_target = 0, vertex_target = 34962, index_target = 34963 };

Json list(const float* values, int count) { return std::vector<float>(values, values + count); }

class Writer {
 public:
  Writer(const Model& model, std::span<const glm::vec2> second_uv) : model_(model), second_uv_(second_uv) {
    json_["asset"] = {{"version", "2.0"}, {"generator", "Zoetrope"}};
    if (model.forward != Forward::plus_z)
      json_["asset"]["extras"]["zoetrope_forward"] = forward_names[static_cast<int>(model.forward)];
    json_["scene"] = 0;
    json_["scenes"][0]["nodes"] = Json::array();
    for (const Node& node : model.nodes) add_node(node);
    for (const io::Image& image : model.images) {
      add("images", {{"mimeType", "image/png"}, {"bufferView", add_view(io::encode_png(image), no_target)}});
    }
    for (const Part& part : model.parts) add_part(part);
    for (const Clip& clip : model.clips) add_clip(clip);
    json_["buffers"][0]["byteLength"] = binary_.size();
  }

  io::Bytes container() const {
    std::string text = io::print_json_line(json_);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto size = [](std::size_t bytes) { return static_cast<std::uint32_t>(bytes); };
    const std::array head = {0x46546C67U, 2U, size(28 + text.size() + binary_.size()), size(text.size()),
                             0x4E4F534AU};
    const std::array middle = {size(binary_.size()), 0x004E4942U};
    io::Bytes file;
    for (const io::ByteView piece :
         {io::bytes_of(head), io::bytes_of(text), io::bytes_of(middle), io::bytes_of(binary_)}) {
      file.insert(file.end(), piece.begin(), piece.end());
    }
    return file;
  }

 private:
  std::size_t add(const char* kind, Json entry) {
    json_[kind].push_back(std::move(entry));
    return json_[kind].size() - 1;
  }

  std::size_t add_view(io::ByteView bytes, int target) {
    Json view = {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (target != no_target) view["target"] = target;
    binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return add("bufferViews", view);
  }

  std::size_t add_accessor(io::ByteView bytes, int component, std::size_t width, int target) {
    const char* type = width == 16 ? "MAT4" : std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1];
    return add("accessors", {{"bufferView", add_view(bytes, target)},
                             {"componentType", component},
                             {"count", bytes.size() / width / (component == u16 ? 2 : 4)},
                             {"type", type}});
  }

  void set_range(std::size_t accessor, const float* least, const float* most, int width) {
    json_["accessors"][accessor]["min"] = list(least, width);
    json_["accessors"][accessor]["max"] = list(most, width);
  }

  std::size_t add_node(const Node& node) {
    Json entry = {{"name", node.name}};
    const Transform& rest = node.rest;
    if (node.matrix) {
      if (*node.matrix != glm::mat4(1)) entry["matrix"] = list(glm::value_ptr(*node.matrix), 16);
    } else {
      if (rest.translation != glm::vec3(0)) entry["translation"] = list(&rest.translation[0], 3);
      if (rest.rotation.w != 1)
        entry["rotation"] = {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w};
      if (rest.scale != glm::vec3(1)) entry["scale"] = list(&rest.scale[0], 3);
    }
    const std::size_t number = add("nodes", entry);
    (node.parent < 0 ? json_["scenes"][0]["nodes"] : json_["nodes"][node.parent]["children"])
        .push_back(number);
    return number;
  }

  void extend(Json& entry, const std::string& extension, Json value) {
    entry["extensions"][extension] = std::move(value);
    Json& used = json_["extensionsUsed"];
    if (std::find(used.begin(), used.end(), extension) == used.end()) used.push_back(extension);
  }

  std::size_t material_of(const Material& material) {
    const auto known = std::find(materials_.begin(), materials_.end(), material);
    if (known != materials_.end()) return known - materials_.begin();
    materials_.push_back(material);

    const Maps& maps = material.maps;
    Json entry = {{"pbrMetallicRoughness",
                   {{"baseColorFactor", list(&material.color[0], 4)},
                    {"metallicFactor", maps.metallic},
                    {"roughnessFactor", maps.roughness}}},
                  {"doubleSided", material.double_sided}};
    if (!material.name.empty()) entry["name"] = material.name;
    std::optional<std::size_t> sampler;
    const auto add_texture = [&](Json& holder, const char* key, int image, Json use = Json::object()) {
      if (image < 0) return;
      constexpr std::array wraps = {33071, 10497, 33648};
      if (!sampler) {
        sampler = add("samplers", {{"magFilter", material.pixelated ? 9728 : 9729},
                                   {"wrapS", wraps[static_cast<int>(material.wrap_u)]},
                                   {"wrapT", wraps[static_cast<int>(material.wrap_v)]}});
      }
      use["index"] = add("textures", {{"source", image}, {"sampler", *sampler}});
      holder[key] = std::move(use);
    };
    add_texture(entry["pbrMetallicRoughness"], "baseColorTexture", material.image);
    add_texture(entry["pbrMetallicRoughness"], "metallicRoughnessTexture", maps.metallic_roughness);
    add_texture(entry, "normalTexture", maps.normal, {{"scale", maps.normal_scale}});
    add_texture(entry, "occlusionTexture", maps.occlusion, {{"strength", maps.occlusion_strength}});
    add_texture(entry, "emissiveTexture", maps.emission);
    const float strength =
        std::max({maps.emission_color.r, maps.emission_color.g, maps.emission_color.b, 1.0F});
    if (const glm::vec3 color = maps.emission_color / strength; color != glm::vec3(0))
      entry["emissiveFactor"] = list(&color[0], 3);
    if (strength > 1) extend(entry, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
    if (material.alpha_cutoff > 0)
      entry.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
    if (material.blends) entry["alphaMode"] = "BLEND";
    if (material.unlit) extend(entry, "KHR_materials_unlit", Json::object());
    return add("materials", entry);
  }

  /// The mesh on a joint's node, or the skinned one for -1.
  Json& mesh_of(int joint) {
    const int node = joint < 0 ? -1 : model_.joints[joint].node;
    const auto [known, added] = meshes_.try_emplace(node, meshes_.size());
    if (added) {
      const std::size_t holder = node < 0 ? add_node({"skinned"}) : node;
      json_["nodes"][holder]["mesh"] = known->second;
      if (node < 0) json_["nodes"][holder]["skin"] = add_skin();
    }
    return json_["meshes"][known->second];
  }

  std::size_t add_skin() {
    Json skin;
    std::vector<glm::mat4> binds;
    for (const Joint& joint : model_.joints) {
      // A skin may list a node only once, so a second joint on it gets a child.
      const bool listed =
          std::find(skin["joints"].begin(), skin["joints"].end(), joint.node) != skin["joints"].end();
      skin["joints"].push_back(listed ? add_node({"joint", joint.node}) : joint.node);
      binds.push_back(joint.inverse_bind);
    }
    skin["inverseBindMatrices"] = add_accessor(io::bytes_of(binds), f32, 16, no_target);
    return add("skins", skin);
  }

  void add_part(const Part& part) {
    std::vector<std::uint32_t> indices(model_.indices.begin() + part.first_index,
                                       model_.indices.begin() + part.first_index + part.index_count);
    const std::vector<std::uint32_t> used = renumber(indices);

    const std::uint32_t joint = model_.influences[used[0]][0].joint;
    const bool rigid = std::all_of(used.begin(), used.end(), [&](std::uint32_t v) {
      return model_.influences[v].size() == 1 && model_.influences[v][0].joint == joint;
    });
    const Json primitive = {
        {"attributes", add_attributes(part, used, rigid ? &model_.joints[joint] : nullptr)},
        {"indices", add_accessor(io::bytes_of(indices), u32, 1, index_target)},
        {"material", material_of(part.material)}};
    mesh_of(rigid ? static_cast<int>(joint) : -1)["primitives"].push_back(primitive);
  }

  Json add_attributes(const Part& part, const std::vector<std::uint32_t>& used, const Joint* rigid_on) {
    Json attributes;
    const auto attribute = [&](const char* name, int component, auto value_of) {
      std::vector<decltype(value_of(0))> values(used.size());
      std::transform(used.begin(), used.end(), values.begin(), value_of);
      attributes[name] = add_accessor(io::bytes_of(values), component, values[0].length(), vertex_target);
    };
    const std::vector<Vertex>& vertices = model_.vertices;
    const glm::mat4 bind = rigid_on != nullptr ? rigid_on->inverse_bind : glm::mat4(1);
    const glm::mat3 normal_bind = glm::transpose(glm::inverse(glm::mat3(bind)));

    Box box;
    attribute("POSITION", f32, [&](std::uint32_t v) {
      const glm::vec3 position = bind * glm::vec4(vertices[v].position, 1);
      box.add(position);
      return position;
    });
    set_range(attributes["POSITION"], &box.min[0], &box.max[0], 3);
    if (!part.flat)
      attribute("NORMAL", f32,
                [&](std::uint32_t v) { return glm::normalize(normal_bind * vertices[v].normal); });
    if (part.material.image >= 0 || part.material.maps.has_images() || !second_uv_.empty()) {
      attribute("TEXCOORD_0", f32, [&](std::uint32_t v) { return vertices[v].uv; });
    }
    if (!second_uv_.empty()) attribute("TEXCOORD_1", f32, [&](std::uint32_t v) { return second_uv_[v]; });
    if (std::any_of(used.begin(), used.end(),
                    [&](std::uint32_t v) { return vertices[v].color != glm::vec4(1); })) {
      attribute("COLOR_0", f32, [&](std::uint32_t v) { return vertices[v].color; });
    }
    if (rigid_on != nullptr) return attributes;

    const auto heaviest = [&](std::uint32_t v, auto field, auto values) {
      const std::span<const Influence> all = model_.influences[v];
      for (std::size_t i = 0; i < 4 && i < all.size(); ++i) values[i] = all[i].*field;
      return values;
    };
    attribute("JOINTS_0", u16,
              [&](std::uint32_t v) { return heaviest(v, &Influence::joint, glm::u16vec4(0)); });
    attribute("WEIGHTS_0", f32, [&](std::uint32_t v) {
      const glm::vec4 weights = heaviest(v, &Influence::weight, glm::vec4(0));
      return weights / glm::dot(weights, glm::vec4(1));
    });
    return attributes;
  }

  void add_clip(const Clip& clip) {
    constexpr std::array paths = {"translation", "rotation", "scale"};
    constexpr std::array interpolations = {"STEP", "LINEAR", "CUBICSPLINE"};
    Json animation = {{"name", clip.name}};
    for (const Channel& channel : clip.channels) {
      if (channel.path == Channel::Path::weights) continue;
      const auto [input, added] = key_times_.try_emplace(channel.times_s);
      if (added) {
        input->second = add_accessor(io::bytes_of(channel.times_s), f32, 1, no_target);
        set_range(input->second, &channel.times_s.front(), &channel.times_s.back(), 1);
      }
      const Json target = {{"node", channel.target}, {"path", paths[static_cast<int>(channel.path)]}};
      const std::size_t sampler = animation["samplers"].size();
      animation["channels"].push_back({{"sampler", sampler}, {"target", target}});
      animation["samplers"].push_back(
          {{"input", input->second},
           {"output", add_accessor(io::bytes_of(channel.values), f32, channel.width, no_target)},
           {"interpolation", interpolations[static_cast<int>(channel.interpolation)]}});
    }
    if (animation.contains("channels")) add("animations", animation);
  }

  const Model& model_;
  std::span<const glm::vec2> second_uv_;
  Json json_;
  io::Bytes binary_;
  std::vector<Material> materials_;
  std::map<int, std::size_t> meshes_;
  std::map<std::vector<float>, std::size_t> key_times_;
};

}  // namespace

io::Bytes write_glb(const Model& model, std::span<const glm::vec2> second_uv) {
  return Writer(model, second_uv).container();
}

}  // namespace zoetrope::anim
