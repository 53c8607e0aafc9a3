// Counts heap allocations, by replacing the global operator new in the programs that link this.
#pragma once

#include <cstdint>

namespace zoetrope::app {

/// Calls to operator new on this thread so far.
std::uint64_t allocation_count();

}  // namespace zoetrope::app
