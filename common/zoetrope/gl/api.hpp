// The raw GL entry points. Private to this folder.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
#else
#include <epoxy/gl.h>
#endif

namespace zoetrope::gl {

/// Capabilities that only desktop GL has.
namespace desktop {
inline constexpr GLenum program_point_size = 0x8642;  // ES always honours gl_PointSize.
inline constexpr GLenum framebuffer_srgb = 0x8DB9;
inline constexpr GLenum primitive_restart = 0x8F9D;
}  // namespace desktop

inline int integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

inline void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

}  // namespace zoetrope::gl
