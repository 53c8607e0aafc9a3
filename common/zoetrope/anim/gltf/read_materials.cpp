// Materials and their images.
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/gltf/reader.hpp"

namespace zoetrope::anim::gltf {
namespace {

constexpr int nearest_filter = 9728;

Material::Wrap wrap_of(const io::JsonField& field) {
  constexpr int clamp_to_edge = 33071;
  constexpr int mirrored_repeat = 33648;
  const int code = field.integer_or(0);
  if (code == clamp_to_edge) return Material::Wrap::clamp;
  return code == mirrored_repeat ? Material::Wrap::mirror : Material::Wrap::repeat;
}

glm::mat3 matrix_of(const io::JsonField& transform) {
  const auto pair = [&](const char* key, float fallback) {
    return transform[key].exists() ? glm::make_vec2(transform[key].numbers(2).data()) : glm::vec2(fallback);
  };
  const auto angle = static_cast<float>(transform["rotation"].number_or(0));
  const glm::vec2 scale = pair("scale", 1);
  return {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
          glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y, glm::vec3(pair("offset", 0), 1)};
}

}  // namespace

/// The index among the model's images, or -1 with a warning: a model is worth seeing without its texture.
int Reader::image_of(const io::JsonField& texture) {
  const io::JsonField webp = texture["extensions"]["EXT_texture_webp"]["source"];
  const io::JsonField source = webp.exists() ? webp : texture["source"];
  if (!source.exists()) {
    warn("a texture is left out for its material's colour: it has no PNG, JPEG or WebP image");
    return -1;
  }
  const int number = document_.index("images", source);
  const auto [known, added] = model_images_.try_emplace(number, -1);
  if (!added) return known->second;

  const io::JsonField& image = document_.all("images")[number];
  try {
    const io::Bytes external = image["uri"].exists() ? document_.read_uri(image["uri"]) : io::Bytes();
    const io::ByteView file =
        image["uri"].exists() ? io::ByteView(external) : document_.view(image["bufferView"]);
    const std::string name = fmt::format("{}: images[{}]", document_.path(), number);
    check_room_for_image(model_, options_.decoders.image_size(file, name));
    model_.images.push_back(options_.decoders.image(file, name));
    known->second = static_cast<int>(model_.images.size()) - 1;
  } catch (const io::Error& error) {
    warnings_.push_back(std::string(error.what()) + "; drawn without this texture");
  }
  return known->second;
}

/// The image of a material's texture, or -1. A vertex has one pair of texture coordinates, which the first
/// texture chooses.
int Reader::use_texture(const io::JsonField& use, const char* role, Look& look) {
  if (!use.exists()) return -1;
  const io::JsonField transform = use["extensions"]["KHR_texture_transform"];
  const int uv_set = transform["texCoord"].integer_or(use["texCoord"].integer_or(0));
  const io::JsonField& texture = document_.follow("textures", use["index"]);
  if (!std::exchange(look.textured, true)) {
    look.uv_set = uv_set;
    look.uv_transform = matrix_of(transform);
    if (texture["sampler"].exists()) {
      const io::JsonField& sampler = document_.follow("samplers", texture["sampler"]);
      look.material.pixelated = sampler["magFilter"].integer_or(0) == nearest_filter;
      look.material.wrap_u = wrap_of(sampler["wrapS"]);
      look.material.wrap_v = wrap_of(sampler["wrapT"]);
    }
  }
  if (uv_set == look.uv_set && matrix_of(transform) == look.uv_transform) return image_of(texture);
  warn(fmt::format("the {} map of \"{}\" is left out: it has texture coordinates of its own", role,
                   look.material.name));
  return -1;
}

void Reader::read_maps(const io::JsonField& material, Look& look) {
  const auto number = [](const io::JsonField& field) { return static_cast<float>(field.number_or(1)); };
  const io::JsonField surface = material["pbrMetallicRoughness"];
  Maps& maps = look.material.maps;
  maps.normal = use_texture(material["normalTexture"], "normal", look);
  maps.metallic_roughness = use_texture(surface["metallicRoughnessTexture"], "metallic-roughness", look);
  if (material["emissiveFactor"].exists()) {
    maps.emission_color =
        glm::make_vec3(material["emissiveFactor"].numbers(3).data()) *
        number(material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"]);
  }
  if (maps.emission_color != glm::vec3(0))
    maps.emission = use_texture(material["emissiveTexture"], "emissive", look);
  // Without its map, the whole surface would glow.
  if (maps.emission < 0 && material["emissiveTexture"].exists()) maps.emission_color = {};
  maps.occlusion = use_texture(material["occlusionTexture"], "occlusion", look);
  maps.normal_scale = number(material["normalTexture"]["scale"]);
  maps.occlusion_strength = number(material["occlusionTexture"]["strength"]);
  // The factors stand at 1 beside a map, so without that map the surface stays matte.
  if (material["extensions"]["KHR_materials_pbrSpecularGlossiness"].exists() ||
      (maps.metallic_roughness < 0 && surface["metallicRoughnessTexture"].exists()))
    return;
  maps.metallic = number(surface["metallicFactor"]);
  maps.roughness = number(surface["roughnessFactor"]);
}

/// Glass becomes a blended surface, with no refraction. Clear glass keeps a little opacity for its
/// highlights, and tinted glass more.
void Reader::read_transmission(const io::JsonField& extension, Look& look) {
  Material& material = look.material;
  const float metallic = material.maps.metallic_roughness < 0 ? material.maps.metallic : 0;
  const float paleness = (material.color.r + material.color.g + material.color.b) / 3;
  const float clear = std::clamp(static_cast<float>(extension["transmissionFactor"].number_or(0)) *
                                     (1 - metallic) * glm::mix(0.3F, 0.88F, paleness),
                                 0.0F, 1.0F);
  const int mask = clear > 0 ? use_texture(extension["transmissionTexture"], "transmission", look) : -1;
  if (clear == 0 || (mask < 0 && extension["transmissionTexture"].exists())) return;
  const bool had_alpha = !material.is_opaque();
  material.blends = true;
  material.alpha_cutoff = 0;
  material.color.a = (had_alpha ? material.color.a : 1) * (mask < 0 ? 1 - clear : 1);
  if (mask < 0 && (had_alpha || material.image < 0)) return;

  const io::Image& sized = model_.images[material.image >= 0 ? material.image : mask];
  check_room_for_image(model_, {sized.width, sized.height});
  io::Image image = material.image >= 0 ? sized : io::Image(sized.width, sized.height, {255, 255, 255, 255});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const io::Image* shares = mask < 0 ? nullptr : &model_.images[mask];
      const int level =
          shares == nullptr
              ? 0
              : shares->at(x * shares->width / image.width, y * shares->height / image.height).r;
      const float share = static_cast<float>(level) / 255;
      std::uint8_t& alpha = image.at(x, y).a;
      alpha = static_cast<std::uint8_t>((had_alpha ? alpha : 255.0F) * (1 - clear * share));
    }
  }
  material.image = static_cast<int>(model_.images.size());
  model_.images.push_back(std::move(image));
}

