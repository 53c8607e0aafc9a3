#include "zoetrope/grass/blades.hpp"

#include <optional>

#include "zoetrope/grass/draw/classic_blades.hpp"
#include "zoetrope/grass/draw/shaders.hpp"
#include "zoetrope/grass/draw/tuned_blades.hpp"

namespace zoetrope::grass {

/// Only the method in use is kept, so that the memory figure is its own.
struct Blades::Parts {
  gl::Device& device;
  std::optional<ClassicBlades> classic;
  std::optional<TunedBlades> tuned;
};

Blades::Blades(gl::Device& device) : parts_(new Parts{device}) { device.shaders().add(shader_files()); }
Blades::Blades(Blades&&) noexcept = default;
Blades& Blades::operator=(Blades&&) noexcept = default;
Blades::~Blades() = default;

Drawn Blades::draw(const scene::Frame& frame, const scene::Terrain& terrain, const Plants& plants,
                   const BladeOptions& options) {
  if (frame.pass == scene::Pass::shadow) return {};
  const Field field(frame, terrain.ground(), plants, options);
  Parts& parts = *parts_;
  if (options.method == Method::classic) {
    parts.tuned.reset();
    if (!parts.classic) parts.classic.emplace(parts.device);
    return parts.classic->draw(field, terrain);
  }
  parts.classic.reset();
  if (!parts.tuned) parts.tuned.emplace(parts.device);
  return parts.tuned->draw(field, terrain);
}

scene::Turf turf_under(const scene::Frame& frame, const scene::Ground& ground, const Plants& plants,
                       const BladeOptions& options) {
  return Field(frame, ground, plants, options).turf();
}

}  // namespace zoetrope::grass
