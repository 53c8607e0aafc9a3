#include "zoetrope/vat/draw/surfaces.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/draw/shaders.hpp"

namespace zoetrope::vat {

namespace {

gl::Texture upload(gl::Device& device, const io::Image& image, gl::Format format) {
  if (std::max(image.width, image.height) > device.limits().texture_side)
    return upload(device, io::halve(image), format);
  return {device,
          {.width = image.width,
           .height = image.height,
           .levels = gl::TextureOptions::all_levels,
           .format = format,
           .contents = io::bytes_of(image.pixels)}};
}

gl::Sampling sampling_of(const anim::Material& material) {
  constexpr std::array wraps = {gl::Wrap::clamp, gl::Wrap::repeat, gl::Wrap::mirror};
  return {gl::Filter::linear, material.pixelated ? gl::Filter::nearest : gl::Filter::linear,
          wraps[static_cast<std::size_t>(material.wrap_u)], wraps[static_cast<std::size_t>(material.wrap_v)]};
}

/// Whether its opacity goes to alpha to coverage. An impostor's atlas has other uses for alpha.
bool covers_samples(const anim::Material& material, const scene::Frame& frame, unsigned variants) {
  return material.blends && frame.pass == scene::Pass::color &&
         (variants & (Surfaces::impostor_color | Surfaces::impostor_normal)) == 0;
}

bool shows_maps(const anim::Material& material, const scene::Frame& frame, unsigned variants) {
  return frame.pass == scene::Pass::color && (variants & Surfaces::distant) == 0 && !material.maps.is_matte();
}

bool glows(const anim::Material& material, const scene::Frame& frame) {
  return frame.pass == scene::Pass::color && material.maps.emission_color != glm::vec3(0);
}

}  // namespace

Surfaces::Surfaces(gl::Device& device, std::string vertex_shader, std::span<const io::Image> images)
    : device_(device),
      vertex_shader_(std::move(vertex_shader)),
      images_(images),
      programs_(device, {vertex_shader_, "crowd/surface.frag"}) {
  device.shaders().add(shader_files());
}

/// White for no image.
const gl::Texture& Surfaces::texture_of(int image, gl::Format format, const anim::Material& material) {
  Slot& slot = slots_[{image, format}];
  if (!slot.texture) {
    slot.texture = image < 0 ? upload(device_, io::Image(1, 1, {255, 255, 255, 255}), format)
                             : upload(device_, images_[image], format);
  }
  const gl::Sampling sampling = sampling_of(material);
  if (std::exchange(slot.sampling, sampling) != sampling) slot.texture->set_sampling(sampling);
  return *slot.texture;
}

glm::vec3 Surfaces::mean_of(int image) {
  const auto [known, added] = means_.try_emplace(image, 1.0F);
  if (!added || image < 0) return known->second;
  const std::vector<io::Rgba>& pixels = images_[image].pixels;
  glm::vec4 sum(0);
  for (std::size_t i = 0; i < pixels.size(); i += pixels.size() / 10'007 + 1)
    sum += glm::vec4(linear_color(pixels[i]), 1);
  return known->second = sum / sum.w;
}

/// Surfaces that covered the same samples would hide each other, so each see-through colour has its own
/// dither.
int Surfaces::layer_of(const anim::Material& material) {
  constexpr int layers = 3;
  if (material.color.a > 0.99F || material.color.a < 0.01F) return 0;
  const auto known = std::find(see_through_.begin(), see_through_.end(), material.color);
  const auto index = static_cast<int>(known - see_through_.begin());
  if (known == see_through_.end()) see_through_.push_back(material.color);
  return index % layers;
}

void Surfaces::set_maps(const gl::Program& program, const anim::Material& material) {
  const anim::Maps& maps = material.maps;
  program.set("u_normal_scale", maps.normal < 0 ? 0 : maps.normal_scale);
  program.set("u_metallic", maps.metallic);
  program.set("u_roughness", maps.roughness);
  program.set("u_occlusion_strength", maps.occlusion_strength);
  program.set("u_emission", maps.emission_color);
  if (!maps.has_images()) return;
  program.set("u_normal_map", texture_of(maps.normal, gl::Format::rgba8, material));
  program.set("u_metallic_roughness_map", texture_of(maps.metallic_roughness, gl::Format::rgba8, material));
  program.set("u_occlusion_map", texture_of(maps.occlusion, gl::Format::rgba8, material));
  program.set("u_emission_map", texture_of(maps.emission, gl::Format::srgb8_alpha8, material));
}

const gl::Program& Surfaces::link(const anim::Part& part, const scene::Frame& frame, unsigned variants) {
  const anim::Material& material = part.material;
  const auto has = [&](Variant variant) { return (variants & variant) != 0; };
  const bool colored = frame.pass == scene::Pass::color;
  const bool maps = shows_maps(material, frame, variants);
  return programs_.link(frame,
                        {{"FLAT", has(flat) || part.flat || !colored},
                         {"FADES", has(fades)},
                         {"INSPECT", has(inspect)},
                         {"IMPOSTOR_COLOR", has(impostor_color)},
                         {"IMPOSTOR_NORMAL", has(impostor_normal)},
                         {"EXTRAS", has(extras)},
                         {"TRACKS", has(tracks)},
                         {"BONES", has(bones)},
                         {"STRETCH", has(stretch)},
                         {"TEAM", has(team) && colored},
                         {"MAPS", maps},
                         {"MAP_IMAGES", maps && material.maps.has_images()},
                         {"GLOWS", glows(material, frame)},
                         {"TEXTURED", material.image >= 0 && (colored || !material.is_opaque())},
                         {"MASKED", !material.is_opaque()},
                         {"BLENDS", material.blends},
                         {"UNLIT", material.unlit},
                         {"VAST", has(vast) && colored},
                         {"VERTEX_SHADOW", has(vertex_shadow) && colored && frame.shadows != nullptr}});
}

const gl::Program& Surfaces::prepare(const anim::Part& part, const scene::Frame& frame, unsigned variants) {
  const anim::Material& material = part.material;
  const gl::Program& program = link(part, frame, variants);
  frame.set_uniforms(program);
  program.set("u_color", material.color);
  // A depth pass takes only what is solid, so that the colour pass can still draw what lies behind the rest.
  program.set("u_alpha_cutoff",
              material.blends && frame.pass == scene::Pass::depth ? 0.99F : material.alpha_cutoff);
  if (material.blends) {
    const int layer = layer_of(material);
    const bool shares_pixels = layer == 0 && covers_samples(material, frame, variants);
    program.set("u_samples", static_cast<float>(shares_pixels ? device_.samples() : 1));
    program.set("u_layer", layer);
  }
  if (material.image >= 0)
    program.set("u_image", texture_of(material.image, gl::Format::srgb8_alpha8, material));
  if (glows(material, frame))
    program.set("u_mean_emission", material.maps.emission_color * mean_of(material.maps.emission));
  if (shows_maps(material, frame, variants)) set_maps(program, material);
  return program;
}

gl::Draw Surfaces::draw_of(const scene::Frame& frame, const anim::Part& part, const gl::Program& program,
                           const gl::Mesh& mesh, unsigned variants) {
  gl::DrawState state =
      scene::opaque_state(frame, part.material.double_sided ? gl::Cull::none : gl::Cull::back);
  state.alpha_to_coverage = covers_samples(part.material, frame, variants);
  return {.program = program,
          .mesh = mesh,
          .state = state,
          .first = static_cast<int>(part.first_index),
          .count = static_cast<int>(part.index_count)};
}

std::vector<glm::vec3> Surfaces::capture(const gl::Mesh& mesh, std::size_t vertex_count, unsigned variants,
                                         const std::function<void(const gl::Program&)>& set_uniforms) {
  // The eye is left at the origin, so the way from it is the position.
  gl::ProgramOptions options{
      .vertex = vertex_shader_, .fragment = "crowd/surface.frag", .captured = {"v_from_eye"}};
  for (const auto& [variant, define] : {std::pair{fades, "FADES"},
                                        {extras, "EXTRAS"},
                                        {tracks, "TRACKS"},
                                        {bones, "BONES"},
                                        {stretch, "STRETCH"}}) {
    if ((variants & variant) != 0) options.defines.emplace_back(define);
  }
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
