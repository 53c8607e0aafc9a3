#include "zoetrope/gl/host_state.hpp"

#include <array>

#include "zoetrope/gl/api.hpp"

namespace zoetrope::gl {
namespace {

/// The library relies on each being off, or switches it itself. ES has only those before the last three.
constexpr std::array<GLenum, 12> capabilities = {GL_BLEND,
                                                 GL_CULL_FACE,
                                                 GL_DEPTH_TEST,
                                                 GL_SCISSOR_TEST,
                                                 GL_STENCIL_TEST,
                                                 GL_POLYGON_OFFSET_FILL,
                                                 GL_RASTERIZER_DISCARD,
                                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                 GL_SAMPLE_COVERAGE,
                                                 desktop::program_point_size,
                                                 desktop::framebuffer_srgb,
                                                 desktop::primitive_restart};
constexpr std::size_t desktop_capabilities = 3;

/// The alignments come first.
constexpr std::array<GLenum, 10> pixel_stores = {
    GL_PACK_ALIGNMENT,      GL_UNPACK_ALIGNMENT,  GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS,
    GL_PACK_SKIP_ROWS,      GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};

struct BufferTarget {
  GLenum target;
  GLenum query;
};

constexpr std::array<BufferTarget, 4> buffer_targets = {
    {{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
     {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
     {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
     {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}}};

struct TextureUnit {
  GLint flat = 0;
  GLint layered = 0;
  GLint sampler = 0;
};

struct UniformBinding {
  GLint buffer = 0;
  GLint start = 0;
  GLint size = 0;  ///< 0 for the whole buffer.
};

}  // namespace

/// Each member starts as GL's default.
struct HostStateGuard::State {
  void read();
  void write() const;

  std::size_t capability_count = 0;
  std::array<GLboolean, capabilities.size()> enabled{};
  std::array<GLint, pixel_stores.size()> stores{4, 4};
  std::array<GLint, buffer_targets.size()> buffers{};
  std::array<TextureUnit, 16> units;
  std::array<UniformBinding, 4> uniforms;
  GLint active_unit = GL_TEXTURE0;
  GLint program = 0;
  GLint vertex_array = 0;
  GLint renderbuffer = 0;
  GLint read_framebuffer = 0;

  std::array<GLint, 4> blend_factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
  std::array<GLint, 2> blend_equations{GL_FUNC_ADD, GL_FUNC_ADD};
  std::array<GLboolean, 4> color_mask{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
  std::array<GLint, 4> scissor{};
  std::array<float, 4> clear_color{};
  float clear_depth = 1;
  GLboolean depth_mask = GL_TRUE;
  GLint depth_function = GL_LESS;
  GLint culled_face = GL_BACK;
  GLint front_face = GL_CCW;
};

void HostStateGuard::State::read() {
  for (std::size_t i = 0; i < capability_count; ++i) enabled[i] = glIsEnabled(capabilities[i]);
  for (std::size_t i = 0; i < stores.size(); ++i) stores[i] = integer(pixel_stores[i]);
  for (std::size_t i = 0; i < buffers.size(); ++i) buffers[i] = integer(buffer_targets[i].query);
  active_unit = integer(GL_ACTIVE_TEXTURE);
  for (GLuint i = 0; i < units.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + i);
    units[i] = {integer(GL_TEXTURE_BINDING_2D), integer(GL_TEXTURE_BINDING_2D_ARRAY),
                integer(GL_SAMPLER_BINDING)};
  }
  for (GLuint i = 0; i < uniforms.size(); ++i) {
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, i, &uniforms[i].buffer);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_START, i, &uniforms[i].start);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, i, &uniforms[i].size);
  }
  program = integer(GL_CURRENT_PROGRAM);
  vertex_array = integer(GL_VERTEX_ARRAY_BINDING);
  renderbuffer = integer(GL_RENDERBUFFER_BINDING);
  read_framebuffer = integer(GL_READ_FRAMEBUFFER_BINDING);

  blend_factors = {integer(GL_BLEND_SRC_RGB), integer(GL_BLEND_DST_RGB), integer(GL_BLEND_SRC_ALPHA),
                   integer(GL_BLEND_DST_ALPHA)};
  blend_equations = {integer(GL_BLEND_EQUATION_RGB), integer(GL_BLEND_EQUATION_ALPHA)};
  glGetBooleanv(GL_COLOR_WRITEMASK, color_mask.data());
  glGetIntegerv(GL_SCISSOR_BOX, scissor.data());
  glGetFloatv(GL_COLOR_CLEAR_VALUE, clear_color.data());
  glGetFloatv(GL_DEPTH_CLEAR_VALUE, &clear_depth);
  glGetBooleanv(GL_DEPTH_WRITEMASK, &depth_mask);
  depth_function = integer(GL_DEPTH_FUNC);
  culled_face = integer(GL_CULL_FACE_MODE);
  front_face = integer(GL_FRONT_FACE);
}

void HostStateGuard::State::write() const {
  for (std::size_t i = 0; i < capability_count; ++i) enable(capabilities[i], enabled[i] != GL_FALSE);
  for (std::size_t i = 0; i < stores.size(); ++i) glPixelStorei(pixel_stores[i], stores[i]);
  for (GLuint i = 0; i < units.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + i);
    glBindTexture(GL_TEXTURE_2D, units[i].flat);
    glBindTexture(GL_TEXTURE_2D_ARRAY, units[i].layered);
    glBindSampler(i, units[i].sampler);
  }
  glActiveTexture(active_unit);
  for (GLuint i = 0; i < uniforms.size(); ++i) {
    const auto [buffer, start, size] = uniforms[i];
    size > 0 ? glBindBufferRange(GL_UNIFORM_BUFFER, i, buffer, start, size)
             : glBindBufferBase(GL_UNIFORM_BUFFER, i, buffer);
  }
  // After the numbered bindings, each of which sets the general one too.
  for (std::size_t i = 0; i < buffers.size(); ++i) glBindBuffer(buffer_targets[i].target, buffers[i]);
  glUseProgram(program);
  glBindVertexArray(vertex_array);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);

  glBlendFuncSeparate(blend_factors[0], blend_factors[1], blend_factors[2], blend_factors[3]);
  glBlendEquationSeparate(blend_equations[0], blend_equations[1]);
  glColorMask(color_mask[0], color_mask[1], color_mask[2], color_mask[3]);
  glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
  glClearColor(clear_color[0], clear_color[1], clear_color[2], clear_color[3]);
  glClearDepthf(clear_depth);
  glDepthMask(depth_mask);
  glDepthFunc(depth_function);
  glCullFace(culled_face);
  glFrontFace(front_face);
}

HostStateGuard::HostStateGuard(const Device& device) : host_(std::make_unique<State>()) {
  State defaults;
  defaults.capability_count =
      capabilities.size() - (device.dialect() == Dialect::es300 ? desktop_capabilities : 0);
  defaults.read_framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  host_->capability_count = defaults.capability_count;
  host_->read();
  defaults.write();
}

HostStateGuard::~HostStateGuard() { host_->write(); }

}  // namespace zoetrope::gl
