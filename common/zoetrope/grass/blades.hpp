// Grass and flowers on any ground. Start here.
#pragma once

#include <array>
#include <memory>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/grass/trail.hpp"
#include "zoetrope/scene/terrain.hpp"

namespace zoetrope::grass {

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
  ~Blades();

  /// Of `settings` it reads the field, the plants and the range; light and wind are the frame's, and the land
  /// is the terrain's. Blades cast no shadow, so a shadow pass draws nothing.
  Drawn draw(const scene::Frame& frame, const scene::Terrain& terrain, const Settings& settings = {},
             const BladeOptions& options = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// For scene::Terrain::draw: shade under these blades, and their colour beyond them.
scene::Turf turf_under(const scene::Frame& frame, const scene::Ground& ground, const Settings& settings = {},
                       const BladeOptions& options = {});

}  // namespace zoetrope::grass
