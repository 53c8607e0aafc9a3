#include "own_state.hpp"

#include <array>
#include <stdexcept>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

// A game's own stb_image must link beside the library's.
extern "C" void stbi_image_free(void* /*pixels*/) {
  throw std::logic_error("the library called the game's stb_image");
}

namespace {

constexpr std::array capabilities = {
    GL_BLEND,          GL_CULL_FACE,           GL_DEPTH_TEST,         GL_SCISSOR_TEST,
    GL_STENCIL_TEST,   GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE};
constexpr std::array pixel_stores = {GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                                     GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT,
                                     GL_UNPACK_SKIP_IMAGES};
constexpr GLuint units = 16;
constexpr GLuint blocks = 8;

GLuint make(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

GLuint bind_new_buffer(GLenum target) {
  const GLuint buffer = make(glGenBuffers);
  glBindBuffer(target, buffer);
  glBufferData(target, 1024, nullptr, GL_STATIC_DRAW);
  return buffer;
}

GLuint empty_program() {
  const GLuint program = glCreateProgram();
  const char* text = "#version 300 es\nvoid main() {}";
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

}  // namespace

void open_context(int side) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  constexpr std::array version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
    throw std::runtime_error("no EGL context");

  glBindFramebuffer(GL_FRAMEBUFFER, make(glGenFramebuffers));
  for (const auto& [format, attachment] : {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0),
                                           std::pair(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT)}) {
    const GLuint storage = make(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
  }
  glViewport(0, 0, side, side);
}

void set_odd_state() {
  for (const GLenum capability : capabilities) glEnable(capability);
  for (const GLenum store : pixel_stores) glPixelStorei(store, 8);
  for (GLuint unit = units; unit-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit);
    for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY})
      glBindTexture(target, make(glGenTextures));
    glBindSampler(unit, make(glGenSamplers));
  }
  glActiveTexture(GL_TEXTURE3);
  for (GLuint block = 0; block < blocks; ++block)
    glBindBufferRange(GL_UNIFORM_BUFFER, block, bind_new_buffer(GL_UNIFORM_BUFFER), 256, 64);
  glBindVertexArray(make(glGenVertexArrays));
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER,
                              GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
    bind_new_buffer(target);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, make(glGenFramebuffers));
  glUseProgram(empty_program());

  glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
  glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glStencilFunc(GL_NEVER, 0, 1);
  glPolygonOffset(1e4F, 1e7F);
  glScissor(1, 2, 3, 4);
  glClearColor(0.25F, 0.5F, 0.75F, 1);
  glClearDepthf(0);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_GREATER);
  glCullFace(GL_FRONT_AND_BACK);
  glFrontFace(GL_CW);
}

std::vector<float> read_state() {
  std::vector<float> values;
  const auto read = [&](GLenum name) {
    std::array<float, 4> value{};
    glGetFloatv(name, value.data());
    values.insert(values.end(), value.begin(), value.end());
  };
  for (const GLenum name : capabilities) read(name);
  for (const GLenum name : pixel_stores) read(name);
  for (const GLenum name : {GL_ACTIVE_TEXTURE,
                            GL_ARRAY_BUFFER_BINDING,
                            GL_ELEMENT_ARRAY_BUFFER_BINDING,
                            GL_UNIFORM_BUFFER_BINDING,
                            GL_PIXEL_PACK_BUFFER_BINDING,
                            GL_PIXEL_UNPACK_BUFFER_BINDING,
                            GL_VERTEX_ARRAY_BINDING,
                            GL_CURRENT_PROGRAM,
                            GL_RENDERBUFFER_BINDING,
                            GL_READ_FRAMEBUFFER_BINDING,
                            GL_DRAW_FRAMEBUFFER_BINDING,
                            GL_VIEWPORT,
                            GL_SCISSOR_BOX,
                            GL_BLEND_SRC_RGB,
                            GL_BLEND_DST_RGB,
                            GL_BLEND_SRC_ALPHA,
                            GL_BLEND_DST_ALPHA,
                            GL_BLEND_EQUATION_RGB,
                            GL_BLEND_EQUATION_ALPHA,
                            GL_COLOR_WRITEMASK,
                            GL_COLOR_CLEAR_VALUE,
                            GL_DEPTH_CLEAR_VALUE,
                            GL_DEPTH_WRITEMASK,
                            GL_DEPTH_FUNC,
                            GL_CULL_FACE_MODE,
                            GL_FRONT_FACE}) {
    read(name);
  }
  for (GLuint block = 0; block < blocks; ++block) {
    for (const GLenum name : {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
      GLint value = 0;
      glGetIntegeri_v(name, block, &value);
      values.push_back(static_cast<float>(value));
    }
  }
  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (GLuint unit = 0; unit < units; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    for (const GLenum name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING})
      read(name);
  }
  glActiveTexture(active);
  return values;
}
