#include "herd.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::crowd {
namespace {

constexpr double period_s = 2;
constexpr long long periods_per_stint = 2;  ///< A stint is spent on one clip.
constexpr long long stints_per_cycle = 8;   ///< Then the choices repeat, so any time is a short sum away.
constexpr float circle_share = 0.24F;       ///< Of the spacing: the radius that a character walks round.

/// Only its name tells whether a clip that plays on the spot is meant to cover ground.
float stride_of(const vat::BakedClip& clip) {
  const std::string name = io::lower_case(clip.name);
  const auto says = [&](const char* word) { return name.find(word) != std::string::npos; };
  if (says("run") || says("gallop") || says("fly")) return 2.2F;
  return says("walk") || says("trot") || says("swim") ? 1.3F : 0;
}

/// In a few clips a sword or a tail may go well below the feet, so the ground is where most clips have it.
anim::Box standing_bounds(const vat::Bake& bake) {
  std::vector<float> floors;
  floors.reserve(bake.clips.size());
  for (const vat::BakedClip& clip : bake.clips) floors.push_back(clip.bounds.min.y);
  std::sort(floors.begin(), floors.end());
  anim::Box box = bake.bounds();
  box.min.y = floors[(floors.size() - 1) / 2];
  return box;
}

anim::Box facing_front(const anim::Box& box, anim::Forward forward) {
  anim::Box turned;
  for (const glm::vec3 corner : {box.min, box.max}) turned.add(anim::rotation_to_front(forward) * corner);
  return turned;
}

/// Up and down strips four squares deep, nearest first, so that every cell is a compact patch.
std::vector<glm::u16vec2> snake_through(int side, std::size_t count) {
  constexpr int depth = 4;
  std::vector<glm::u16vec2> squares;
  squares.reserve(count);
  for (int strip = 0; strip * depth < side; ++strip) {
    for (int along = 0; along < side * depth; ++along) {
      const int column = strip % 2 == 0 ? along / depth : side - 1 - along / depth;
      const int row = strip * depth + along % depth;
      if (static_cast<std::size_t>(row) * side + column < count) squares.emplace_back(column, row);
    }
  }
  return squares;
}

}  // namespace

Herd::Herd(const vat::Bake& bake, std::size_t count, unsigned seed, int only_clip)
    : Director(count, period_s),
      bake_(bake),
      seed_(seed),
      only_clip_(only_clip),
      model_bounds_(
          facing_front(only_clip >= 0 ? bake.clips[only_clip].bounds : standing_bounds(bake), bake.forward)),
      side_(static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count))))),
      squares_(snake_through(side_, count)) {
  const glm::vec3 size = model_bounds_.size();
  spacing_ = std::max({size.x, size.z, 0.6F * size.y, 1e-12F}) * (only_clip >= 0 ? 1.1F : 1.25F);
  for (const vat::BakedClip& clip : bake.clips) strides_rad_.push_back(stride_of(clip));
}

anim::Box Herd::bounds() const {
  const float reach = spacing_ * static_cast<float>(side_) / 2;
  return {{-reach, model_bounds_.min.y, -reach}, {reach, model_bounds_.max.y, reach}};
}

int Herd::clip_in(std::size_t index, long long stint) const {
  return io::Random(seed_, index, stint & (stints_per_cycle - 1))
      .integer(0, static_cast<int>(bake_.clips.size()) - 1);
}

vat::Character Herd::instance(std::size_t index, long long period, double since_s) const {
  const glm::vec2 square = (glm::vec2(squares_[index]) - static_cast<float>(side_ - 1) / 2) * spacing_;
  vat::Character character{.since_s = since_s};
  character.stand({square.x, 0, -square.y});
  character.outfit = static_cast<int>(index % bake_.outfit_count());
  character.team_color = square.x > 0 ? glm::vec4(0.05F, 0.2F, 1, 1) : glm::vec4(1, 0.04F, 0.04F, 1);
  if (only_clip_ < 0) {
    wander(character, index, period);
    return character;
  }
  const vat::BakedClip& clip = bake_.clips[only_clip_];
  const double lead = static_cast<double>(index) * 0.618;
  const double one_shot_lead = bake_.is_simulation ? 0.75 * std::fmod(lead, 1) : 0;
  const double time_s = since_s + (clip.loops ? lead : one_shot_lead) * clip.duration_s;
  character.stand(character.from - model_bounds_.centre() * glm::vec3(1, 0, 1));
  character.playing = {only_clip_, clip.loops ? anim::time_in_clip(time_s, clip.duration_s, true)
                                              : static_cast<float>(time_s)};
  return character;
}

void Herd::wander(vat::Character& character, std::size_t index, long long period) const {
  io::Random own(seed_, index);
  const float pace = own.uniform(0.9F, 1.1F);
  const float way = own.uniform() < 0.5F ? 1 : -1;
  character.tint = {own.uniform(0.92F, 1.08F), 1, own.uniform(0.88F, 1.12F)};
  character.tint *= own.uniform(0.8F, 1.15F);
  character.scale = own.uniform(0.92F, 1.05F);

  const long long own_period =
      period + own.integer(0, periods_per_stint - 1) + periods_per_stint * stints_per_cycle;
  const long long stint = own_period / periods_per_stint;
  const long long into_stint = own_period % periods_per_stint;
  const auto playback = [&](long long which) {
    const int index_of_clip = clip_in(index, which);
    const vat::BakedClip& clip = bake_.clips[index_of_clip];
    const double played_s = static_cast<double>(own_period - which * periods_per_stint) * period_s * pace;
    const double looped_s = character.since_s * pace + static_cast<double>(index) * 0.618;
    return vat::Playback{
        index_of_clip,
        clip.loops ? anim::time_in_clip(looped_s, clip.duration_s, true) : static_cast<float>(played_s),
        pace};
  };
  character.playing = playback(stint);
  character.previous = playback(stint - 1);
  if (into_stint == 0 && character.previous.clip != character.playing.clip) character.fade_s = 0.3F;

  // How far round its circle it has come: whole cycles, then this cycle's stints, then this stint's periods.
  const float stride_rad = strides_rad_[character.playing.clip];
  double walked_rad = own.uniform(0, tau) + static_cast<double>(into_stint) * stride_rad;
  for (long long earlier = 0; earlier < stints_per_cycle; ++earlier) {
    const long long times = stint / stints_per_cycle + (earlier < stint % stints_per_cycle ? 1 : 0);
    walked_rad += static_cast<double>(times * periods_per_stint) * strides_rad_[clip_in(index, earlier)];
  }

  const glm::vec3 home = character.from;
  const glm::vec3 model_centre = model_bounds_.centre() * glm::vec3(1, 0, 1) * character.scale;
  const auto start_rad = static_cast<float>(std::fmod(walked_rad, tau));
  const auto facing = [&](float share) {
    return glm::angleAxis(way * (start_rad + share * stride_rad), glm::vec3(0, 1, 0));
  };
  const auto place = [&](float share) {
    return home + facing(share) * (glm::vec3(-way * circle_share * spacing_, 0, 0) - model_centre);
  };
  character.move_s = period_s;
  character.from = place(0);
  character.to = place(1);
  character.via = 2.0F * place(0.5F) - (character.from + character.to) / 2.0F;
  character.facing_from = facing(0);
  character.facing_to = facing(1);
}

}  // namespace zoetrope::crowd
