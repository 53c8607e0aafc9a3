#include "zoetrope/app/ui/setting.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "zoetrope/app/ui/widgets.hpp"

namespace zoetrope::app::ui {
namespace {

struct ControlDrawer {
  const Control& control;
  glm::dvec2 range;

  Scale scale() const { return control.logarithmic ? Scale::logarithmic : Scale::linear; }

  bool operator()(std::monostate /*unbound*/) const { return false; }
  bool operator()(bool* value) const { return checkbox(control.label, *value); }

  bool operator()(int* value) const {
    return slider(control.label, *value, static_cast<int>(range.x), static_cast<int>(range.y), "%d", scale());
  }

  bool operator()(float* value) const {
    return slider(control.label, *value, static_cast<float>(range.x), static_cast<float>(range.y),
                  control.format, scale());
  }

  bool operator()(double* value) const {
    auto rounded = static_cast<float>(*value);
    const bool changed = (*this)(&rounded);
    if (changed) *value = rounded;
    return changed;
  }

  /// The picker works in the display's colours.
  bool operator()(glm::vec3* linear) const {
    constexpr float gamma = 2.2F;
    glm::vec3 shown = glm::pow(*linear, glm::vec3(1 / gamma));
    row(control.label);
    ImGui::PushID(control.label);
    const bool changed = ImGui::ColorEdit3("##color", &shown.x, ImGuiColorEditFlags_DisplayHex);
    ImGui::PopID();
    expose(control.label);
    if (changed) *linear = glm::pow(glm::clamp(shown, 0.0F, 1.0F), glm::vec3(gamma));
    return changed;
  }

  bool operator()(const Option::Choice& choice) const {
    const int before = choice.get();
    if (!begin_combo(control.label, choice.caption(before, control))) return false;
    for (int index = 0; index < static_cast<int>(choice.names.size()); ++index) {
      if (item(choice.caption(index, control), index == before)) choice.set(index);
    }
    ImGui::EndCombo();
    return choice.get() != before;
  }
};

}  // namespace

bool setting(const Option& option) {
  const Control& control = option.control;
  const bool changed =
      std::visit(ControlDrawer{control, control.range.value_or(option.range)}, option.variable);
  if (control.hint != nullptr) hint(control.hint);
  return changed;
}

}  // namespace zoetrope::app::ui
