// The panels' colours and spacing.
#pragma once

#include <imgui.h>

namespace zoetrope::app::ui {

namespace color {
inline constexpr ImU32 text = IM_COL32(236, 238, 244, 255);
inline constexpr ImU32 dim = IM_COL32(156, 163, 182, 255);
inline constexpr ImU32 panel = IM_COL32(21, 23, 32, 240);
inline constexpr ImU32 field = IM_COL32(255, 255, 255, 18);
inline constexpr ImU32 accent = IM_COL32(255, 184, 82, 255);
inline constexpr ImU32 accent_wash = IM_COL32(255, 184, 82, 56);
inline constexpr ImU32 good = IM_COL32(126, 217, 163, 255);
inline constexpr ImU32 bad = IM_COL32(255, 122, 122, 255);
}  // namespace color

void apply_theme();

}  // namespace zoetrope::app::ui
