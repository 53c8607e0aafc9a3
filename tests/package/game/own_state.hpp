// The game's own GL: its context, its framebuffer, and state that the library would not choose.
#pragma once

#include <vector>

/// Makes an ES 3 context current, with a square framebuffer of this side bound. Throws std::runtime_error.
void open_context(int side);

/// Sets each piece of state that docs/library.md lists to something other than its default.
void set_odd_state();

/// The values of that state, and of the framebuffer and viewport.
std::vector<float> read_state();
