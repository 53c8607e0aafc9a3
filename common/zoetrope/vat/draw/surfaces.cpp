#include "zoetrope/vat/draw/surfaces.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace zoetrope::vat {

std::span<const io::EmbeddedFile> shader_files();
const gl::LinkedShaders linked_shaders(shader_files());

namespace {

gl::Texture upload(gl::Device& device, const io::Image& image) {
  if (std::max(image.width, image.height) > device.limits().texture_side)
    return upload(device, io::halve(image));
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
    : device_(device),
      vertex_shader_(std::move(vertex_shader)),
      samplings_(images.size()),
      programs_(device, {vertex_shader_, "crowd/surface.frag"}) {
  for (const io::Image& image : images) textures_.push_back(upload(device, image));
}

const gl::Program& Surfaces::prepare(const anim::Part& part, const scene::Frame& frame, unsigned variants) {
  const anim::Material& material = part.material;
  const auto has = [&](Variant variant) { return (variants & variant) != 0; };
  const gl::Program& program = programs_.prepare(frame, {{"FLAT", has(flat) || part.flat},
                                                         {"FADES", has(fades)},
                                                         {"INSPECT", has(inspect)},
                                                         {"IMPOSTOR", has(impostor)},
                                                         {"EXTRAS", has(extras)},
                                                         {"TEXTURED", material.image >= 0},
                                                         {"MASKED", material.alpha_cutoff > 0},
                                                         {"UNLIT", material.unlit},
                                                         {"TWO_SIDED", material.double_sided}});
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

gl::Draw Surfaces::draw_of(const scene::Frame& frame, const anim::Part& part, const gl::Program& program,
                           const gl::Mesh& mesh) {
  return {.program = program,
          .mesh = mesh,
          .state = scene::opaque_state(frame, part.material.double_sided ? gl::Cull::none : gl::Cull::back),
          .first = static_cast<int>(part.first_index),
          .count = static_cast<int>(part.index_count)};
}

std::vector<glm::vec3> Surfaces::capture(const gl::Mesh& mesh, std::size_t vertex_count, unsigned variants,
                                         const std::function<void(const gl::Program&)>& set_uniforms) {
  // The eye is left at the origin, so the way from it is the position.
  gl::ProgramOptions options{
      .vertex = vertex_shader_, .fragment = "crowd/surface.frag", .captured = {"v_from_eye"}};
  if ((variants & fades) != 0) options.defines.emplace_back("FADES");
  if ((variants & extras) != 0) options.defines.emplace_back("EXTRAS");
  const gl::Program program(device_, options);
  scene::Frame().set_uniforms(program);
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
