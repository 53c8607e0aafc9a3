// What the shared keys and buttons do to a session.
#pragma once

#include "zoetrope/app/loop/session.hpp"

namespace zoetrope::app {

/// Gives an event to the demo, and a key that it leaves to the shared shortcuts.
void send(Session& session, const Event& event);

void carry_out(Session& session, ui::Request request);

}  // namespace zoetrope::app
