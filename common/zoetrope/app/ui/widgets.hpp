// The panels' controls: Dear ImGui's, laid out alike, with the label on the left. Each returns whether the
// user changed or pressed it. None allocates. Plain ImGui calls mix freely with them. What belongs in a link
// gets its control from setting.hpp instead.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include <glm/vec2.hpp>
#include <imgui.h>

#include "zoetrope/app/ui/fonts.hpp"
#include "zoetrope/app/ui/theme.hpp"

namespace zoetrope::app::ui {

/// A heading that folds; returns whether what follows should be shown.
bool section(const char* label, bool open_at_first = true);

enum class Scale { linear, logarithmic };

bool slider(const char* label, float& value, float least, float most, const char* format = "%.2f",
            Scale scale = Scale::linear);
bool slider(const char* label, int& value, int least, int most, const char* format = "%d",
            Scale scale = Scale::linear);
bool checkbox(const char* label, bool& value);

/// Takes one `parts`-th of the row, and follows the button before it if there is room.
bool button(const char* label, int parts = 1, bool highlighted = false);

/// A drop-down list, in three parts: `if (begin_combo(..)) { if (item(..)) ..; ImGui::EndCombo(); }`.
bool begin_combo(const char* label, std::string_view current);

/// A selectable row. The text may be the user's: it is shown as it is.
bool item(std::string_view text, bool selected);

/// A drop-down list for an enum or an index.
template <class Choice>
bool combo(const char* label, Choice& value, std::initializer_list<const char*> names) {
  const Choice before = value;
  if (!begin_combo(label, names.begin()[static_cast<int>(value)])) return false;
  for (int i = 0; i < static_cast<int>(names.size()); ++i) {
    if (item(names.begin()[i], Choice(i) == before)) value = Choice(i);
  }
  ImGui::EndCombo();
  return value != before;
}

/// Starts a row with `label`; the next ImGui item fills the rest of it. A label that starts with "##" is not
/// shown and leaves the item's width alone.
void row(const char* label);

/// A label and a value.
void figure(const char* label, std::string_view value);

/// Wrapped text, shown as it is.
void text(std::string_view words, ImU32 tint = color::text);
void note(std::string_view words, ImU32 tint = color::dim);

/// Draws one line at `corner`. Where it is wider than `width` its middle goes, since names that start alike
/// differ at their ends. Returns whether it is whole.
bool draw_fitted(std::string_view words, ImVec2 corner, float width, ImU32 tint = color::text);

/// Text inside the item before.
void caption_item(std::string_view words);

/// A tooltip for the item before. A finger gets none.
void hint(const char* words);

/// A bar filled to `fraction`, with a caption on it.
void meter(float fraction, std::string_view caption, ImU32 tint = color::accent_wash);

/// Call after ImGui::Begin to make the window one that the N key visits.
void keyboard_stop();

/// Focuses such a window, by its place in the last frame. Returns false if there are not so many.
bool focus_keyboard_stop(int index);

/// Where a control is, in points, so that a script or a test can operate it like a person.
struct Exposed {
  std::array<char, 48> name{};
  glm::vec2 min{};
  glm::vec2 max{};
  bool visible = false;
};

/// Lists the ImGui item before under `name` for this frame. The controls above list themselves by their
/// labels.
void expose(std::string_view name);
std::span<const Exposed> exposed_controls();

/// Call at the start of each frame.
void forget_controls(bool by_finger);

}  // namespace zoetrope::app::ui
