// The panels' fonts: our own for Latin, Greek and Cyrillic, and the system's for whatever else is shown.
#pragma once

#include <string_view>

#include <imgui.h>

#include "zoetrope/io/image.hpp"

namespace zoetrope::app::ui {

enum class Font { body, small, title };

ImFont* font(Font which);

/// Call with any text of the user's that is shown. The widgets do.
void need_glyphs(std::string_view text);

/// Whether the last frame showed characters that the atlas lacks.
bool lacks_glyphs();

/// Fills ImGui's font atlas for a display with this many pixels to a point, and returns its picture.
io::Image load_fonts(float pixel_ratio);

}  // namespace zoetrope::app::ui
