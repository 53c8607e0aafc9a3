#include "zoetrope/anim/import/fbx/textures.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/import/fbx/euler.hpp"
#include "zoetrope/anim/import/texture_files.hpp"
#include "zoetrope/anim/reading.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/texture.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/base64.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// A texture and its video each name their file twice, and exporters leave some of the four empty.
std::string_view file_named_by(const Object& object) {
  for (const char* field : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view name = object.record[field].text(); !name.empty()) return name;
  }
  return {};
}

const io::Rgba& texel_at(const io::Image& image, glm::vec2 uv) {
  const glm::vec2 size(image.width, image.height);
  // In this order, max() turns what is not a number into the bound.
  const glm::ivec2 at = glm::min(glm::max(glm::vec2(0), glm::fract(uv) * size), size - 1.0F);
  return image.at(at.x, at.y);
}

}  // namespace

Placement placement_of(const Object& texture, const UvSets& uv_sets) {
  const auto vector = [&](const char* name, double fallback = 0) {
    return texture.property(name).vector_or(glm::dvec3(fallback));
  };
  const auto about = [](glm::dvec3 pivot, const glm::dmat4& matrix) {
    return glm::translate(glm::dmat4(1), pivot) * glm::translate(matrix, -pivot);
  };
  const glm::mat4 m = glm::translate(glm::dmat4(1), vector("Translation")) *
                      about(vector("TextureRotationPivot"), glm::mat4_cast(from_euler(vector("Rotation")))) *
                      about(vector("TextureScalingPivot"), glm::scale(glm::dmat4(1), vector("Scaling", 1)));
  const int u = texture.property("UVSwap").integer_or(0) != 0 ? 1 : 0;
  const auto named = std::find(uv_sets.begin(), uv_sets.end(), texture.property("UVSet").text());
  return {named == uv_sets.end() || named->empty() ? 0 : static_cast<std::size_t>(named - uv_sets.begin()),
          Placement().transform *
              glm::mat3(m[0][u], m[0][1 - u], 0, m[1][u], m[1][1 - u], 0, m[3][u], m[3][1 - u], 1)};
}

Textures::Textures(const Document& document, const io::FileSource& files, io::Warnings& warnings)
    : document_(document), files_(files), warnings_(warnings), holder_{.name = document.path()} {
  // Of several videos that name one file, only the first holds it.
  for (const Object& video : document.objects()) {
    if (video.kind == "Video" && !video.record["Content"].text().empty())
      contents_.emplace(file_named_by(video), video.record["Content"]);
  }
}

io::Bytes Textures::embedded(Record content) const {
  if (!document_.tree().is_text()) return io::to_bytes(content.text());
  io::Bytes file;
  for (const Value& piece : content.values()) {
    const std::optional<io::Bytes> bytes = io::decode_base64(piece.bytes);
    if (!bytes) throw document_.tree().damaged("an embedded texture is not base64");
    file.insert(file.end(), bytes->begin(), bytes->end());
  }
  return file;
}

int Textures::image_of(const Object& texture) {
  const Object* video = texture.child("Video");
  std::string_view written = file_named_by(texture);
  if (video != nullptr && (written.empty() || contents_.contains(file_named_by(*video))))
    written = file_named_by(*video);
  const auto [known, added] = by_name_.try_emplace(written, -1);
  if (!added) return known->second;
  try {
    const auto content = contents_.find(written);
    if (content != contents_.end()) {
      known->second =
          add_image(holder_, embedded(content->second), fmt::format("{}: {}", document_.path(), written));
    } else if (written.empty()) {
      throw io::Error(document_.path(), "a texture is procedural, or names no file");
    } else {
      const std::string path =
          find_texture(files_, document_.path(), written, texture.record["FileName"].text());
      known->second = add_image(holder_, files_.read(path), path);
    }
  } catch (const io::Error& error) {
    warnings_.push_back(std::string(error.what()) + "; drawn without this texture");
  }
  return known->second;
}

int Textures::with_opacity(int color, int opacity, const glm::mat3& to_opacity) {
  const bool aligned = to_opacity == glm::mat3(1);
  if (aligned && color == opacity) return color;
  if (aligned && with_opacity_.contains({color, opacity})) return with_opacity_[{color, opacity}];

  const io::Image white(1, 1, {255, 255, 255, 255});
  const io::Image& colors = color < 0 ? white : holder_.images[color];
  const io::Image& mask = holder_.images[opacity];
  // A map without alpha is grey, with white for solid.
  const bool has_alpha =
      std::any_of(mask.pixels.begin(), mask.pixels.end(), [](io::Rgba p) { return p.a < 255; });
  const glm::ivec2 size(std::max(colors.width, mask.width), std::max(colors.height, mask.height));
  check_room_for_image(holder_, {size.x, size.y});
  io::Image both(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(size);
      const io::Rgba& hole = texel_at(mask, to_opacity * glm::vec3(uv, 1));
      io::Rgba& texel = both.at(x, y) = texel_at(colors, uv);
      texel.a = has_alpha ? hole.a : static_cast<std::uint8_t>((hole.r + hole.g + hole.b) / 3);
    }
  }
  const auto number = static_cast<int>(holder_.images.size());
  holder_.images.push_back(std::move(both));
  if (aligned) with_opacity_[{color, opacity}] = number;
  return number;
}

void Textures::give_to(Model& model) && {
  std::vector<int> numbers(holder_.images.size(), -1);
  for (Part& part : model.parts) {
    for (int* image : images_of(part.material)) {
      if (*image < 0) continue;
      if (numbers[*image] < 0) {
        numbers[*image] = static_cast<int>(model.images.size());
        model.images.push_back(std::move(holder_.images[*image]));
      }
      *image = numbers[*image];
    }
  }
}

bool Textures::is_translucent(int image) const {
  const std::vector<io::Rgba>& pixels = holder_.images[image].pixels;
  std::int64_t lead = 0;
  for (std::size_t i = 0; i < pixels.size(); i += pixels.size() / 10'007 + 1)
    lead += pixels[i].a > 230 ? -1 : int{pixels[i].a > 25};
  return lead > 0;
}

}  // namespace zoetrope::anim::fbx
