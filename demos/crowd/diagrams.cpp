// What --diagram draws over the scene: the first character's skeleton, its texture, or one vertex's row.
#include <algorithm>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/text.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {
namespace {

namespace ui = app::ui;
using ui::Line;

constexpr float caption_height_pt = 28;

float texture_height_pt(const app::Frame& frame) { return std::min(0.22F * ui::Room(frame).size.y, 160.0F); }

}  // namespace

bool CrowdDemo::diagram_has_texture() const {
  return (diagram_ == Diagram::texture && mode() != app::Mode::plain) ||
         (diagram_ == Diagram::vertex && mode() == app::Mode::classic);
}

app::Frame CrowdDemo::above_diagram(app::Frame frame) const {
  if (!diagram_has_texture()) return frame;
  const float covered_px = (texture_height_pt(frame) + caption_height_pt) * frame.pixel_ratio;
  frame.free_max.y -= covered_px;
  frame.sheet_px += static_cast<int>(covered_px);
  return frame;
}

void CrowdDemo::overlay() {
  if (!director_) return;
  if (lined_up_.pair) draw_pair_labels();
  if (selected_) draw_selection(*selected_);
  if (diagram_ == Diagram::skeleton && baked_->model) draw_skeleton();
  if (diagram_has_texture() && inspector_) draw_texture();
  if (!frozen_ || mode() != app::Mode::tuned) return;
  const glm::vec3 eye = frozen_view_.eye;
  if (glm::dot(eye - view_.eye, view_.forward()) < 0.1F) return;
  ui::draw_dot(ui::place_of(view_, eye), ui::color::accent, 6);
  ui::draw_label(ui::place_of(view_, eye) + glm::vec2(0, 12), "The camera", {0.5F, 0});
}

void CrowdDemo::draw_pair_labels() const {
  const auto label = [&](float x, const char* words) {
    const glm::vec3 top = landscape_.site.place({x, director_->bounds().max.y, 0});
    ui::draw_label(ui::place_of(view_, top) - glm::vec2(0, 14), words, {0.5F, 1});
  };
  label(-spacing_, "Skinned");
  label(0, mode() == app::Mode::classic ? "Baked, classic" : "Baked, tuned");
}

void CrowdDemo::draw_skeleton() {
  const anim::Model& model = *baked_->model;
  const vat::Playback playback = watched_playback();
  if (!skeleton_) skeleton_.emplace(model);
  skeleton_->set(model.clips[playback.clip], playback.time_s);
  const glm::mat4 world = director_->characters()[0].world_from_model(shell_.clock().time_s);
  const auto place = [&](int node) { return ui::place_of(view_, world * skeleton_->nodes()[node][3]); };
  for (const anim::Joint& joint : model.joints) {
    const int parent = model.nodes[joint.node].parent;
    const auto is_parent = [&](const anim::Joint& other) { return other.node == parent; };
    if (std::any_of(model.joints.begin(), model.joints.end(), is_parent))
      ui::draw_line(place(parent), place(joint.node), ui::color::text, 2);
  }
  for (const anim::Joint& joint : model.joints) ui::draw_dot(place(joint.node), ui::color::good, 3.5F);
}

void CrowdDemo::draw_texture() const {
  const ui::Room room(frame_);
  const glm::vec2 size(std::min(room.size.x, 560.0F), texture_height_pt(frame_));
  const glm::vec2 corner = room.min + glm::vec2((room.size.x - size.x) / 2, room.size.y - size.y);
  const vat::Playback playback = watched_playback();
  const float duration_s = baked_->bake.clips[playback.clip].duration_s;
  inspector_->paint(*ImGui::GetBackgroundDrawList(), corner, size,
                    duration_s > 0 ? playback.time_s / duration_s : 0);
  if (diagram_ == Diagram::vertex) return trace_vertex(corner, size);

  const vat::Bake& bake = baked_->bake;
  const bool is_classic = mode() == app::Mode::classic;
  const io::ShortText bytes =
      io::format_bytes(is_classic ? io::bytes_of(baked_->classic->texels).size() : bake.texture_bytes());
  ui::draw_label(corner + glm::vec2(size.x / 2, -4),
                 is_classic || bake.skinning_bones.empty()
                     ? Line("{} rows of vertices · {}",
                            is_classic ? baked_->classic->rest.size() : bake.position_tracks, bytes.c_str())
                     : Line("{} rows of bones · {}", bake.skinning_bones.size(), bytes.c_str()),
                 {0.5F, 1});
}

/// Decodes the row as shaders/crowd/classic.vert does, into the vertex's path through the clip.
void CrowdDemo::trace_vertex(glm::vec2 corner, glm::vec2 size) const {
  const vat::ClassicBake& bake = *baked_->classic;
  const vat::Playback playback = watched_playback();
  const vat::ClassicBake::Clip& clip = bake.clips[playback.clip];
  const auto vertices = static_cast<int>(bake.rest.size());
  const int vertex = std::min(traced_vertex_, vertices - 1);
  const glm::mat4 world = director_->characters()[0].world_from_model(shell_.clock().time_s);
  const auto color_at = [&](int step) { return bake.texels[bake.texel_of(step, vertex)]; };
  const auto place_at = [&](int step) {
    const glm::vec3 offset = (glm::vec3(color_at(step)) / 255.0F * 2.0F - 1.0F) * bake.max_offset;
    return ui::place_of(view_, world * glm::vec4(bake.rest[vertex] + offset, 1));
  };

  constexpr float row_height = 12;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float row_y =
      corner.y + (size.y - row_height) * static_cast<float>(vertex) / static_cast<float>(vertices);
  const auto texel_corner = [&](int step) {
    return glm::vec2(
        corner.x + size.x * static_cast<float>(step - clip.first_step) / static_cast<float>(clip.steps),
        row_y);
  };
  const int end = clip.first_step + clip.steps;
  for (int step = clip.first_step; step < end; ++step) {
    const glm::u8vec3 color = color_at(step);
    list.AddRectFilled(ui::to_imgui(texel_corner(step)),
                       ui::to_imgui(texel_corner(step + 1) + glm::vec2(0, row_height)),
                       IM_COL32(color.r, color.g, color.b, 255));
    if (step + 1 < end) ui::draw_line(place_at(step), place_at(step + 1), ui::color::text, 1.5F);
  }
  list.AddRect({corner.x, row_y}, {corner.x + size.x, row_y + row_height}, ui::color::text, 0, 0, 1.5F);

  const int now = bake.step_at(playback.clip, playback.time_s);
  const glm::vec2 texel = (texel_corner(now) + texel_corner(now + 1) + glm::vec2(0, row_height)) / 2.0F;
  const glm::ivec3 color = color_at(now);
  ui::draw_line(place_at(now), texel);
  for (const glm::vec2 point : {place_at(now), texel}) ui::draw_dot(point, ui::color::accent, 5);
  ui::draw_label(
      corner + glm::vec2(size.x / 2, -4),
      Line("Row {}, column {}: RGB {} {} {}", vertex, now - clip.first_step, color.r, color.g, color.b),
      {0.5F, 1});
}

}  // namespace zoetrope::crowd
