#include "inspector.hpp"

#include "zoetrope/app/ui/compat.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/vat/draw/gpu_bake.hpp"

namespace zoetrope::crowd {

Inspector::Inspector(gl::Device& device)
    : device_(device),
      picture_(device, {.width = 308, .height = 160, .sampling = {}}),
      classic_(device, {"scene/screen.vert", "crowd/inspector.frag", {"CLASSIC"}}),
      tuned_(device, {"scene/screen.vert", "crowd/inspector.frag"}),
      bones_(device, {"scene/screen.vert", "crowd/inspector.frag", {"BONES"}}),
      quad_(device) {}

void Inspector::render(Renderers& renderers, const BakedModel& baked, app::Mode mode, int clip) {
  shows_bones_ = mode != app::Mode::classic && !baked.bake.skinning_bones.empty();
  const gl::Program& program = mode == app::Mode::classic ? classic_ : (shows_bones_ ? bones_ : tuned_);
  if (mode == app::Mode::classic) {
    const vat::ClassicBake::Clip& window = baked.classic->clips[clip];
    renderers.classic().set_uniforms(program);
    program.set("u_window", glm::ivec3(window.first_step, window.steps, baked.classic->rest.size()));
  } else {
    renderers.tuned().renderer().set_uniforms(program, 0);
    program.set("u_clip", clip);
    const vat::BoneRows& rows = baked.bake.clips[clip].bones;
    program.set("u_bone_window", glm::ivec4(vat::first_bone_texel(baked.bake, clip), rows.rows(),
                                            baked.bake.skinning_bones.size(), rows.texels_in_bone()));
  }
  const gl::Pass pass(device_, {.target = &picture_});
  device_.draw({.program = program,
                .mesh = quad_.mesh(),
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count});
}

void Inspector::paint(ImDrawList& list, glm::vec2 corner, glm::vec2 size, float phase) const {
  const glm::vec2 far = corner + size;
  const float x = corner.x + phase * size.x;
  list.AddImage(app::ui::texture_id(picture_.texture()), {corner.x, corner.y}, {far.x, far.y});
  list.AddLine({x, corner.y}, {x, far.y}, IM_COL32(0, 0, 0, 160), 4);
  list.AddLine({x, corner.y}, {x, far.y}, app::ui::color::accent, 2);
}

void Inspector::panel(float phase) const {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const glm::vec2 size(ImGui::GetContentRegionAvail().x, picture_.height());
  ImGui::Dummy({size.x, size.y});
  app::ui::expose("Texture picture");
  paint(*ImGui::GetWindowDrawList(), {corner.x, corner.y}, size, phase);
  app::ui::note(shows_bones_ ? "Time runs to the right and bones downward. Each has a stripe for its turn "
                               "and one for its shift; grey is none."
                             : "Time runs to the right and vertices downward. Red, green and blue are x, y "
                               "and z; grey is no offset.");
}

}  // namespace zoetrope::crowd
