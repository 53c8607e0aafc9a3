#include "zoetrope/io/import/interruption.hpp"

#include <atomic>
#include <csignal>

namespace zoetrope::io {

namespace {

std::atomic<int> delays = 0;
std::atomic<int> deferred_signal = 0;

}  // namespace

bool defer_signal(int signal) {
  if (delays == 0) return false;
  deferred_signal = signal;
  return true;
}

SignalDelay::SignalDelay() { ++delays; }

SignalDelay::~SignalDelay() {
  if (--delays == 0 && deferred_signal != 0) std::raise(deferred_signal.exchange(0));
}

bool SignalDelay::is_last_in_the_way() { return deferred_signal != 0 && delays == 1; }

}  // namespace zoetrope::io
