// The front door for a game: a crowd of one model, whose characters are spawned, moved and played one at a
// time, in any order. Culling, LODs and impostors are its job.
//
//   vat::Crowd army(device, vat::load("knight.glb"));
//   const vat::CharacterId knight = army.spawn({.position = gate, .clip = "Idle"});
//   army.play(knight, "Running_A", {.fade_s = 0.2F});
//   army.draw(frame);
//
// A name that the model lacks throws io::Error, which lists those that it has. The id of a character that was
// removed, or is in another crowd, throws std::out_of_range.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/scene/frame.hpp"
#include "zoetrope/vat/bake.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

/// `automatic` takes bones where they are smaller and keep to the tolerance.
enum class Storage { automatic, vertices, bones };

/// Which clips are made to play on the spot.
enum class Stripped { none, loops, all };

/// A model that rides a joint.
struct Prop {
  std::string joint;
  std::string path;
  std::shared_ptr<const anim::Model> model{};  ///< In place of the file.

  bool operator==(const Prop&) const = default;
};

/// A clip is given by its name, or else by its number in the file.
struct LoadOptions {
  // How a model is baked. A finished bake stays as it is.
  /// Empty for all. Impostors share their poses among the clips, so fewer clips make better ones.
  std::vector<std::string> clips;
  /// How far a baked vertex may be from its skinned place, in the model's units. 0 means a thousandth of the
  /// rest pose's diagonal.
  float tolerance = 0;
  Storage storage = Storage::automatic;
  io::Warnings* warnings = nullptr;       ///< Without it, they go to standard error.
  std::vector<std::string> clip_files{};  ///< More clips for the model, matched by their joints' names.
  /// Clips that hold their last pose, and clips that loop. Any other holds if it ends far from where it
  /// began.
  std::vector<std::string> once{};
  std::vector<std::string> loop{};
  Stripped root_motion = Stripped::loops;

  // Changes to a model or a bake. They are those of Crowd, but are made before the LODs are.
  std::vector<std::string> hidden{};
  std::vector<Prop> props{};
  std::vector<std::string> team_parts{};
  std::optional<anim::Forward> forward{};  ///< In place of the way that it is found to face.
  /// What characters can choose between. A prop goes by the names of its meshes, or by its `path`.
  std::vector<Outfit> outfits{};

  // For a simulation.
  float fps = 24;         ///< Of frames that bring no times.
  float crossfade_s = 0;  ///< Makes cloth loop: so much of its end is taken off, and fades into its start.

  bool operator==(const LoadOptions&) const = default;
};

// Zoetrope::vat_runtime reads a bake's folder in our format, unchanged. Zoetrope::vat also reads OpenVAT's,
// and bakes glTF, VRM, FBX, a folder of OBJ or PLY frames, or a point cache beside its mesh. All throw
// io::Error.
inline namespace ZOETROPE_VAT_LOADERS {

/// The files must outlive the task.
std::unique_ptr<io::TaskOf<Bake>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& options = {});

inline Bake load(const io::FileSource& files, const std::string& path, const LoadOptions& options = {}) {
  return start_loading(files, path, options)->result(options.warnings);
}

inline Bake load(const std::string& path, const LoadOptions& options = {}) {
  return load(io::DiskFiles(), path, options);
}

}  // namespace ZOETROPE_VAT_LOADERS

/// Reads a .glb, .gltf or .fbx for Crowd::attach. Needs Zoetrope::vat. Throws io::Error.
anim::Model load_prop(const io::FileSource& files, const std::string& path, io::Warnings* warnings = nullptr);

inline anim::Model load_prop(const std::string& path, io::Warnings* warnings = nullptr) {
  return load_prop(io::DiskFiles(), path, warnings);
}

struct CharacterId {
  std::uint32_t slot = ~0U;
  std::uint32_t serial = 0;  ///< Counts the characters of all crowds.

  auto operator<=>(const CharacterId&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct SpawnOptions {
  glm::vec3 position{};
  float heading_rad = 0;  ///< About the y axis. At 0 it faces +z, whichever way its file does.
  std::string_view clip;  ///< Empty for the first.
  float time_s = 0;       ///< Into the clip.
  float scale = 1;
  glm::vec3 tint{1};
  glm::vec4 team_color{0};    ///< Linear. See Crowd::set_team_parts.
  std::string_view outfit{};  ///< Empty for the first.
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

enum class Coloring { natural, by_level, by_error };

struct CrowdOptions {
  bool cull = true;       ///< Of every kind.
  bool occlusion = true;  ///< Leave out what nearer characters hide.
  bool levels = true;     ///< LODs.
  bool impostors = true;
  /// How far a LOD may stray on screen. Impostors take over below 16 pixels times this at most, and 32
  /// in any case. A shadow pass allows twice as much.
  float error_px = 1;
  Coloring coloring = Coloring::natural;
  /// The world's x and z that the characters' positions count from. In a large world, keep it near them.
  glm::dvec2 origin_m{};
  /// Cull and choose LODs for this view instead, to look at the result from outside. It counts from
  /// `origin_m`.
  const scene::View* culling_view = nullptr;
};

class CrowdRenderer;

/// Holds GL objects: after a lost context, make another.
class Crowd {
 public:
  Crowd(gl::Device& device, Bake bake);
  /// For a bake that other crowds share, or that must outlast this one.
  Crowd(gl::Device& device, std::shared_ptr<const Bake> bake);
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  // The model of all the characters; for characters that differ, see LoadOptions::outfits. A change needs
  // Zoetrope::vat, since the next draw() makes the LODs again, which takes about as long as baking.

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
  void wear(CharacterId id, std::string_view outfit);
  /// Draws a ring of this linear colour round its feet, or with an alpha of 0 takes it away.
  void highlight(CharacterId id, glm::vec4 color);
  /// Replaces all that it does. With a path it follows a curve, with no call in each frame. Throws
  /// std::out_of_range for a clip or an outfit that the bake lacks.
  void set(CharacterId id, const Character& character);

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

  /// Those that stand, between feet and head, in the rectangle with these opposite corners. Pixels count from
  /// the top left. The view counts from the same origin as the characters.
  std::vector<CharacterId> pick(const scene::View& view, glm::vec2 corner_px, glm::vec2 opposite_px) const;

  void draw(const scene::Frame& frame, const CrowdOptions& options = {});

  /// For inspection. Its header is not installed.
  CrowdRenderer& renderer();

 private:
  /// The bake, to be changed. `make_lods` runs before the next draw.
  Bake& edit(void (*make_lods)(Bake&));

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zoetrope::vat
