#include "zoetrope/anim/import/simulation/materials.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/import/simulation/words.hpp"
#include "zoetrope/anim/import/texture_files.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::anim {
namespace {

/// In this order, max() turns what is not a number into 0.
float share_of(float value) { return std::min(std::max(0.0F, value), 1.0F); }

glm::vec3 color_in(Words& words) {
  const float red = share_of(words.number());
  if (words.at_end()) return glm::vec3(red);
  return {red, share_of(words.number()), share_of(words.number())};
}

}  // namespace

/// A statement is options, each with its values, and then the file's name.
int MaterialLibrary::image_of(const std::string& library, std::string_view statement) {
  const auto is_value = [](std::string_view word) {
    return word == "on" || word == "off" ||
           word.find_first_not_of("+-.0123456789e") == std::string_view::npos;
  };
  Words words(statement, library);
  words.next_line();
  while (words.name().starts_with('-')) {
    const std::string_view option = words.word();
    if (option == "-s" || option == "-o")
      io::warn(warnings_, library, "the scales and offsets of textures are left out");
    if (option == "-imfchan" || option == "-type") words.word();
    for (Words ahead = words; !ahead.at_end() && is_value(ahead.word());) words = ahead;
  }
  const std::string path = find_texture(files_, library, words.name(), words.name());
  const auto [known, added] = images_.try_emplace(path, -1);
  try {
    if (added) known->second = add_image(holder_, files_.read(path), path);
  } catch (const io::Error& error) {
    warnings_.push_back(std::string(error.what()) + "; drawn without this texture");
  }
  return known->second;
}

void MaterialLibrary::read_library(const std::string& path) {
  const io::Bytes file = files_.read(path);
  Material* material = nullptr;
  for (Words words(io::as_text(file), path); words.next_line();) {
    const std::string keyword = io::lower_case(words.word());
    if (keyword == "newmtl") {
      const std::string name(words.name());
      const auto [entry, added] = materials_.try_emplace(name, Material{.double_sided = true, .name = name});
      material = added ? &entry->second : nullptr;
    }
    if (material == nullptr) continue;
    if (keyword == "kd") material->color = {color_in(words), material->color.a};
    if (keyword == "ke") material->maps.emission_color = color_in(words);
    if (keyword == "d") material->color.a = share_of(words.number());
    if (keyword == "ns") material->maps.roughness = 1 - std::sqrt(share_of(words.number() / 1000));
    if (keyword == "pr") material->maps.roughness = share_of(words.number());
    if (keyword == "pm") material->maps.metallic = share_of(words.number());
    if (keyword == "map_kd") material->image = image_of(path, words.name());
    if (keyword == "norm") material->maps.normal = image_of(path, words.name());
    if (keyword == "map_d") material->alpha_cutoff = 0.5F;
    if ((keyword.starts_with("map_") && keyword != "map_kd" && keyword != "map_d" && keyword != "map_ka") ||
        keyword == "bump")
      io::warn(warnings_, path, fmt::format("its {} textures are left out", keyword));
    // Exporters write the colour that a texture replaces.
    if (material->image >= 0) material->color = {1, 1, 1, material->color.a};
    material->blends = material->color.a < 1;
  }
}

const Material& MaterialLibrary::of(const PolygonMesh& mesh, std::size_t group) {
  const std::string& name = mesh.groups[group].material;
  holder_.name = mesh.path;
  bool has_failed = false;
  for (std::size_t i = 0; i < mesh.libraries.size() && !name.empty() && !materials_.contains(name); ++i) {
    try {
      read_library(files_.locate(mesh.path, mesh.libraries[i]));
    } catch (const io::Error& error) {
      const std::string warning = std::string(error.what()) + "; drawn without its materials";
      if (std::find(warnings_.begin(), warnings_.end(), warning) == warnings_.end())
        warnings_.push_back(warning);
      has_failed = true;
    }
  }
  const glm::vec4 grey(glm::vec3(mesh.colors.empty() ? 0.6F : 1), 1);
  const auto [entry, added] =
      materials_.try_emplace(name, Material{.color = grey, .double_sided = true, .name = name});
  if (added && !has_failed && !name.empty() && name != "None" && name != "(null)" && !mesh.libraries.empty())
    io::warn(warnings_, mesh.path, fmt::format("its material \"{}\" is not in {}", name, mesh.libraries[0]));
  return entry->second;
}

}  // namespace zoetrope::anim
