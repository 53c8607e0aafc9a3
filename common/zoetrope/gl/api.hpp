// The raw GL entry points. Private to this folder.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
#else
#include <epoxy/gl.h>
#endif
