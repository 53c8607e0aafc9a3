#include "cast.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"

#include "flock.hpp"
#include "herd.hpp"
#include "stampede.hpp"

namespace zoetrope::crowd {

bool Lineup::stampedes(const vat::Bake& bake) const {
  const auto is_run = [](const vat::BakedClip& one) { return one.name == "run"; };
  return scene == Scene::tigers && backdrop && clip < 0 && !pair &&
         std::any_of(bake.clips.begin(), bake.clips.end(), is_run);
}

Cast::Cast(std::shared_ptr<const BakedModel> model, const Lineup& chosen, unsigned seed, const CastleKit& kit)
    : baked(std::move(model)), lineup(chosen) {
  if (lineup.flies()) {
    director = std::make_unique<Flock>(bake(), lineup.count, seed, lineup.clip);
    landscape = moonlit_field(director->bounds().max.x, 0);
  } else if (lineup.stampedes(bake())) {
    landscape = evening_hills(lineup.count);
    auto stampede = std::make_unique<Stampede>(bake(), lineup.count, seed, landscape.site.ground);
    ringside = stampede->ringside();
    director = std::move(stampede);
  } else if (lineup.besieges()) {
    auto castle = std::make_unique<Castle>(lineup.count, lineup.clip >= 0);
    extras = castle->extras(kit);
    spacing = siege::wall_length_m;
    landscape = battlefield();
    director = std::move(castle);
  } else {
    auto herd = std::make_unique<Herd>(bake(), lineup.count, seed, lineup.clip);
    spacing = herd->spacing();
    const anim::Box box = herd->bounds();
    landscape =
        lineup.scene == Scene::bats ? moonlit_field(box.max.x, box.min.y - 0.2F) : meadow_for(box, spacing);
    if (bake().is_simulation) landscape = lawn_for(box, spacing);
    director = std::move(herd);
  }
  if (!lineup.backdrop) {
    landscape = {
        .environment = {lineup.scene == Scene::bats ? landscape.environment.lighting : scene::Lighting()}};
    landscape.environment.lighting.haze_distance = scene::Lighting().haze_distance;
  }
  errands.emplace(bake(), *director, landscape.site);
}

anim::Box Cast::placed_bounds() const {
  const anim::Box box = director->bounds();
  const glm::vec3 centre = landscape.site.place(box.centre());
  const glm::vec3 half = box.size() * (landscape.site.unit_m / 2);
  return {centre - half, centre + half};
}

vat::Playback Cast::watched_playback(double time_s) const {
  const vat::Character& first = director->characters()[0];
  const vat::BakedClip& clip = bake().clips[first.playing.clip];
  return {first.playing.clip,
          anim::time_in_clip(first.clip_time_s(first.playing, time_s), clip.duration_s, clip.loops)};
}

}  // namespace zoetrope::crowd
