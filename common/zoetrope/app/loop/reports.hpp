// What scripts and pages are told of a running demo, as JSON.
#pragma once

#include <string>

#include "zoetrope/app/loop/app.hpp"

namespace zoetrope::app {

/// What is shown, what it costs and where the controls are.
std::string state_of(App& app);

/// The explanation, the modes, the controls, and a link to the current settings.
std::string about(Session& session);

}  // namespace zoetrope::app
