// The control of a declared option.
#pragma once

#include "zoetrope/app/options/options.hpp"

namespace zoetrope::app::ui {

/// A tick, a slider, a list or a colour, as Option::shown_as says. Returns whether the user changed it.
bool setting(const Option& option);

/// The same for the option that is bound to `variable`.
template <class Variable>
bool setting(const Options& options, Variable& variable) {
  return setting(options.bound_to(&variable));
}

}  // namespace zoetrope::app::ui
