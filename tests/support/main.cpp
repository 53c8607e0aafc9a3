// The entry point of every doctest program.
#define DOCTEST_CONFIG_IMPLEMENT
#include <algorithm>
#include <cstdio>

#include <doctest/doctest.h>

#include "zoetrope/io/files.hpp"

#include "support/places.hpp"

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  const bool needs_samples = std::find(argv, argv + argc, std::string_view("--needs-samples")) != argv + argc;
  if (needs_samples && !zoetrope::io::DiskFiles().is_folder(zoetrope::test::sample(""))) {
    std::puts("Skipped: the sample files are not beside the project.");
    return skipped;
  }
  return doctest::Context(argc, argv).run();
}
