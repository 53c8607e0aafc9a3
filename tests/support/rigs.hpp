// Rigs for tests: the built-in ones, and random ones.
#pragma once

#include <ostream>

#include <doctest/doctest.h>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/rig/files/read.hpp"

#include "support/places.hpp"

namespace zoetrope::test {

inline rig::Rig built_in_rig(const std::string& name = "tiger") {
  io::Warnings warnings;
  rig::Rig rig =
      rig::read_rig(io::DiskFiles().read(source("assets/tiger/" + name + ".json")), name, warnings);
  CHECK(warnings.empty());
  return rig;
}

inline glm::vec3 random_vector(io::Random& random, float least, float most) {
  return {random.uniform(least, most), random.uniform(least, most), random.uniform(least, most)};
}

inline rig::Pose random_pose(const rig::Rig& rig, io::Random& random, float widest_deg = 400) {
  rig::Pose pose = rig.rest_pose();
  pose.shift = random_vector(random, -1, 1);
  for (glm::vec3& angles : pose.rotations_deg) angles = random_vector(random, -widest_deg, widest_deg);
  return pose;
}

/// Depth first, in long chains, with one clip that has every curve.
inline rig::Rig random_rig(int parts, unsigned seed) {
  io::Random random(seed);
  rig::Rig rig{.name = "random"};
  for (int part = 0; part < parts; ++part) {
    int parent = part - 1;
    while (parent > 0 && random.uniform() < 0.4F) parent = rig.parts[parent].parent;
    rig.parts.push_back({.name = "part " + std::to_string(part),
                         .parent = parent,
                         .pivot = random_vector(random, -0.3F, 0.3F),
                         .center = random_vector(random, -0.1F, 0.1F),
                         .size = random_vector(random, 0.05F, 0.3F),
                         .bevel = part % 2 == 0 ? 0.02F : 0,
                         .bob_lag = part % 7 == 1 ? 0.1F : 0});
  }
  rig::Clip clip{.name = "all", .duration_s = 3, .loops = seed % 2 == 0, .bob = {0.05F, 2, 0.1F}};
  for (int key = 0; key < 7; ++key) {
    clip.keys.push_back(
        {0.4F * key + random.uniform(0, 0.2F), rig::Curve(std::min(key, 5)), random_pose(rig, random)});
  }
  rig.clips = {clip};
  rig.states = {{"all", 0}};
  return rig;
}

}  // namespace zoetrope::test
