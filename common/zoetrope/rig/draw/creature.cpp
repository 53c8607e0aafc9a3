#include "zoetrope/rig/creature.hpp"

#include <optional>

#include <fmt/format.h>

#include "zoetrope/rig/draw/renderer.hpp"

namespace zoetrope::rig {

struct Creature::Parts {
  gl::Device& device;
  Rig rig;
  float metres_per_unit;
  Walker walker{rig, metres_per_unit};
  std::optional<Renderer> renderer{};  ///< Made when first needed.
};

Creature::Creature(gl::Device& device, Rig rig, float metres_per_unit)
    : parts_(new Parts{device, std::move(rig), metres_per_unit}) {}
Creature::Creature(Creature&&) noexcept = default;
Creature& Creature::operator=(Creature&&) noexcept = default;
Creature::~Creature() = default;

const Rig& Creature::rig() const { return parts_->rig; }

Walker& Creature::walker() { return parts_->walker; }

void Creature::set_rig(Rig rig) {
  Parts& parts = *parts_;
  if (parts.renderer) parts.renderer->set_skin(build_skin(rig));
  parts.rig = std::move(rig);
  Walker fresh(parts.rig, parts.metres_per_unit);
  fresh.position_m = parts.walker.position_m;
  fresh.heading_rad = parts.walker.heading_rad;
  parts.walker = std::move(fresh);
}

void Creature::play(std::string_view state) {
  const int index = find(rig().states, state);
  if (index == none) throw io::Error(rig().name, fmt::format(R"(has no state named "{}")", state));
  walker().request(index);
}

Renderer& Creature::renderer(Method method) {
  std::optional<Renderer>& made = parts_->renderer;
  return made && made->method() == method ? *made : made.emplace(parts_->device, method, build_skin(rig()));
}

void Creature::draw(const scene::Frame& frame, const DrawOptions& options) {
  const Stance walking{walker().posture(), walker().placement(), walker().position_m};
  renderer(options.method).draw(frame, rig(), options.stance != nullptr ? *options.stance : walking, options);
}

}  // namespace zoetrope::rig
