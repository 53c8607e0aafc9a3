// Materials, as far as base colour goes, and their images.
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/gltf/reader.hpp"
#include "zoetrope/io/limits.hpp"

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
  if (!texture["source"].exists()) {
    warn("a texture is left out: it has no PNG or JPEG image");
    return -1;
  }
  const int number = document_.index("images", texture["source"]);
  const auto [known, added] = model_images_.try_emplace(number, -1);
  if (!added) return known->second;

  const io::JsonField& image = document_.all("images")[number];
  try {
    const io::Bytes external = image["uri"].exists() ? document_.read_uri(image["uri"]) : io::Bytes();
    const io::ByteView file =
        image["uri"].exists() ? io::ByteView(external) : document_.view(image["bufferView"]);
    const std::string name = fmt::format("{}: images[{}]", document_.path(), number);
    const io::ImageSize size = io::image_size(file, name);
    std::uint64_t pixels = std::uint64_t{1} * size.width * size.height;
    for (const io::Image& earlier : model_.images) pixels += earlier.pixels.size();
    io::limits::model_pixels.check(pixels, document_.path());
    model_.images.push_back(io::decode_image(file, name));
    known->second = static_cast<int>(model_.images.size()) - 1;
  } catch (const io::Error& error) {
    warnings_.push_back(std::string(error.what()) + "; drawn without this texture");
  }
  return known->second;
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
  if (factor.exists()) material.color = glm::make_vec4(factor.numbers(4).data());
  material.double_sided = entry["doubleSided"].boolean_or(false);
  material.unlit = entry["extensions"]["KHR_materials_unlit"].exists();
  const std::string alpha_mode = entry["alphaMode"].text_or("OPAQUE");
  if (alpha_mode == "MASK") material.alpha_cutoff = static_cast<float>(entry["alphaCutoff"].number_or(0.5));
  if (alpha_mode == "BLEND") {
    warn("blended materials are drawn as cut-outs, since a crowd is not sorted");
    material.alpha_cutoff = material.color.a / 2;
  }
  if (!use.exists()) return look;

  const io::JsonField transform = use["extensions"]["KHR_texture_transform"];
  look.uv_set = transform["texCoord"].integer_or(use["texCoord"].integer_or(0));
  look.uv_transform = matrix_of(transform);
  const io::JsonField& texture = document_.follow("textures", use["index"]);
  material.image = image_of(texture);
  if (texture["sampler"].exists()) {
    const io::JsonField& sampler = document_.follow("samplers", texture["sampler"]);
    material.pixelated = sampler["magFilter"].integer_or(0) == nearest_filter;
    material.wrap_u = wrap_of(sampler["wrapS"]);
    material.wrap_v = wrap_of(sampler["wrapT"]);
  }
  return look;
}

}  // namespace zoetrope::anim::gltf
