#include "zoetrope/app/ui/painter.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/app/ui/compat.hpp"
#include "zoetrope/app/ui/fonts.hpp"

namespace zoetrope::app::ui {

Painter::Painter(gl::Device& device)
    : device_(device),
      program_(device, {"ui/panel.vert", "ui/panel.frag"}),
      vertices_(device, {.dynamic = true}),
      indices_(device, {.kind = gl::BufferKind::indices, .dynamic = true}),
      mesh_(device, {.streams = {{vertices_,
                                  sizeof(ImDrawVert),
                                  {{0, gl::Scalar::f32, 2, offsetof(ImDrawVert, pos)},
                                   {1, gl::Scalar::f32, 2, offsetof(ImDrawVert, uv)},
                                   {2, gl::Scalar::unorm8, 4, offsetof(ImDrawVert, col)}}}},
                     .indices = &indices_,
                     .index_type = sizeof(ImDrawIdx) == 2 ? gl::IndexType::u16 : gl::IndexType::u32}) {}

void Painter::prepare(float pixel_ratio) {
  if (!lacks_glyphs() && pixel_ratio == pixel_ratio_) return;
  pixel_ratio_ = pixel_ratio;
  constexpr float sharpest_that_fits = 3;  // In a 2048-pixel atlas.
  const io::Image atlas = load_fonts(std::min(pixel_ratio, sharpest_that_fits));
  font_ = gl::Texture(device_, {.width = atlas.width,
                                .height = atlas.height,
                                .sampling = gl::smooth,
                                .contents = io::bytes_of(atlas.pixels)});
  ImGui::GetIO().Fonts->SetTexID(texture_id(font_));
}

void Painter::paint() {
  const ImDrawData* data = ImGui::GetDrawData();
  if (data == nullptr) return;
  const int height = device_.viewport().height;
  const auto pixels = [&](float points) { return static_cast<int>(std::lround(points * pixel_ratio_)); };

  program_.set("u_size", glm::vec2(data->DisplaySize.x, data->DisplaySize.y));
  for (int i = 0; i < data->CmdListsCount; ++i) {
    const ImDrawList& list = *data->CmdLists[i];
    vertices_.replace(io::bytes_of(std::span(list.VtxBuffer.Data, list.VtxBuffer.Size)));
    indices_.replace(io::bytes_of(std::span(list.IdxBuffer.Data, list.IdxBuffer.Size)));
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      const io::Rect scissor{pixels(clip.x), height - pixels(clip.w), pixels(clip.z) - pixels(clip.x),
                             pixels(clip.w) - pixels(clip.y)};
      if (scissor.width <= 0 || scissor.height <= 0 || command.ElemCount == 0) continue;
      program_.set("u_texture", texture_of(command));
      device_.draw({.program = program_,
                    .mesh = mesh_,
                    .state = {.blend = gl::Blend::straight, .scissor = scissor},
                    .first = static_cast<int>(command.IdxOffset),
                    .count = static_cast<int>(command.ElemCount)});
    }
  }
}

}  // namespace zoetrope::app::ui
