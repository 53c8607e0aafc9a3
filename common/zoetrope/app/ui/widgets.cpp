#include "zoetrope/app/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace zoetrope::app::ui {
namespace {

constexpr float label_share = 0.4F;

/// One list for the process, like the ImGui context that it describes.
struct Controls {
  std::array<Exposed, 512> list;
  std::size_t count = 0;
  float row_continues_at_y = -1;  ///< Where the cursor is after a button that left room beside it.
  int stops = 0;
  int wanted_stop = -1;
  bool by_finger = false;
};

Controls& controls() {
  static Controls instance;
  return instance;
}

float width_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

/// The most whole characters from the start or the end of `words` that fit.
std::string_view fitting_part(std::string_view words, float width, bool from_end) {
  std::string_view kept = words.substr(0, 0);
  for (std::size_t length = 1; length < words.size(); ++length) {
    const std::size_t cut = from_end ? words.size() - length : length;
    if ((words[cut] & 0xC0) == 0x80) continue;
    const std::string_view longer = from_end ? words.substr(cut) : words.substr(0, cut);
    if (width_of(longer) > width) break;
    kept = longer;
  }
  return kept;
}

/// ImGui's slider, drawn as a filled bar: its own handle would cover the figure.
template <class Number>
bool filled_slider(const char* label, ImGuiDataType type, Number& value, Number least, Number most,
                   const char* format, Scale scale) {
  const bool logarithmic = scale == Scale::logarithmic;
  row(label);
  const auto along = [&](Number x) { return logarithmic ? std::log(std::max<float>(x, 1e-6F)) : float(x); };
  const float fraction = most > least ? (along(value) - along(least)) / (along(most) - along(least)) : 0;
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max(min.x + ImGui::CalcItemWidth() * std::clamp(fraction, 0.0F, 1.0F),
                   min.y + ImGui::GetFrameHeight());
  if (max.x > min.x + 1) {
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, ImGui::GetColorU32(IM_COL32(255, 170, 60, 96)),
                                              ImGui::GetStyle().FrameRounding);
  }

  ImGui::PushID(label);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
  const bool changed =
      ImGui::SliderScalar("##value", type, &value, &least, &most, format,
                          ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  ImGui::PopStyleColor(2);
  ImGui::PopID();
  expose(label);
  return changed;
}

}  // namespace

bool section(const char* label, bool open_at_first) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::PushStyleColor(ImGuiCol_Header, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, color::accent);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 3});
  const bool open = ImGui::CollapsingHeader(label, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  expose(label);
  return open;
}

void row(const char* label) {
  const float column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x * label_share;
  if (*label != '#') {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), column));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  }
}

bool slider(const char* label, float& value, float least, float most, const char* format, Scale scale) {
  return filled_slider(label, ImGuiDataType_Float, value, least, most, format, scale);
}

bool slider(const char* label, int& value, int least, int most, const char* format, Scale scale) {
  return filled_slider(label, ImGuiDataType_S32, value, least, most, format, scale);
}

bool checkbox(const char* label, bool& value) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 2});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {8, 4});
  const bool changed = ImGui::Checkbox(label, &value);
  ImGui::PopStyleVar(2);
  expose(label);
  return changed;
}

bool button(const char* label, int parts, bool highlighted) {
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float whole = ImGui::GetContentRegionAvail().x;
  const float right = ImGui::GetCursorScreenPos().x + whole;
  const float width = (whole + spacing) / static_cast<float>(parts) - spacing;
  if (ImGui::GetCursorScreenPos().y == controls().row_continues_at_y &&
      ImGui::GetItemRectMax().x + spacing + width <= right + static_cast<float>(parts)) {
    ImGui::SameLine();
  }

  if (highlighted) ImGui::PushStyleColor(ImGuiCol_Button, color::accent_wash);
  if (highlighted) ImGui::PushStyleColor(ImGuiCol_Text, color::accent);
  const bool pressed = ImGui::Button(label, {width, 0});
  if (highlighted) ImGui::PopStyleColor(2);
  controls().row_continues_at_y = ImGui::GetCursorScreenPos().y;
  expose(label);
  return pressed;
}

