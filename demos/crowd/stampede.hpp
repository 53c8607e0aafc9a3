// Tigers that run in packs round a wide, winding ring.
#pragma once

#include "zoetrope/vat/bake.hpp"

#include "director.hpp"

namespace zoetrope::crowd {

class Stampede final : public Director {
 public:
  static constexpr int usual_count = 4000;

  /// `bake` is the built-in tiger, in metres, and must outlive it. They lean with the slopes of `ground`.
  Stampede(const vat::Bake& bake, std::size_t count, unsigned seed, scene::Ground ground);

  anim::Box bounds() const override;

  /// A camera in a lane that stays empty, facing the oncoming tigers.
  scene::Orbit ringside() const;

 private:
  vat::Character instance(std::size_t place, long long period, double since_s) const override;

  /// `outward_m` counts from the empty lane.
  glm::vec3 on_ring(double laps, float outward_m) const;

  const vat::Bake& bake_;
  unsigned seed_;
  scene::Ground ground_;
  int run_clip_;
  std::size_t lanes_;
  std::size_t packs_in_lane_;
  std::size_t
      pack_step_;  ///< Packs fill a lane in steps of this many places, so any first few are spread out.
  float radius_m_;
  /// Each cell's pack. The lanes beside the camera come first, so that they stay full when a slow device
  /// draws only the first cells.
  std::vector<std::size_t> packs_;
};

}  // namespace zoetrope::crowd
