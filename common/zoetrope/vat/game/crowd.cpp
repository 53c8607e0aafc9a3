#include "zoetrope/vat/crowd.hpp"

#include <atomic>
#include <cmath>
#include <deque>
#include <stdexcept>
#include <utility>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"
#include "zoetrope/vat/game/picking.hpp"
#include "zoetrope/vat/game/playing.hpp"

namespace zoetrope::vat {
namespace {

/// The renderer counts a character's time in floats, which grow coarse.
constexpr double longest_stretch_s = 1800;

struct Mark {
  float time_s;
  std::string name;
};

/// Whether playing from `leaves_s` to `arrives_s`, neither of them wrapped, passes `mark_s`. Ending on it
/// counts.
bool passes(double mark_s, double leaves_s, double arrives_s, double period_s) {
  const double way = arrives_s < leaves_s ? -1 : 1;
  const auto laps = [&](double time_s) {
    const double beyond_s = way * (time_s - mark_s);
    return period_s > 0 ? std::floor(beyond_s / period_s) : (beyond_s >= 0 ? 0 : -1);
  };
  return laps(leaves_s) != laps(arrives_s);
}

std::uint32_t next_serial() {
  static std::atomic<std::uint32_t> count = 0;
  return ++count;
}

}  // namespace

struct Crowd::State {
  struct Member {
    CharacterId id;
    bool just_started = true;  ///< Its clip has started since the last advance().
    bool timed = false;        ///< Crowd::set gave it its own times, which setting the clock leaves alone.
  };

  gl::Device& device;
  std::shared_ptr<const Bake> shared_bake;
  Bake* own_bake = nullptr;            ///< The same, if this crowd made it and so may change it.
  void (*make_lods)(Bake&) = nullptr;  ///< Set by a change to the bake.
  std::vector<std::deque<Mark>> marks{bake().clips.size()};
  std::vector<float> ground_speeds = std::vector<float>(bake().clips.size(), -1);
  std::optional<CrowdRenderer> renderer;  ///< Made by draw().

  std::vector<Character> characters;
  std::vector<Member> members;       ///< One for each character.
  std::vector<std::uint32_t> slots;  ///< For each CharacterId::slot, the index of its character.
  std::vector<std::uint32_t> free_slots;

  bool clock_runs = false;
  double now_s = 0;
  double advanced_s = 0;
  double restarted_s = 0;
  std::vector<ClipEvent> events;
  std::array<std::vector<BonePose>, 3> bones;

  const Bake& bake() const { return *shared_bake; }

  bool contains(CharacterId id) const {
    return id.slot < slots.size() && slots[id.slot] < members.size() && members[slots[id.slot]].id == id;
  }
  std::size_t index_of(CharacterId id) const {
    if (!contains(id)) throw std::out_of_range("the character is not in this crowd");
    return slots[id.slot];
  }
  int clip_named(std::string_view name) const {
    return static_cast<int>(anim::find_named(bake().clips, name, "clip", bake().name));
  }
  int outfit_named(std::string_view name) const {
    return static_cast<int>(anim::find_named(bake().outfits, name, "outfit", bake().name));
  }

  void changed(std::size_t index) {
    if (renderer) renderer->set(index, {&characters[index], 1});
  }

  /// Calls made before the clock is first set count as made at that first time.
  void set_clock(double time_s) {
    now_s = time_s;
    const bool starts = !std::exchange(clock_runs, true);
    if (!starts && std::abs(time_s - restarted_s) < longest_stretch_s) return;
    restarted_s = time_s;
    if (starts) advanced_s = time_s;
    for (std::size_t index = 0; index < characters.size(); ++index) {
      if (members[index].timed) continue;
      if (starts) characters[index].since_s = time_s;
      if (starts || !members[index].just_started) restart_stretch(bake(), characters[index], time_s);
      changed(index);
    }
  }

