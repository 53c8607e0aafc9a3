// The front door: grass and flowers on any ground, and the trails that part them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/scene/terrain.hpp"

namespace zoetrope::grass {

struct LoadOptions {
  io::Warnings* warnings = nullptr;  ///< Without it, they go to standard error.
};

// Reads saved plants. With Zoetrope::grass_runtime the maps in them must be PNG or raw samples;
// Zoetrope::grass takes any kind. All throw io::Error.
inline namespace ZOETROPE_GRASS_LOADERS {

/// The files must outlive the task.
std::unique_ptr<io::TaskOf<SettingsFile>> start_loading(const io::FileSource& files, const std::string& path,
                                                        const LoadOptions& options = {});

inline SettingsFile load(const io::FileSource& files, const std::string& path,
                         const LoadOptions& options = {}) {
  return start_loading(files, path, options)->result(options.warnings);
}

inline SettingsFile load(const std::string& path, const LoadOptions& options = {}) {
  return load(io::DiskFiles(), path, options);
}

}  // namespace ZOETROPE_GRASS_LOADERS

struct Pusher {
  glm::dvec2 position_m{};  ///< The world's x and z: the scroll offset plus the place in the view's space.
  float radius_m = 0.4F;
  float strength = 1;  ///< At 1 the grass lies nearly flat.
};

/// What has pushed the grass aside lately, anywhere in the world. No GL.
class Trail {
 public:
  /// Beyond this many, the oldest marks are forgotten. A walker leaves about 30.
  static constexpr std::size_t most_marks = std::size_t{1} << 20U;

  /// Call it for each thing on each frame that it touches the grass. It forgets what was pushed at a later
  /// time. It allocates only for more marks than ever before.
  void push(const Pusher& pusher, double time_s);
  void clear();

  /// How many marks show at this time. One from a later time does not, so time may run backward.
  int marks_at(double time_s) const;

  float recovery_s = 4;  ///< How long the grass takes to stand again.

 private:
  friend class PushMaps;

  struct Mark {
    Pusher pusher;
    double time_s;
  };
  /// The newest mark in a small square of the world, by its number.
  struct Visit {
    std::uint32_t square = 0;
    std::uint32_t mark = 0;
  };

  const Mark& mark(std::uint64_t number) const { return marks_[number & (marks_.size() - 1)]; }
  Visit& visit_for(std::uint32_t square);
  void grow();

  std::vector<Mark> marks_;  ///< A ring, with the marks from `first_` up to `end_`, oldest first.
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t history_ = 0;  ///< Changes when marks are taken back. No two trails share one.
  std::vector<Visit> visits_;
  /// Pushes that were too near a fresh mark to leave their own. They show until time moves on.
  std::vector<Mark> passing_;
};

enum class Method { classic, tuned };

/// What the blades are coloured by. `levels` shows LODs, and `mask` is white; all but `none` are for `tuned`.
enum class Overlay { none, tiles, levels, mask };

struct BladeOptions {
  unsigned seed = 0;
  Method method = Method::tuned;
  const Trail* trail = nullptr;  ///< Parts the grass of `tuned`.
  Optimisations optimisations;
  Overlay overlay = Overlay::none;
  /// Cull and choose LODs for this view instead, to look at the result from outside.
  const scene::View* culling_view = nullptr;
};

/// What the last draw sent to the GPU.
struct Drawn {
  int tiles = 0;
  int blades = 0;
  std::array<int, 4> blades_by_level{};  ///< For each LOD.
};

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Blades {
 public:
  explicit Blades(gl::Device& device);
  Blades(Blades&&) noexcept;
  Blades& operator=(Blades&&) noexcept;
  ~Blades();

  /// Light and wind are the frame's, and the land is the terrain's. Blades cast no shadow, so a shadow pass
  /// draws nothing.
  Drawn draw(const scene::Frame& frame, const scene::Terrain& terrain, const Plants& plants = {},
             const BladeOptions& options = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// For scene::Terrain::draw: shade under these blades, and their colour beyond them.
scene::Turf turf_under(const scene::Frame& frame, const scene::Ground& ground, const Plants& plants = {},
                       const BladeOptions& options = {});

}  // namespace zoetrope::grass