const Look& Reader::look_of(const io::JsonField& material_reference) {
  const int number = material_reference.exists() ? document_.index("materials", material_reference) : -1;
  const auto [known, added] = looks_.try_emplace(number);
  Look& look = known->second;
  if (!added || number < 0) return look;

  const io::JsonField& entry = document_.all("materials")[number];
  const io::JsonField glossy = entry["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  const io::JsonField factor =
      glossy.exists() ? glossy["diffuseFactor"] : entry["pbrMetallicRoughness"]["baseColorFactor"];
  const io::JsonField use =
      glossy.exists() ? glossy["diffuseTexture"] : entry["pbrMetallicRoughness"]["baseColorTexture"];

  Material& material = look.material;
  material.name = entry["name"].text_or("");
  if (factor.exists()) material.color = glm::make_vec4(factor.numbers(4).data());
  material.double_sided = entry["doubleSided"].boolean_or(false);
  material.unlit = entry["extensions"]["KHR_materials_unlit"].exists();
  const std::string alpha_mode = entry["alphaMode"].text_or("OPAQUE");
  if (alpha_mode == "MASK") material.alpha_cutoff = static_cast<float>(entry["alphaCutoff"].number_or(0.5));
  material.blends = alpha_mode == "BLEND";
  material.image = use_texture(use, "base colour", look);
  if (material.unlit) return look;
  read_maps(entry, look);
  read_transmission(entry["extensions"]["KHR_materials_transmission"], look);
  return look;
}

}  // namespace zoetrope::anim::gltf
