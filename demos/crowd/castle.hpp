// The siege: walls that fall when they are clicked, between towers, under banners.
#pragma once

#include "zoetrope/scene/camera.hpp"
#include "zoetrope/vat/import/importer.hpp"

#include "director.hpp"
#include "siege.hpp"

namespace zoetrope::crowd {

/// Characters of another model than the one on show, which only stand and play.
struct Extras {
  std::shared_ptr<const vat::Bake> bake;
  std::vector<vat::Character> characters;
};

struct CastleKit {
  io::Inputs wall;  ///< Still to be baked.
  std::shared_ptr<const vat::Bake> tower{};
  std::shared_ptr<const vat::Bake> banner{};
};

/// Runs the simulations.
class CastleBuilder final : public io::TaskOf<CastleKit> {
 public:
  bool step() override;
  float progress() const override { return 0.7F * wall_.progress() + (kit_.tower ? 0.15F : 0); }

 private:
  CastleKit take() override { return kit_; }

  std::shared_ptr<io::MemoryFiles> files_ = std::make_shared<io::MemoryFiles>();
  siege::Wall wall_;
  CastleKit kit_{{files_, {"wall.pc2"}}};
  std::optional<vat::Importer> importer_;
};

class Castle final : public Director {
 public:
  static constexpr int usual_count = 5;

  /// If it `is_under_fire`, the middle wall falls at time 0, and the others one after another.
  Castle(std::size_t walls, bool is_under_fire);

  anim::Box bounds() const override;
  std::vector<Extras> extras(const CastleKit& kit) const;
  static scene::Orbit viewpoint(float aspect);

 private:
  vat::Character instance(std::size_t index, long long period, double since_s) const override;

  bool is_under_fire_;
  std::size_t in_row_;
};

}  // namespace zoetrope::crowd
