// The front door: grass and flowers on any ground, and the trails that part them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/image.hpp"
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

/// A square of the world. Red and green hold the push along x and z, about 128; blue how flat it is trodden.
struct PushMap {
  static constexpr int side = 256;
  static constexpr double texel_m = 0.125;

  glm::dvec2 corner_m{};
  io::Image image{side, side};
};

/// What has pushed the grass aside lately, and how far each spot has recovered. No GL.
class Trail {
 public:
  /// Beyond this many, the oldest marks are forgotten.
  static constexpr std::size_t most_marks = 1024;

  Trail() { marks_.reserve(most_marks); }

  /// Call it for each thing on each frame that it touches the grass. Never allocates.
  void push(const Pusher& pusher, double time_s);
  void clear() { marks_.clear(); }

  /// How many marks show at this time. One from a later time does not, so time may run backward.
  int marks_at(double time_s) const;

  /// Fills `map` with the square about `centre_m`.
  void paint(PushMap& map, glm::dvec2 centre_m, double time_s) const;

  float recovery_s = 4;  ///< How long the grass takes to stand again.

 private:
  struct Mark {
    Pusher pusher;
    double time_s;
  };

  float strength_of(const Mark& mark, double time_s) const;

  std::vector<Mark> marks_;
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