bool begin_combo(const char* label, std::string_view current) {
  row(label);
  std::array<char, 64> id{};
  std::snprintf(id.data(), id.size(), "##%s", label);
  // The preview is drawn here, since ImGui would cut it at "##".
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  draw_fitted(current, {min.x + padding.x, min.y + padding.y},
              ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x,
              ImGui::GetColorU32(ImGuiCol_Text));
  const bool open = ImGui::BeginCombo(id.data(), nullptr, ImGuiComboFlags_HeightLarge);
  if (!open) expose(label);
  return open;
}

bool item(std::string_view text, bool selected) {
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool chosen = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::PopID();
  if (ImGui::IsItemVisible()) caption_item(text);
  expose(text);
  return chosen;
}

void figure(const char* label, std::string_view value) {
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine();
  need_glyphs(value);
  const char* end = value.data() + value.size();
  const float slack = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(value.data(), end).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(slack, 0.0F));
  ImGui::TextUnformatted(value.data(), end);
}

void text(std::string_view words, ImU32 tint) {
  if (words.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  if (ImGui::IsItemVisible()) need_glyphs(words);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void note(std::string_view words, ImU32 tint) {
  ImGui::PushFont(font(Font::small));
  text(words, tint);
  ImGui::PopFont();
}

bool draw_fitted(std::string_view words, ImVec2 corner, float width, ImU32 tint) {
  const auto draw = [&](std::string_view part) {
    if (part.empty()) return;
    need_glyphs(part);
    ImGui::GetWindowDrawList()->AddText(corner, tint, part.data(), part.data() + part.size());
    corner.x += width_of(part);
  };
  if (words.empty() || width_of(words) <= width) {
    draw(words);
    return true;
  }
  constexpr std::string_view gap = "…";
  const std::string_view start = fitting_part(words, 0.3F * width, false);
  for (const std::string_view part :
       {start, gap, fitting_part(words, width - width_of(start) - width_of(gap), true)})
    draw(part);
  return false;
}

void caption_item(std::string_view words) {
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float padding = ImGui::GetStyle().FramePadding.x;
  draw_fitted(words, {min.x + padding, (min.y + max.y - ImGui::GetTextLineHeight()) / 2},
              max.x - min.x - 2 * padding, ImGui::GetColorU32(ImGuiCol_Text));
}

void hint(const char* words) {
  if (controls().by_finger || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsItemActive())
    return;
  need_glyphs(words);
  constexpr float widest = 300;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(widest);
  ImGui::TextUnformatted(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void meter(float fraction, std::string_view caption, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, tint);
  ImGui::ProgressBar(fraction, {-1, 0}, "");
  ImGui::PopStyleColor();
  caption_item(caption);
}

void keyboard_stop() {
  if (controls().stops++ != controls().wanted_stop) return;
  controls().wanted_stop = -1;
  ImGui::SetWindowFocus();
}

bool focus_keyboard_stop(int index) {
  const bool exists = index < controls().stops;
  if (exists) controls().wanted_stop = index;
  return exists;
}

void expose(std::string_view name) {
  Controls& all = controls();
  if (all.count == all.list.size()) return;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 centre((min.x + max.x) / 2, (min.y + max.y) / 2);
  Exposed& control = all.list[all.count++];
  control = {.min = {min.x, min.y},
             .max = {max.x, max.y},
             .visible = ImGui::IsRectVisible({centre.x, centre.y + 4}, {centre.x + 1, centre.y - 4})};
  name.remove_prefix(name.starts_with("##") ? 2 : 0);
  name.copy(control.name.data(), control.name.size() - 1);
}

std::span<const Exposed> exposed_controls() { return std::span(controls().list).first(controls().count); }

void forget_controls(bool by_finger) {
  controls().by_finger = by_finger;
  controls().count = 0;
  controls().stops = 0;
  controls().row_continues_at_y = -1;
}

}  // namespace zoetrope::app::ui
