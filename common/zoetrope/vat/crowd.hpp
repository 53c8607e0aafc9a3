// The front door for a game: a crowd of one model, whose characters are spawned, moved and played one at a
// time, in any order. Culling, LODs and impostors are its job.
//
//   vat::Crowd army(device, vat::load("knight.glb"));
//   const vat::CharacterId knight = army.spawn({.position = gate, .clip = "Idle"});
//   army.play(knight, "Running_A", {.fade_s = 0.2F});
//   army.draw(frame);
//
// A name that the model lacks throws io::Error, which lists those that it has. The id of a character that was
// removed throws std::out_of_range.
#pragma once

#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/crowd_renderer.hpp"

namespace zoetrope::vat {

struct LoadOptions {
  /// Empty for all. Impostors share their poses among the clips, so fewer clips make better ones.
  std::vector<std::string> clips;
  float tolerance = 0;  ///< As in BakeOptions.
  Storage storage = Storage::automatic;
  io::Warnings* warnings = nullptr;
  std::vector<std::string> clip_files{};  ///< More clips for the model, matched by their joints' names.
};

/// Bakes a .glb, .gltf or .fbx, or reads a bake's folder, for which only `warnings` counts. A clip that ends
/// as it began but farther on, as a walk may, is made to play on the spot. Throws io::Error.
Bake load(const std::string& path, const LoadOptions& options = {});

/// Reads a .glb, .gltf or .fbx for Crowd::attach. Throws io::Error.
anim::Model load_prop(const std::string& path);

struct CharacterId {
  std::uint32_t slot = ~0U;
  std::uint32_t generation = 0;

  auto operator<=>(const CharacterId&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct SpawnOptions {
  glm::vec3 position{};
  float heading_rad = 0;  ///< About the y axis. At 0 the model is not turned; glTF's then face +z.
  std::string_view clip;  ///< Empty for the first.
  float time_s = 0;       ///< Into the clip.
  float scale = 1;
  glm::vec3 tint{1};
  glm::vec4 team_color{0};  ///< Linear. See Crowd::set_team_parts.
};

struct PlayOptions {
  float fade_s = 0;
  float speed = 1;
  float time_s = 0;      ///< Into the clip.
  bool once = false;     ///< Hold the last pose.
  bool restart = false;  ///< Otherwise a clip that is playing already goes on, at the new speed.
};

struct ClipEvent {
  CharacterId character;
  std::string_view clip;
  std::string_view name;  ///< As given to Crowd::add_event; empty for the clip's end.
};

struct CrowdHit {
  CharacterId character;
  float distance = 0;
};

class Crowd {
 public:
  Crowd(gl::Device& device, Bake bake);
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  // The model of all the characters. After a change, the next draw() makes its LODs again, which takes about
  // as long as loading did; for characters that differ, make a crowd of each kind.

  void hide(const std::vector<std::string>& meshes);

  /// The prop keeps its own size, and is placed in the joint's space by `offset`.
  void attach(std::string_view joint, const anim::Model& prop, const anim::Transform& offset = {});

  /// The materials or meshes, props' too, that take a character's team colour.
  void set_team_parts(const std::vector<std::string>& names);

  const Bake& bake() const;

  // Characters. Only spawn() and remove() may allocate.

  CharacterId spawn(const SpawnOptions& options = {});
  void remove(CharacterId id);
  bool contains(CharacterId id) const;
  std::size_t size() const;

  void move(CharacterId id, glm::vec3 position, float heading_rad);
  void move(CharacterId id, glm::vec3 position, glm::quat facing);
  void play(CharacterId id, std::string_view clip, const PlayOptions& options = {});
  void set_colors(CharacterId id, glm::vec3 tint, glm::vec4 team_color);

  // Time. The crowd's clock is that of the last advance() or draw(); play() and the questions below go by it.

  void add_event(std::string_view clip, float time_s, std::string name);

  /// Sets the clock, and returns the events and clip ends that were passed since the last call, each at most
  /// once. They are valid until the next call.
  std::span<const ClipEvent> advance(double time_s);

  float duration_s(std::string_view clip) const;

  /// How fast a character of scale 1 must move for its feet not to slide: the root motion that was stripped,
  /// or else the speed of its feet on the ground.
  float ground_speed(std::string_view clip) const;

  /// From the joint's space to the world's.
  glm::mat4 joint_transform(CharacterId id, std::string_view joint) const;

  /// The nearest character whose posed mesh the ray meets.
  std::optional<CrowdHit> pick(const scene::Ray& ray) const;

  void draw(const scene::Frame& frame, const CrowdOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zoetrope::vat
