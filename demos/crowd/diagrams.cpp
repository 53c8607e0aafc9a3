#include "diagrams.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::crowd {
namespace {

namespace ui = app::ui;
using ui::Line;

constexpr float caption_height_pt = 28;

float texture_height_pt(const app::Frame& frame) { return std::min(0.22F * ui::Room(frame).size.y, 160.0F); }

void draw_pair_labels(const Sight& sight) {
  const auto label = [&](float x, const char* words) {
    const glm::vec3 top = sight.cast.landscape.site.place({x, sight.cast.director->bounds().max.y, 0});
    ui::draw_label(ui::place_of(sight.view, top) - glm::vec2(0, 14), words, {0.5F, 1});
  };
  label(-sight.cast.spacing, "Skinned");
  label(0, sight.mode == app::Mode::classic ? "Baked, classic" : "Baked, tuned");
}

}  // namespace

void Diagrams::declare(app::Options& options) {
  options
      .choice("--diagram NAME", diagram_, {"none", "skeleton", "texture", "vertex"},
              "Draw the first character's skeleton, its texture, or in classic one vertex's row")
      .shown_as({.label = "Diagram", .captions = {"None", "Skeleton", "Texture", "A vertex, in classic"}});
  options.number("--vertex N", traced_vertex_, 0, 100'000'000, "The vertex that --diagram traces").of_input();
}

void Diagrams::controls(const app::Options& options, const Sight& sight) {
  ui::setting(options, diagram_);
  if (sight.mode == app::Mode::classic && diagram_ == Diagram::vertex)
    ui::slider("Vertex", traced_vertex_, 0, static_cast<int>(sight.cast.baked->classic->rest.size()) - 1);
}

bool Diagrams::has_texture(app::Mode mode) const {
  return (diagram_ == Diagram::texture && mode != app::Mode::plain) ||
         (diagram_ == Diagram::vertex && mode == app::Mode::classic);
}

app::Frame Diagrams::room_left(app::Frame frame, app::Mode mode) const {
  if (!has_texture(mode)) return frame;
  const float covered_px = (texture_height_pt(frame) + caption_height_pt) * frame.pixel_ratio;
  frame.free_max.y -= covered_px;
  frame.sheet_px += static_cast<int>(covered_px);
  return frame;
}

void Diagrams::draw(gl::Device& device, Renderers& renderers, const Sight& sight) {
  if ((!std::exchange(panel_wants_texture_, false) && !has_texture(sight.mode)) ||
      !sight.cast.bake().frames.empty()) {
    inspector_.reset();
  } else if (sight.mode != app::Mode::plain) {
    if (!inspector_) inspector_.emplace(device);
    inspector_->render(renderers, *sight.cast.baked, sight.mode,
                       sight.cast.watched_playback(sight.frame.time_s).clip);
  }
}

void Diagrams::texture_panel(float phase) {
  panel_wants_texture_ = true;
  if (inspector_) inspector_->panel(phase);
}

void Diagrams::overlay(const Sight& sight) {
  if (sight.cast.lineup.pair) draw_pair_labels(sight);
  if (diagram_ == Diagram::skeleton && sight.cast.baked->model) draw_skeleton(sight);
  if (has_texture(sight.mode) && inspector_) draw_texture(sight);
}

void Diagrams::draw_skeleton(const Sight& sight) {
  const anim::Model& model = *sight.cast.baked->model;
  const vat::Playback playback = sight.cast.watched_playback(sight.frame.time_s);
  if (!skeleton_) skeleton_.emplace(model);
  skeleton_->set(model.clips[playback.clip], playback.time_s);
  const glm::mat4 world =
      sight.cast.director->characters()[0].world_from_model(sight.frame.time_s, sight.cast.bake().forward);
  const auto place = [&](int node) { return ui::place_of(sight.view, world * skeleton_->nodes()[node][3]); };
  for (const anim::Joint& joint : model.joints) {
    const int parent = model.nodes[joint.node].parent;
    const auto is_parent = [&](const anim::Joint& other) { return other.node == parent; };
    if (std::any_of(model.joints.begin(), model.joints.end(), is_parent))
      ui::draw_line(place(parent), place(joint.node), ui::color::text, 2);
  }
  for (const anim::Joint& joint : model.joints) ui::draw_dot(place(joint.node), ui::color::good, 3.5F);
}

void Diagrams::draw_texture(const Sight& sight) const {
  const ui::Room room(sight.frame);
  const glm::vec2 size(std::min(room.size.x, 560.0F), texture_height_pt(sight.frame));
  const glm::vec2 corner = room.min + glm::vec2((room.size.x - size.x) / 2, room.size.y - size.y);
  const vat::Playback playback = sight.cast.watched_playback(sight.frame.time_s);
  const float duration_s = sight.cast.bake().clips[playback.clip].duration_s;
  inspector_->paint(*ImGui::GetBackgroundDrawList(), corner, size,
                    duration_s > 0 ? playback.time_s / duration_s : 0);
  if (diagram_ == Diagram::vertex) return trace_vertex(sight, corner, size);

  const vat::Bake& bake = sight.cast.bake();
  const bool is_classic = sight.mode == app::Mode::classic;
  const io::ShortText bytes = io::format_bytes(
      is_classic ? io::bytes_of(sight.cast.baked->classic->texels).size() : bake.texture_bytes());
  ui::draw_label(
      corner + glm::vec2(size.x / 2, -4),
      is_classic || bake.skinning_bones.empty()
          ? Line("{} rows of vertices · {}",
                 is_classic ? sight.cast.baked->classic->rest.size() : bake.position_tracks, bytes.c_str())
          : Line("{} rows of bones · {}", bake.skinning_bones.size(), bytes.c_str()),
      {0.5F, 1});
}

/// Decodes the row as shaders/crowd/classic.vert does, into the vertex's path through the clip.
void Diagrams::trace_vertex(const Sight& sight, glm::vec2 corner, glm::vec2 size) const {
  const vat::ClassicBake& bake = *sight.cast.baked->classic;
  const vat::Playback playback = sight.cast.watched_playback(sight.frame.time_s);
  const vat::ClassicBake::Clip& clip = bake.clips[playback.clip];
  const auto vertices = static_cast<int>(bake.rest.size());
  const int vertex = std::min(traced_vertex_, vertices - 1);
  const glm::mat4 world =
      sight.cast.director->characters()[0].world_from_model(sight.frame.time_s, sight.cast.bake().forward);
  const auto color_at = [&](int step) { return bake.texels[bake.texel_of(step, vertex)]; };
  const auto place_at = [&](int step) {
    const glm::vec3 offset = (glm::vec3(color_at(step)) / 255.0F * 2.0F - 1.0F) * bake.max_offset;
    return ui::place_of(sight.view, world * glm::vec4(bake.rest[vertex] + offset, 1));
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
