#include "inspector.hpp"

#include "zoetrope/app/ui/widgets.hpp"

namespace zoetrope::crowd {

Inspector::Inspector(gl::Device& device)
    : device_(device),
      picture_(device, {.width = 308, .height = 160, .sampling = {}}),
      classic_(device, {"scene/screen.vert", "crowd/inspector.frag", {"CLASSIC"}}),
      tuned_(device, {"scene/screen.vert", "crowd/inspector.frag"}),
      quad_(device) {}

void Inspector::render(Renderers& renderers, const BakedModel& baked, app::Mode mode, int clip) {
  const gl::Program& program = mode == app::Mode::classic ? classic_ : tuned_;
  if (mode == app::Mode::classic) {
    const vat::ClassicBake::Clip& window = baked.classic->clips[clip];
    renderers.classic().set_uniforms(program);
    program.set("u_window", glm::ivec3(window.first_step, window.steps, baked.classic->rest.size()));
  } else {
    renderers.tuned().set_uniforms(program, 0);
    program.set("u_clip", clip);
  }
  const gl::Pass pass(device_, {.target = &picture_});
  device_.draw({.program = program,
                .mesh = quad_.mesh(),
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count});
}

void Inspector::panel(float phase) const {
  app::ui::image(picture_.texture(), {ImGui::GetContentRegionAvail().x, picture_.height()});
  app::ui::expose("Texture picture");
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float x = min.x + phase * (max.x - min.x);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine({x, min.y}, {x, max.y}, IM_COL32(0, 0, 0, 160), 4);
  list.AddLine({x, min.y}, {x, max.y}, app::ui::color::accent, 2);
  app::ui::note(
      "Time runs to the right and vertices downward. Red, green and blue are x, y and z; grey is no offset.");
}

}  // namespace zoetrope::crowd
