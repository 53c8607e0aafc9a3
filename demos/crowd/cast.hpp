// The characters on the stage, who directs them, and the landscape round them.
#pragma once

#include <array>
#include <memory>

#include "zoetrope/app/demo.hpp"

#include "baked_model.hpp"
#include "castle.hpp"
#include "errands.hpp"
#include "landscapes.hpp"

namespace zoetrope::crowd {

enum class Scene { bats, tigers, siege, opened };

/// All that decides who stands where; a change makes a new Cast.
struct Lineup {
  Scene scene = Scene::bats;
  int count = 0;
  int clip = -1;  ///< -1 lets them choose.
  bool pair = false;
  bool backdrop = true;

  bool flies() const { return scene == Scene::bats && !pair; }
  bool besieges() const { return scene == Scene::siege && !pair; }
  bool stampedes(const vat::Bake& bake) const;

  bool operator==(const Lineup&) const = default;
};

/// Its parts point at each other, so it stays where it is made.
struct Cast {
  /// `kit` is for a siege.
  Cast(std::shared_ptr<const BakedModel> model, const Lineup& chosen, unsigned seed, const CastleKit& kit);
  Cast(const Cast&) = delete;
  Cast& operator=(const Cast&) = delete;

  /// Moves everyone on, and tells `changed` as Director::advance does.
  template <class Changed>
  void advance(double time_s, Changed changed) {
    director->advance(time_s, landscape.site, changed);
    errands->advance(time_s, changed);
    vat::Character& twin = skinned_twin[0] = director->characters()[0];
    twin.stand(twin.from + landscape.site.place({-spacing, 0, 0}) - landscape.site.place(glm::vec3(0)));
  }

  const vat::Bake& bake() const { return baked->bake; }
  std::span<const vat::Character> characters() const { return director->characters().first(drawn); }
  /// Where they all stay, in metres.
  anim::Box placed_bounds() const;
  /// The first character's clip, and its time within that.
  vat::Playback watched_playback(double time_s) const;

  const std::shared_ptr<const BakedModel> baked;
  const Lineup lineup;
  Landscape landscape;
  std::unique_ptr<Director> director;
  std::vector<Extras> extras;
  std::optional<Errands> errands;        ///< Never empty.
  std::optional<scene::Orbit> ringside;  ///< The close-up of a stampede.
  float spacing = 1;
  std::array<vat::Character, 1> skinned_twin;  ///< Of the first character, for a pair.
  std::size_t drawn = 0;  ///< Of the director's characters; a slow device leaves the last ones out.
};

/// What one frame shows, for those who point at it or draw over it.
struct Sight {
  Cast& cast;
  const app::Frame& frame;
  const scene::View& view;
  app::Mode mode;
};

}  // namespace zoetrope::crowd
