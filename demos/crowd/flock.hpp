// Bats that wheel round the tower behind a few leaders.
#pragma once

#include <array>

#include "zoetrope/vat/bake.hpp"

#include "director.hpp"

namespace zoetrope::crowd {

class Flock final : public Director {
 public:
  /// `only_clip` is -1 to let them choose. The bake must outlive the flock.
  Flock(const vat::Bake& bake, std::size_t count, unsigned seed, int only_clip);

  std::span<const vat::Character> leaders(double time_s) override;
  anim::Box bounds() const override;

 private:
  vat::Character instance(std::size_t index, long long period, double since_s) const override;
  glm::vec3 leader_at(int leader, double time_s) const;
  void choose_clips(vat::Character& bat, std::size_t index, long long period, float pace) const;

  const vat::Bake& bake_;
  unsigned seed_;
  int only_clip_;
  float spread_;  ///< A larger flock flies wider, so that it is no denser.
  std::array<vat::Character, 3> leaders_;
};

}  // namespace zoetrope::crowd
