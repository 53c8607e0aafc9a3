#include "zoetrope/gl/device.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::gl {
namespace {

constexpr GLenum unmasked_renderer = 0x9246;

std::string text_of(const GLubyte* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

Limits query_limits(Dialect dialect) {
  constexpr GLenum desktop_point_size_range = 0x0B12;
  std::array<float, 2> point_sizes{};
  glGetFloatv(dialect == Dialect::es300 ? GL_ALIASED_POINT_SIZE_RANGE : desktop_point_size_range,
              point_sizes.data());
  return {.texture_side = std::min(integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_RENDERBUFFER_SIZE)),
          .array_layers = integer(GL_MAX_ARRAY_TEXTURE_LAYERS),
          .uniform_block_bytes = integer(GL_MAX_UNIFORM_BLOCK_SIZE),
          .samples = integer(GL_MAX_SAMPLES),
          .point_size = point_sizes[1]};
}

void apply_blend(Blend blend) {
  enable(GL_BLEND, blend != Blend::off);
  if (blend == Blend::off) return;
  glBlendEquation(blend == Blend::maximum ? GL_MAX : GL_FUNC_ADD);
  switch (blend) {
    case Blend::premultiplied: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::straight:
      glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
      break;
    case Blend::multiply: glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE); break;
    default: glBlendFunc(GL_ONE, GL_ONE); break;
  }
}

std::uint64_t triangles_in(Primitive primitive, int count) {
  if (primitive == Primitive::triangles) return count / 3;
  return primitive == Primitive::triangle_strip ? std::max(count - 2, 0) : 0;
}

}  // namespace

Device::Device(const DeviceOptions& options) {
  dialect_ = text_of(glGetString(GL_VERSION)).starts_with("OpenGL ES") ? Dialect::es300 : Dialect::core330;
  for (int i = integer(GL_NUM_EXTENSIONS); i-- > 0;)
    extensions_.push_back(text_of(glGetStringi(GL_EXTENSIONS, i)));
  renderer_ =
      text_of(glGetString(has_extension("GL_WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER));
  if (!options.minimum_limits) limits_ = query_limits(dialect_);
}

bool Device::has_extension(std::string_view name) const {
  return std::find(extensions_.begin(), extensions_.end(), name) != extensions_.end();
}

void Device::apply(const DrawState& state) {
  enable(GL_DEPTH_TEST, state.depth != Depth::off);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(state.depth == Depth::test_and_write);
  enable(GL_CULL_FACE, state.cull != Cull::none);
  glCullFace(state.cull == Cull::front ? GL_FRONT : GL_BACK);
  apply_blend(state.blend);
  if (state.alpha_to_coverage) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  if (state.alpha_to_coverage && state.blend == Blend::off) {
    apply_blend(Blend::add);
    glBlendFuncSeparate(GL_ONE, GL_ZERO, GL_ONE, GL_ONE);  // Or a page would show through its canvas.
  }
  enable(GL_SCISSOR_TEST, state.scissor.has_value());
  if (state.scissor)
    glScissor(state.scissor->x, state.scissor->y, state.scissor->width, state.scissor->height);
  if (dialect_ == Dialect::core330) glEnable(desktop::program_point_size);
}

void Device::draw(const Draw& draw) {
  if (draw.count <= 0 || draw.instances <= 0) return;
  constexpr std::array<GLenum, 5> modes = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                           GL_POINTS};
  const GLenum mode = modes[static_cast<std::size_t>(draw.primitive)];

  apply(draw.state);
  draw.program.bind();
  draw.mesh.bind(draw.first_instance);
  if (const std::size_t index_bytes = draw.mesh.index_bytes(); index_bytes != 0) {
    glDrawElementsInstanced(mode, draw.count, index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                            reinterpret_cast<const void*>(draw.first * index_bytes), draw.instances);
  } else {
    glDrawArraysInstanced(mode, draw.first, draw.count, draw.instances);
  }
  glBindVertexArray(0);
  if (draw.state.alpha_to_coverage) glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);

  ++counters_.draw_calls;
  counters_.triangles += triangles_in(draw.primitive, draw.count) * draw.instances;
}

std::vector<float> Device::capture(const Program& program, const Mesh& mesh, int vertex_count,
                                   int floats_per_vertex) {
  std::vector<float> values(static_cast<std::size_t>(vertex_count) * floats_per_vertex);
  if (values.empty()) return values;
  const auto bytes = static_cast<GLsizeiptr>(values.size() * sizeof(float));
  constexpr GLenum target = GL_TRANSFORM_FEEDBACK_BUFFER;
  const Object buffer(*this, Object::Kind::buffer);
  glBindBufferBase(target, 0, buffer.name());
  glBufferData(target, bytes, nullptr, GL_STREAM_COPY);

  // Nothing is drawn, but a draw needs a framebuffer, and a headless context has none of its own.
  const Target unused(*this, {});
  const Pass pass(*this, {.target = &unused});
  program.bind();
  mesh.bind(0);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArraysInstanced(GL_POINTS, 0, vertex_count, 1);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  glBindVertexArray(0);

#ifdef __EMSCRIPTEN__
  glGetBufferSubData(target, 0, bytes, values.data());
#else
  const void* mapped = glMapBufferRange(target, 0, bytes, GL_MAP_READ_BIT);
  if (mapped == nullptr) throw std::bad_alloc();
  std::memcpy(values.data(), mapped, bytes);
  glUnmapBuffer(target);
#endif
  glBindBufferBase(target, 0, 0);
  return values;
}

io::Rect Device::viewport() const {
  std::array<GLint, 4> box{};
  glGetIntegerv(GL_VIEWPORT, box.data());
  return {box[0], box[1], box[2], box[3]};
}

int Device::samples() const { return std::max(integer(GL_SAMPLES), 1); }

io::Image Device::read_pixels(const io::Rect& area) {
  io::Image image(area.width, area.height);
  if (image.pixels.empty()) return image;
  glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  }
  return image;
}

void Device::finish() {
  io::Rgba pixel;
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
}

const char* Device::take_error() {
  const GLenum oldest = glGetError();
  // Bounded, because a lost context may report an error for ever.
  for (int i = 0; oldest != GL_NO_ERROR && i < 16; ++i) glGetError();
  switch (oldest) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
    default: return nullptr;
  }
}

}  // namespace zoetrope::gl
