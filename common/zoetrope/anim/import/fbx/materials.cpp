#include "zoetrope/anim/import/fbx/materials.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

namespace zoetrope::anim::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The most light that a material may give off, which also keeps a damaged number finite.
constexpr double brightest = 1e4;

glm::vec3 sane(glm::dvec3 color, double most) { return glm::min(glm::max(glm::dvec3(0), color), most); }

class MaterialReader {
 public:
  MaterialReader(const Document& document, const Object& object, const UvSets& uv_sets, Textures& textures,
                 io::Warnings& warnings)
      : document_(document), object_(object), uv_sets_(uv_sets), textures_(textures), warnings_(warnings) {}

  Look read() && {
    Material& material = look_.material;
    material.name = document_.name_of(object_);
    material.image =
        image_of(texture_of({"Maya|baseColor", "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map",
                             "3dsMax|main|base_color_map", "DiffuseColor"}),
                 "colour");
    // In FBX a texture takes the place of its colour.
    if (material.image < 0) material.color = {sane(base_color(), 1), 1};
    read_opacity();
    material.maps.normal = image_of(
        texture_of({"NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", "3dsMax|main|norm_map"}),
        "normal");
    read_emission();

    for (const auto& [source, property] : object_.sources) {
      if (source->kind.ends_with("Texture") && !known_.contains(property) && !used_.contains(source) &&
          !property.starts_with("Maya|TEX_global") && property != "Maya|TEX_brdf_lut")
        warn("specular, roughness, bump and other such maps are left out");
    }
    return std::move(look_);
  }

 private:
  void warn(std::string_view cause) { io::warn(warnings_, document_.path(), cause); }

  /// The first that the material has itself, or else the last from its template.
  Property property_of(Names names) const {
    for (const std::string_view name : names) {
      if (const Property own = own_property(object_.record, name); own.exists()) return own;
    }
    return object_.property(*std::prev(names.end()));
  }

  /// Stingray materials keep a texture connected while a switch has it off.
  bool is_switched_off(std::string_view property) const {
    constexpr std::string_view slot = "Maya|TEX_";
    return property.starts_with(slot) &&
           object_.property(fmt::format("Maya|use_{}", property.substr(slot.size()))).number_or(1) == 0;
  }

  /// The texture on the first of these properties that has one.
  const Object* texture_of(Names properties) {
    known_.insert(properties);
    for (const std::string_view name : properties) {
      for (const auto& [source, property] : object_.sources) {
        if (property != name || !source->kind.ends_with("Texture") || is_switched_off(name)) continue;
        used_.insert(source);
        if (source->kind == "Texture") return source;
        if (source->children("Texture").size() != 1)
          warn("of a layered texture, only the first layer is drawn");
        return source->child("Texture");
      }
    }
    return nullptr;
  }

  int image_of(const Object* texture, const char* role) {
    if (texture == nullptr) return -1;
    if (placed_ && placement_of(*texture, uv_sets_) != look_.placement) {
      warn(fmt::format("the {} map of \"{}\" is left out: it has texture coordinates of its own", role,
                       look_.material.name));
      return -1;
    }
    const int image = textures_.image_of(*texture);
    if (image < 0 || std::exchange(placed_, true)) return image;
    look_.placement = placement_of(*texture, uv_sets_);
    const auto wrap = [&](const char* name) {
      return texture->property(name).integer_or(0) == 1 ? Material::Wrap::clamp : Material::Wrap::repeat;
    };
    look_.material.wrap_u = wrap("WrapModeU");
    look_.material.wrap_v = wrap("WrapModeV");
    return image;
  }

  glm::dvec3 base_color() const {
    const Property physical = property_of(
        {"Maya|baseColor", "Maya|base_color", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor"});
    if (physical.exists())
      return physical.vector_or(glm::dvec3(1)) * object_.property("Maya|base").number_or(1);
    return object_.property("DiffuseColor").vector_or(glm::dvec3(0.8)) *
           object_.property("DiffuseFactor").number_or(1);
  }

  void read_emission() {
    Maps& maps = look_.material.maps;
    const Object* texture =
        texture_of({"Maya|emissionColor", "Maya|TEX_emissive_map", "3dsMax|Parameters|emit_color_map",
                    "3dsMax|main|emit_color_map", "EmissiveColor", "EmissiveFactor"});
    const double factor = property_of({"Maya|emission", "Maya|emissive_intensity",
                                       "3dsMax|Parameters|emission", "EmissiveFactor"})
                              .number_or(1);
    const glm::dvec3 color =
        property_of({"Maya|emissionColor", "Maya|emissive", "3dsMax|Parameters|emit_color",
                     "3dsMax|main|emit_color", "EmissiveColor"})
            .vector_or(glm::dvec3(0));
    maps.emission = image_of(texture, "emissive");
    // Without its map, the whole surface would glow. With one, 3ds Max leaves the factor at 0.
    if (texture == nullptr) maps.emission_color = sane(color * factor, brightest);
    if (maps.emission >= 0) maps.emission_color = sane(glm::dvec3(factor > 0 ? factor : 1), brightest);
  }

  /// Exporters disagree on the transparent colour and its factor, so `Opacity` counts first.
  double plain_opacity() const {
    const auto mean = [](glm::dvec3 color) { return (color.r + color.g + color.b) / 3; };
    for (const char* name : {"Maya|opacity", "Opacity"}) {
      if (const Property own = own_property(object_.record, name); own.exists())
        return mean(own.vector_or(glm::dvec3(1)));
    }
    return 1 - mean(object_.property("TransparentColor").vector_or(glm::dvec3(0))) *
                   object_.property("TransparencyFactor").number_or(0);
  }

  void read_opacity() {
    Material& material = look_.material;
    const Object* texture = texture_of({"Maya|opacity", "3dsMax|Parameters|cutout_map",
                                        "3dsMax|main|opacity_map", "TransparentColor", "TransparencyFactor"});
    if (texture == nullptr) {
      const double opacity = plain_opacity();
      material.blends = opacity < 0.99;
      if (material.blends) material.color.a = static_cast<float>(std::max(opacity, 0.0));
      return;
    }
    // It becomes the colour's alpha, so on the same UVs it may have a placement of its own.
    const Placement own = placement_of(*texture, uv_sets_);
    const bool is_moved = placed_ && own.uv_set == look_.placement.uv_set && own != look_.placement;
    const int mask = is_moved ? textures_.image_of(*texture) : image_of(texture, "opacity");
    if (mask < 0) return;
    material.image = textures_.with_opacity(
        material.image, mask,
        is_moved ? own.transform * glm::inverse(look_.placement.transform) : glm::mat3(1));
    material.blends = textures_.is_translucent(material.image);
    material.alpha_cutoff = material.blends ? 0 : 0.5F;
    // FBX has no double-sided materials, but cards of hair or leaves are seen from behind.
    material.double_sided = true;
  }

  const Document& document_;
  const Object& object_;
  const UvSets& uv_sets_;
  Textures& textures_;
  io::Warnings& warnings_;
  Look look_;
  bool placed_ = false;
  std::set<std::string_view> known_;  ///< The properties whose textures were looked for.
  std::set<const Object*> used_;
};

}  // namespace

Look read_material(const Document& document, const Object& object, const UvSets& uv_sets, Textures& textures,
                   io::Warnings& warnings) {
  return MaterialReader(document, object, uv_sets, textures, warnings).read();
}

}  // namespace zoetrope::anim::fbx
