#include "zoetrope/vat/landscape.hpp"

#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"
#include "zoetrope/vat/game/land.hpp"

namespace zoetrope::vat {

struct Landscape::Parts {
  gl::Device& device;
  Land land;
  const anim::Model& model = *land.model;
  scene::Terrain terrain{device, land.ground};
  Surfaces surfaces{device, "crowd/still.vert", model.images};
  std::vector<anim::Part> parts = parts_to_draw({model.parts});
  gl::Buffer vertices{device, {.contents = io::bytes_of(first_pose_of(model))}};
  IndexBuffer indices{device, model.indices, model.vertices.size()};
  gl::Mesh mesh{device,
                {.streams = {{vertices,
                              sizeof(anim::Vertex),
                              {{0, gl::Scalar::f32, 3, offsetof(anim::Vertex, position)},
                               {1, gl::Scalar::f32, 3, offsetof(anim::Vertex, normal)},
                               {2, gl::Scalar::f32, 2, offsetof(anim::Vertex, uv)},
                               {3, gl::Scalar::f32, 4, offsetof(anim::Vertex, color)}}}},
                 .indices = &indices.buffer,
                 .index_type = indices.type}};
};

Landscape::Landscape(gl::Device& device, Land land) : parts_(new Parts{device, std::move(land)}) {}
Landscape::Landscape(Landscape&&) noexcept = default;
Landscape& Landscape::operator=(Landscape&&) noexcept = default;
Landscape::~Landscape() = default;

scene::Terrain& Landscape::terrain() { return parts_->terrain; }
const scene::Terrain& Landscape::terrain() const { return parts_->terrain; }

void Landscape::draw(const scene::Frame& frame) {
  Parts& own = *parts_;
  for (const anim::Part& part : own.parts) {
    const gl::Program& program = own.surfaces.prepare(part, frame, Surfaces::vast);
    program.set("u_place", glm::vec4(-frame.origin_m.x, 0, -frame.origin_m.y, own.land.unit_m));
    own.device.draw(Surfaces::draw_of(frame, part, program, own.mesh));
  }
}

}  // namespace zoetrope::vat
