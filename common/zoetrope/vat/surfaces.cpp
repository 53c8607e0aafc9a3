#include "zoetrope/vat/surfaces.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace zoetrope::vat {
namespace {

// After Surfaces::Variant, in the order of `switch_names`.
enum : unsigned { textured = 32, masked = 64, unlit = 128, two_sided = 256 };
constexpr std::array switch_names = {"FLAT",     "FADES",  "INSPECT", "SPRITE",   "EXTRAS",
                                     "TEXTURED", "MASKED", "UNLIT",   "TWO_SIDED"};

io::Image halved(const io::Image& image) {
  io::Image half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      glm::ivec4 sum(2);
      for (int corner = 0; corner < 4; ++corner) {
        const io::Rgba p = image.at(std::min(2 * x + corner % 2, image.width - 1),
                                    std::min(2 * y + corner / 2, image.height - 1));
        sum += glm::ivec4(p.r, p.g, p.b, p.a);
      }
      const glm::vec<4, std::uint8_t> mean = sum / 4;
      half.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
    }
  }
  return half;
}

gl::Texture upload(gl::Device& device, const io::Image& image) {
  if (std::max(image.width, image.height) > device.limits().texture_side)
    return upload(device, halved(image));
  return {device,
          {.width = image.width,
           .height = image.height,
           .levels = gl::TextureOptions::all_levels,
           .format = gl::Format::srgb8_alpha8,
           .contents = io::bytes_of(image.pixels)}};
}

gl::Sampling sampling_of(const anim::Material& material) {
  constexpr std::array wraps = {gl::Wrap::clamp, gl::Wrap::repeat, gl::Wrap::mirror};
  return {gl::Filter::linear, material.pixelated ? gl::Filter::nearest : gl::Filter::linear,
          wraps[static_cast<std::size_t>(material.wrap_u)], wraps[static_cast<std::size_t>(material.wrap_v)]};
}

}  // namespace

Surfaces::Surfaces(gl::Device& device, std::string vertex_shader, std::span<const io::Image> images)
    : device_(device), vertex_shader_(std::move(vertex_shader)), samplings_(images.size()) {
  for (const io::Image& image : images) textures_.push_back(upload(device, image));
}

gl::Program Surfaces::compile(unsigned switches, std::vector<std::string> captured) const {
  std::vector<std::string> defines;
  for (std::size_t bit = 0; bit < switch_names.size(); ++bit) {
    if ((switches >> bit & 1U) != 0) defines.emplace_back(switch_names[bit]);
  }
  return {device_, {vertex_shader_, "crowd/surface.frag", std::move(defines), std::move(captured)}};
}

const gl::Program& Surfaces::prepare(const anim::Part& part, const Shot& shot, unsigned variants) {
  const anim::Material& material = part.material;
  unsigned switches = variants | (part.flat ? flat : plain);
  if (material.double_sided) switches |= two_sided;
  if (material.alpha_cutoff > 0) switches |= masked;
  if (material.image >= 0) switches |= textured;
  if (material.unlit) switches |= unlit;
  auto found = programs_.find(switches);
  if (found == programs_.end()) found = programs_.emplace(switches, compile(switches, {})).first;

  const gl::Program& program = found->second;
  scene::set_scene(program, shot.view, shot.lighting);
  program.set("u_color", material.color);
  program.set("u_alpha_cutoff", material.alpha_cutoff);
  if (material.image >= 0) {
    const gl::Sampling sampling = sampling_of(material);
    if (std::exchange(samplings_[material.image], sampling) != sampling)
      textures_[material.image].set_sampling(sampling);
    program.set("u_image", textures_[material.image]);
  }
  return program;
}

gl::Draw Surfaces::draw_of(const anim::Part& part, const gl::Program& program, const gl::Mesh& mesh) {
  return {.program = program,
          .mesh = mesh,
          .state = {.depth = gl::Depth::test_and_write,
                    .cull = part.material.double_sided ? gl::Cull::none : gl::Cull::back},
          .first = static_cast<int>(part.first_index),
          .count = static_cast<int>(part.index_count)};
}

std::vector<glm::vec3> Surfaces::capture(const gl::Mesh& mesh, std::size_t vertex_count, unsigned variants,
                                         const std::function<void(const gl::Program&)>& set_uniforms) {
  // The eye is left at the origin, so the way from it is the position.
  const gl::Program program = compile(variants, {"v_from_eye"});
  set_uniforms(program);
  const std::vector<float> values = device_.capture(program, mesh, static_cast<int>(vertex_count), 3);
  std::vector<glm::vec3> positions(vertex_count);
  std::memcpy(static_cast<void*>(positions.data()), values.data(), values.size() * sizeof(float));
  return positions;
}

IndexBuffer::IndexBuffer(gl::Device& device, std::span<const std::uint32_t> indices, std::size_t vertex_count)
    : type(vertex_count < 0xFFFF ? gl::IndexType::u16 : gl::IndexType::u32) {
  std::vector<std::uint16_t> narrow;
  if (type == gl::IndexType::u16) narrow.assign(indices.begin(), indices.end());
  buffer = gl::Buffer(device, {.kind = gl::BufferKind::indices,
                               .contents = narrow.empty() ? io::bytes_of(indices) : io::bytes_of(narrow)});
}

}  // namespace zoetrope::vat
