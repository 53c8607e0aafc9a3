#include "castle.hpp"

#include <algorithm>
#include <array>

namespace zoetrope::crowd {
namespace {

constexpr float bay_m = siege::wall_length_m + 2 * siege::tower_radius_m - 0.8F;
constexpr float ward_m = 26;  ///< Between rows of walls.

/// Each row fills from its middle outward.
glm::vec3 place_of(std::size_t wall, std::size_t in_row) {
  const std::size_t row = wall / in_row;
  const std::size_t outward = (wall % in_row + 1) / 2;
  return {static_cast<float>(outward) * (wall % in_row % 2 == 0 ? bay_m : -bay_m), 0,
          static_cast<float>(row) * -ward_m};
}

}  // namespace

bool CastleBuilder::step() {
  if (kit_.banner) return false;
  if (wall_.step() || (importer_ && importer_->step())) return true;
  if (!importer_) {
    wall_.save(*files_);
    siege::save_tower(*files_);
    importer_.emplace(io::Inputs{files_, {"tower.obj"}}, vat::LoadOptions());
  } else if (!kit_.tower) {
    kit_.tower = std::make_shared<vat::Bake>(importer_->result(&warnings_));
    siege::save_banner(*files_);
    importer_.emplace(io::Inputs{files_, {"banner.pc2"}},
                      vat::LoadOptions{.team_parts = {"Field"}, .crossfade_s = 1});
  } else {
    kit_.banner = std::make_shared<vat::Bake>(importer_->result(&warnings_));
  }
  return true;
}

Castle::Castle(std::size_t walls, bool is_under_fire)
    : Director(walls, 64),
      is_under_fire_(is_under_fire),
      in_row_(std::max<std::size_t>(usual_count, std::lround(std::sqrt(2.0 * static_cast<double>(walls))))) {}

anim::Box Castle::bounds() const {
  const std::size_t walls = characters().size();
  const float reach = static_cast<float>(std::min(walls, in_row_) + 1) * bay_m / 2;
  return {{-reach, 0, place_of(walls - 1, in_row_).z - 5}, {reach, siege::tower_top_m + 4, 16}};
}

vat::Character Castle::instance(std::size_t index, long long /*period*/, double since_s) const {
  constexpr double reload_s = 2.6;
  vat::Character wall{.since_s = since_s, .playing = {.speed = 0}};
  if (is_under_fire_)
    wall.playing = {0, static_cast<float>(since_s - reload_s * static_cast<double>(index % 23))};
  wall.stand(place_of(index, in_row_));
  return wall;
}

std::vector<Extras> Castle::extras(const CastleKit& kit) const {
  constexpr std::size_t most_dressed = 5000;
  constexpr std::array<glm::vec4, 2> liveries = {{{0.62F, 0.02F, 0.03F, 1}, {0.03F, 0.11F, 0.55F, 1}}};
  Extras towers{kit.tower, {}};
  Extras banners{kit.banner, {}};
  const auto raise = [&](glm::vec3 foot, float scale, std::size_t livery) {
    io::Random own(1, banners.characters.size());
    vat::Character& banner = banners.characters.emplace_back(
        vat::Character{.scale = scale,
                       .playing = {0, own.uniform(0, 3), own.uniform(0.85F, 1.1F)},
                       .team_color = liveries[livery]});
    banner.stand(foot, own.uniform(-0.35F, -0.05F));
  };
  const auto build = [&](glm::vec3 foot) {
    towers.characters.emplace_back().stand(foot, static_cast<float>(towers.characters.size()));
    raise(foot + glm::vec3(0, siege::tower_top_m - 1.7F, 0), 1, 0);
  };
  for (std::size_t wall = 0; wall < std::min(characters().size(), most_dressed); ++wall) {
    const glm::vec3 place = place_of(wall, in_row_);
    if (place.x <= 0) build(place - glm::vec3(bay_m / 2, 0, 0));
    if (place.x >= 0) build(place + glm::vec3(bay_m / 2, 0, 0));
  }
  for (const glm::vec3 foot :
       {glm::vec3(-8, 0, 6), {-9.5F, 0, 10}, {-15, 0, 7.5F}, {-21, 0, 9}, {7.2F, 0, 5}, {13.5F, 0, 4.5F}})
    raise(foot, 1, 1);
  return {std::move(towers), std::move(banners)};
}

scene::Orbit Castle::viewpoint(float aspect) {
  return {.target = {-0.5F, 5.6F, 1.5F},
          .distance = 21 * std::max(1.0F, 0.85F / aspect),
          .yaw_rad = 0.36F,
          .pitch_rad = -0.15F};
}

}  // namespace zoetrope::crowd
