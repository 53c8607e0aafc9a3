// Compares a crowd with plain skinning, as pictures, on both sides of every change of LOD.
#pragma once

#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/gpu.hpp"

namespace zoetrope::test {

/// A multisampled picture on grey, whose alpha is how much of each pixel is covered.
io::Image picture_with_cover(Gpu& gpu, int side, const std::function<void()>& draw);

/// Characters in a square, each turned its own way and at its own time, seen so that all are one size.
struct Lineup {
  Lineup(const vat::Bake& bake, int clip, float size_px);

  int across;
  int side_px;
  std::vector<vat::Character> characters;
  scene::Frame frame;
};

/// Checks silhouettes and local colour, and returns how many switches there are.
int check_switches(Gpu& gpu, const anim::Model& model, const vat::Bake& bake, int clip, bool impostors);

}  // namespace zoetrope::test
