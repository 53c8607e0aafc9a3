#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::gl {
namespace {

/// Programs count their units up from 0, so changing a texture here disturbs none that is bound for a draw.
constexpr int editing_unit = 15;

struct Layout {
  GLenum internal;
  GLenum channels;
  GLenum type;
  std::size_t stored_bytes;
  std::size_t uploaded_bytes = stored_bytes;
};

const Layout& layout_of(Format format) {
  static constexpr std::array<Layout, 19> layouts = {{
      {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
      {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
      {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3},
      {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
      {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 2},
      {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
      {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1},
      {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4},
      {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2},
      {GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT, 4},
      {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 8},
      {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
      {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
      {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
      {GL_R16F, GL_RED, GL_FLOAT, 2, 4},
      {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8, 16},
      {GL_R32F, GL_RED, GL_FLOAT, 4},
      {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
      {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
  }};
  static_assert(layouts.size() == static_cast<std::size_t>(Format::depth24) + 1);
  return layouts[static_cast<std::size_t>(format)];
}

void check_size(const TextureOptions& options, const Limits& limits) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > limits.texture_side || options.layers > limits.array_layers) {
    throw io::Error("texture", fmt::format("{}x{}x{} is beyond this GPU's limit of {}x{}x{}", options.width,
                                           options.height, std::max(options.layers, 1), limits.texture_side,
                                           limits.texture_side, limits.array_layers));
  }
}

}  // namespace

Texture::Texture(Device& device, const TextureOptions& options)
    : object_(device, Object::Kind::texture),
      width_(options.width),
      height_(options.height),
      layers_(options.layers),
      format_(options.format) {
  check_size(options, device.limits());
  const Layout& layout = layout_of(format_);
  const int slices = std::max(layers_, 1);

  std::uint64_t texels = 0;
  for (; levels_ < options.levels && (std::max(width_, height_) >> levels_) > 0; ++levels_) {
    texels += std::uint64_t{1} * std::max(width_ >> levels_, 1) * std::max(height_ >> levels_, 1) * slices;
  }
  object_.set_bytes(texels * layout.stored_bytes);

  const GLenum target = bind(editing_unit);
  if (layers_ > 0) {
    glTexStorage3D(target, levels_, layout.internal, width_, height_, layers_);
  } else {
    glTexStorage2D(target, levels_, layout.internal, width_, height_);
  }
  set_sampling(options.sampling);
  if (format_ == Format::depth24) glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

  if (options.contents.empty()) return;
  const std::size_t slice_bytes = options.contents.size() / slices;
  for (int layer = 0; layer < slices; ++layer) {
    write({0, 0, width_, height_}, options.contents.subspan(layer * slice_bytes, slice_bytes), layer);
  }
  generate_levels();
}

unsigned Texture::bind(int unit) const {
  const GLenum target = layers_ > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, name());
  return target;
}

void Texture::write(const io::Rect& area, io::ByteView pixels, int layer, int level) {
  const Layout& layout = layout_of(format_);
  const std::size_t bytes = layout.uploaded_bytes * area.width * area.height;
  if (pixels.size() < bytes)
    throw std::invalid_argument("Texture::write was given fewer pixels than its area");
  if (bytes == 0) return;

  const GLenum target = bind(editing_unit);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (layers_ > 0) {
    glTexSubImage3D(target, level, area.x, area.y, layer, area.width, area.height, 1, layout.channels,
                    layout.type, pixels.data());
  } else {
    glTexSubImage2D(target, level, area.x, area.y, area.width, area.height, layout.channels, layout.type,
                    pixels.data());
  }
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  object_.device().counters_.uploaded_bytes += bytes;
}

void Texture::generate_levels() {
  if (levels_ > 1) glGenerateMipmap(bind(editing_unit));
}

void Texture::set_sampling(const Sampling& sampling) {
  constexpr std::array<GLint, 2> filters = {GL_NEAREST, GL_LINEAR};
  constexpr std::array<GLint, 2> mip_filters = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array<GLint, 3> wraps = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  const GLenum target = bind(editing_unit);
  const auto set = [&](GLenum name, const auto& table, auto choice) {
    glTexParameteri(target, name, table[static_cast<std::size_t>(choice)]);
  };
  set(GL_TEXTURE_MIN_FILTER, levels_ > 1 && sampling.mip_levels ? mip_filters : filters, sampling.minify);
  if (levels_ > 1) glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, sampling.mip_levels ? levels_ - 1 : 0);
  set(GL_TEXTURE_MAG_FILTER, filters, sampling.magnify);
  set(GL_TEXTURE_WRAP_S, wraps, sampling.wrap_x);
  set(GL_TEXTURE_WRAP_T, wraps, sampling.wrap_y);
}

}  // namespace zoetrope::gl
