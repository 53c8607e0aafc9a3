// Prints the median milliseconds that anim::read_character takes for the files that it is given.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "zoetrope/anim/import/open.hpp"

using namespace zoetrope;

int main(int argc, char** argv) {
  constexpr std::size_t most_rounds = 21;
  constexpr double enough_ms = 3000;
  const io::Inputs inputs{std::make_shared<io::DiskFiles>(), {argv + 1, argv + argc}};
  std::vector<double> times_ms;
  for (double total_ms = 0; times_ms.size() < most_rounds && total_ms < enough_ms;
       total_ms += times_ms.back()) {
    io::Warnings warnings;
    const auto start = std::chrono::steady_clock::now();
    anim::read_character(inputs, warnings);
    times_ms.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times_ms.begin(), times_ms.end());
  std::printf("%.3f\n", times_ms[times_ms.size() / 2]);
}
