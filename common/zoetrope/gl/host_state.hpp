// For a game that shares its context with the library.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {

/// While one lives, the state that the library relies on is at GL's defaults. At its end, that state and all
/// that the library sets is as the game had it. Put it round every use of the library's GL objects, making
/// them included. It costs about 200 GL calls; docs/library.md lists the state, for a game that would rather
/// keep track itself.
class HostStateGuard {
 public:
  explicit HostStateGuard(const Device& device);
  ~HostStateGuard();
  HostStateGuard(const HostStateGuard&) = delete;
  HostStateGuard& operator=(const HostStateGuard&) = delete;

 private:
  struct State;
  std::unique_ptr<State> host_;
};

}  // namespace zoetrope::gl
