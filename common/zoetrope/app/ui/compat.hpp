// All that differs between the Dear ImGui releases that we build with, from 1.86 on.
#pragma once

#include <cstdint>

#include <imgui.h>

#include "zoetrope/app/input/raw_input.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::app::ui {

/// Call once on a new context.
void prepare_keys();

/// Passes one input on to ImGui, which counts in points.
void feed(const RawInput& input, float pixel_ratio);

/// Makes copying from a text field call `copy`.
void set_copy_function(void* user, void (*copy)(void* user, const char* text));

void set_font_atlas_width(int pixels);

/// Where the font atlas, once built, has put a rectangle that was added to it.
glm::ivec2 atlas_corner(int rectangle);

// ImTextureID is a pointer in some releases and an integer in others, which only a C cast covers.
inline ImTextureID texture_id(const gl::Texture& texture) {
  return (ImTextureID) reinterpret_cast<std::uintptr_t>(&texture);
}

inline const gl::Texture& texture_of(const ImDrawCmd& command) {
  return *reinterpret_cast<const gl::Texture*>((std::uintptr_t)command.GetTexID());
}

}  // namespace zoetrope::app::ui
