// Copies of any model on a square grid, each keeping to its own square.
#pragma once

#include "zoetrope/vat/bake.hpp"

#include "director.hpp"

namespace zoetrope::crowd {

class Herd final : public Director {
 public:
  /// With an `only_clip` they stand and play it, the first of them exactly at the clock's time. With -1 they
  /// walk, turn and change clips, each at its own pace and in its own shade. The bake must outlive the herd.
  Herd(const vat::Bake& bake, std::size_t count, unsigned seed, int only_clip);

  anim::Box bounds() const override;
  float spacing() const { return spacing_; }

 private:
  vat::Character instance(std::size_t index, long long period, double since_s) const override;
  void wander(vat::Character& character, std::size_t index, long long period) const;
  int clip_in(std::size_t index, long long stint) const;

  const vat::Bake& bake_;
  unsigned seed_;
  int only_clip_;
  anim::Box model_bounds_;
  float spacing_;
  int side_;
  std::vector<glm::u16vec2> squares_;
  std::vector<float>
      strides_rad_;  ///< For each clip, how far round its circle a character gets in one period.
};

}  // namespace zoetrope::crowd