  void note_events(const Character& character, Member& member) {
    const Playback& playing = character.playing;
    const BakedClip& clip = bake().clips[playing.clip];
    const bool started = std::exchange(member.just_started, false);
    const double from_s = started ? playing.time_s : character.clip_time_s(playing, advanced_s);
    const double to_s = character.clip_time_s(playing, now_s);
    const double period_s = clip.loops && !playing.once ? clip.duration_s : 0;
    for (const Mark& mark : marks[playing.clip]) {
      if ((started && mark.time_s == playing.time_s) || passes(mark.time_s, from_s, to_s, period_s))
        events.push_back({member.id, clip.name, mark.name});
    }
    if ((started && clip.duration_s <= 0) ||
        passes(playing.speed < 0 ? 0 : clip.duration_s, from_s, to_s, period_s))
      events.push_back({member.id, clip.name, {}});
  }
};

Crowd::Crowd(gl::Device& device, std::shared_ptr<const Bake> bake)
    : state_(new State{device, std::move(bake)}) {}

Crowd::Crowd(gl::Device& device, Bake bake) : Crowd(device, std::make_shared<Bake>(std::move(bake))) {
  state_->own_bake = std::const_pointer_cast<Bake>(state_->shared_bake).get();
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Bake& Crowd::edit(void (*make_lods)(Bake&)) {
  State& state = *state_;
  state.renderer.reset();
  if (state.own_bake == nullptr) {
    const auto copy = std::make_shared<Bake>(state.bake());
    state.shared_bake = copy;
    state.own_bake = copy.get();
  }
  state.make_lods = make_lods;
  return *state.own_bake;
}

const Bake& Crowd::bake() const { return state_->bake(); }

CharacterId Crowd::spawn(const SpawnOptions& options) {
  State& state = *state_;
  Character character{.since_s = state.now_s,
                      .scale = options.scale,
                      .tint = options.tint,
                      .playing = {options.clip.empty() ? 0 : state.clip_named(options.clip), options.time_s},
                      .team_color = options.team_color,
                      .outfit = options.outfit.empty() ? 0 : state.outfit_named(options.outfit)};
  character.stand(options.position, options.heading_rad);
  if (state.free_slots.empty()) {
    state.free_slots.push_back(static_cast<std::uint32_t>(state.slots.size()));
    state.slots.emplace_back();
  }
  const CharacterId id{state.free_slots.back(), next_serial()};
  state.free_slots.pop_back();
  state.slots[id.slot] = static_cast<std::uint32_t>(size());
  state.characters.push_back(character);
  state.members.push_back({id});
  state.events.reserve(state.characters.capacity());
  if (state.renderer) state.renderer->set_count(size());
  state.changed(size() - 1);
  return id;
}

void Crowd::remove(CharacterId id) {
  State& state = *state_;
  const std::size_t index = state.index_of(id);
  state.characters[index] = state.characters.back();
  state.members[index] = state.members.back();
  state.slots[state.members[index].id.slot] = static_cast<std::uint32_t>(index);
  state.changed(index);
  state.characters.pop_back();
  state.members.pop_back();
  state.free_slots.push_back(id.slot);
  if (state.renderer) state.renderer->set_count(size());
}

bool Crowd::contains(CharacterId id) const { return state_->contains(id); }

std::size_t Crowd::size() const { return state_->characters.size(); }

void Crowd::move(CharacterId id, glm::vec3 position, float heading_rad) {
  move(id, position, glm::angleAxis(heading_rad, glm::vec3(0, 1, 0)));
}

void Crowd::move(CharacterId id, glm::vec3 position, glm::quat facing) {
  const std::size_t index = state_->index_of(id);
  Character& character = state_->characters[index];
  character.from = character.via = character.to = position;
  character.facing_from = character.facing_to = facing;
  state_->changed(index);
}

void Crowd::play(CharacterId id, std::string_view clip, const PlayOptions& options) {
  State& state = *state_;
  const std::size_t index = state.index_of(id);
  Character& character = state.characters[index];
  Playback& playing = character.playing;
  if (options.restart || state.bake().clips[playing.clip].name != clip) {
    change_clip(state.bake(), character, state.now_s,
                {state.clip_named(clip), options.time_s, options.speed, options.once}, options.fade_s);
    state.members[index] = {id};
  } else if (playing.speed != options.speed || playing.once != options.once) {
    restart_stretch(state.bake(), character, state.now_s);
    playing.speed = options.speed;
    playing.once = options.once;
  } else {
    return;
  }
  state.changed(index);
}

void Crowd::set_colors(CharacterId id, glm::vec3 tint, glm::vec4 team_color) {
  const std::size_t index = state_->index_of(id);
  state_->characters[index].tint = tint;
  state_->characters[index].team_color = team_color;
  state_->changed(index);
}

void Crowd::wear(CharacterId id, std::string_view outfit) {
  const std::size_t index = state_->index_of(id);
  state_->characters[index].outfit = state_->outfit_named(outfit);
  state_->changed(index);
}

void Crowd::highlight(CharacterId id, glm::vec4 color) {
  const std::size_t index = state_->index_of(id);
  state_->characters[index].highlight = color;
  state_->changed(index);
}

void Crowd::set(CharacterId id, const Character& character) {
  State& state = *state_;
  const std::size_t index = state.index_of(id);
  for (const Playback& playback : {character.playing, character.previous}) {
    if (playback.clip < 0 || playback.clip >= std::ssize(bake().clips))
      throw std::out_of_range("the character plays a clip that the bake lacks");
  }
  if (static_cast<std::size_t>(character.outfit) >= bake().outfit_count())
    throw std::out_of_range("the character wears an outfit that the bake lacks");
  state.characters[index] = character;
  state.members[index] = {id, false, true};
  state.changed(index);
}

void Crowd::add_event(std::string_view clip, float time_s, std::string name) {
  state_->marks[state_->clip_named(clip)].push_back({time_s, std::move(name)});
}

std::span<const ClipEvent> Crowd::advance(double time_s) {
  State& state = *state_;
  state.set_clock(time_s);
  state.events.clear();
  for (std::size_t index = 0; index < size(); ++index)
    state.note_events(state.characters[index], state.members[index]);
  state.advanced_s = time_s;
  return state.events;
}

float Crowd::duration_s(std::string_view clip) const {
  return bake().clips[state_->clip_named(clip)].duration_s;
}

float Crowd::ground_speed(std::string_view clip) const {
  const int number = state_->clip_named(clip);
  float& speed = state_->ground_speeds[number];
  if (speed < 0) speed = vat::ground_speed(bake(), number);
  return speed;
}

glm::mat4 Crowd::joint_transform(CharacterId id, std::string_view joint) const {
  State& state = *state_;
  const Skeleton& skeleton = state.bake().skeleton;
  const Character& character = state.characters[state.index_of(id)];
  const BakedJoint& found =
      skeleton.joints[anim::find_named(skeleton.joints, joint, "joint", state.bake().name)];
  const Moment playing = moment_of(state.bake(), character, character.playing, state.now_s);
  BonePose pose = bone_at(skeleton, state.bake().clips[playing.clip], playing.time_s, found.bone);
  if (const float share = character.share_of_previous(state.now_s); share > 0) {
    const Moment previous = moment_of(state.bake(), character, character.previous, state.now_s);
    for (std::vector<BonePose>& poses : state.bones) poses.resize(found.bone + 1);
    bones_at(skeleton, state.bake().clips[playing.clip], playing.time_s, state.bones[0]);
    bones_at(skeleton, state.bake().clips[previous.clip], previous.time_s, state.bones[1]);
    crossfade(skeleton, state.bones[0], state.bones[1], share, state.bones[2]);
    pose = state.bones[2].back();
  }
  return character.world_from_model(state.now_s, state.bake().forward) * pose.matrix(skeleton.pivot) *
         found.frame;
}

std::optional<CrowdHit> Crowd::pick(const scene::Ray& ray) const {
  const std::optional<Pick> found = vat::pick(bake(), state_->characters, state_->now_s, ray);
  if (!found) return std::nullopt;
  return CrowdHit{state_->members[found->character].id, found->distance};
}

std::vector<CharacterId> Crowd::pick(const scene::View& view, glm::vec2 corner_px,
                                     glm::vec2 opposite_px) const {
  std::vector<CharacterId> ids;
  for (const std::size_t index :
       vat::pick(bake(), state_->characters, state_->now_s, view,
                 {glm::min(corner_px, opposite_px), glm::max(corner_px, opposite_px)}))
    ids.push_back(state_->members[index].id);
  return ids;
}

CrowdRenderer& Crowd::renderer() {
  State& state = *state_;
  if (state.renderer) return *state.renderer;
  if (state.make_lods != nullptr) std::exchange(state.make_lods, nullptr)(*state.own_bake);
  CrowdRenderer& made = state.renderer.emplace(state.device, bake());
  made.set_count(size());
  made.set(0, state.characters);
  return made;
}

void Crowd::draw(const scene::Frame& frame, const CrowdOptions& options) {
  state_->set_clock(frame.time_s);
  renderer().draw(frame, options);
}

}  // namespace zoetrope::vat
