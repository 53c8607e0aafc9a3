#include "zoetrope/rig/creature.hpp"

#include <optional>

#include <fmt/format.h>

#include "zoetrope/rig/draw/renderer.hpp"

namespace zoetrope::rig {

namespace {

/// What clones share.
struct Kind {
  Rig rig;
  std::optional<Renderer> renderer{};  ///< Made when first needed.
};

}  // namespace

struct Creature::Parts {
  gl::Device& device;
  std::shared_ptr<Kind> kind;
  float metres_per_unit;
  Walker walker{kind->rig, metres_per_unit};
};

Creature::Creature(gl::Device& device, Rig rig, float metres_per_unit)
    : parts_(new Parts{device, std::make_shared<Kind>(Kind{std::move(rig)}), metres_per_unit}) {}
Creature::Creature(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Creature::Creature(Creature&&) noexcept = default;
Creature& Creature::operator=(Creature&&) noexcept = default;
Creature::~Creature() = default;

Creature Creature::clone() const {
  return Creature(std::make_unique<Parts>(Parts{parts_->device, parts_->kind, parts_->metres_per_unit}));
}

const Rig& Creature::rig() const { return parts_->kind->rig; }

Walker& Creature::walker() { return parts_->walker; }

void Creature::set_rig(Rig rig) {
  Parts& parts = *parts_;
  if (parts.kind.use_count() > 1) parts.kind = std::make_shared<Kind>();
  if (parts.kind->renderer) parts.kind->renderer->set_skin(build_skin(rig));
  parts.kind->rig = std::move(rig);
  Walker fresh(parts.kind->rig, parts.metres_per_unit);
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
  std::optional<Renderer>& made = parts_->kind->renderer;
  return made && made->method() == method ? *made : made.emplace(parts_->device, method, build_skin(rig()));
}

void Creature::draw(const scene::Frame& frame, const DrawOptions& options) {
  const Stance walking{walker().posture(), walker().placement(), walker().position_m};
  renderer(options.method).draw(frame, rig(), options.stance != nullptr ? *options.stance : walking, options);
}

}  // namespace zoetrope::rig
