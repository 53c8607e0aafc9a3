// The kinds of control that recur in the inspectors. Each returns whether the user changed it.
#pragma once

#include <optional>

#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::demo {

namespace ui = app::ui;

/// Starts a row whose label takes less room than the shared widgets give it.
void short_row(const char* label, float label_width = 56, ImU32 tint = ui::color::text);

/// `unit` is about a metre in the rig's units.
bool lengths(const char* label, glm::vec3& value, float unit, float least = -longest_length);

/// Filled from the middle. A typed value may go beyond the range.
bool angle_slider(int axis, float& angle_deg, float range_deg);

/// A drop-down list of the items for which `offered(index)` holds. With `nothing`, that is offered for
/// `none`.
template <class Named, class Offered>
bool choose(const char* label, const std::vector<Named>& items, int& index, std::string_view nothing,
            Offered offered) {
  const int before = index;
  if (!ui::begin_combo(label, index == none ? nothing : std::string_view(items[index].name))) return false;
  if (!nothing.empty() && ui::item(nothing, before == none)) index = none;
  for (int i = 0; i < count(items); ++i) {
    if (offered(i) && ui::item(items[i].name, i == before)) index = i;
  }
  ImGui::EndCombo();
  return index != before;
}

template <class Named>
bool choose(const char* label, const std::vector<Named>& items, int& index, std::string_view nothing = {}) {
  return choose(label, items, index, nothing, [](int) { return true; });
}

/// A text box that keeps what is being typed, and remembers whose name that is if the selection moves on.
class NameBox {
 public:
  struct Entry {
    int owner = 0;
    std::string name;
  };

  /// Gives the new name once the typing is over.
  std::optional<Entry> operate(const char* label, const std::string& name, int owner);

 private:
  std::array<char, 128> text_{};
  int owner_ = none;
};

}  // namespace zoetrope::rig::demo
