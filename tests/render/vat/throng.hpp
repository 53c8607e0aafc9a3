// Checks of a dense crowd, seen from within.
#pragma once

#include "zoetrope/vat/bake.hpp"

#include "support/gpu.hpp"

namespace zoetrope::test {

/// Compares pictures with and without culling, of seeded random crowds and cameras. Returns the share of
/// triangles that occlusion culling keeps.
double check_culling(Gpu& gpu, const vat::Bake& bake, int scenes);

/// Backs away from a crowd that stands still. No frame may differ from the one before by much more than it
/// does at full detail.
void check_dolly(Gpu& gpu, const vat::Bake& bake);

}  // namespace zoetrope::test
