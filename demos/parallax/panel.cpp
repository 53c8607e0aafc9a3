#include <fmt/format.h>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/text.hpp"

#include "demo.hpp"
#include "map_job.hpp"

namespace zoetrope::parallax {
namespace {

namespace ui = app::ui;

using ui::Line;

bool slider(const char* label, double& value, double least, double most, const char* format,
            ui::Scale scale = ui::Scale::linear) {
  auto rounded = static_cast<float>(value);
  if (!ui::slider(label, rounded, static_cast<float>(least), static_cast<float>(most), format, scale))
    return false;
  value = rounded;
  return true;
}

/// `io::format_count` with a sign.
Line coordinate(double value) {
  return Line("{}{}", value <= -1 ? "-" : "",
              io::format_count(static_cast<std::uint64_t>(std::abs(value))).c_str());
}

Line position_of(glm::dvec2 point) {
  return Line("x {}   y {}", coordinate(point.x).c_str(), coordinate(point.y).c_str());
}

std::string_view name_of(const tiles::Layer& layer) {
  return layer.name.empty() ? std::string_view("(no name)") : layer.name;
}

}  // namespace

void ParallaxDemo::panel() {
  if (!world_ || arriving_) return;
  scene_controls();
  if (!shows_built_in_ && ui::section("What is where")) object_controls();
  if (ui::section("Look inside")) inspection_controls();
  if (ui::section("Scrolling")) scroll_controls();
  ImGui::BeginDisabled(shell_.busy());  // An export draws them as they are.
  if (ui::section("Layers")) world_->maps ? world_layer_controls() : layer_controls();
  ImGui::EndDisabled();
}

void ParallaxDemo::label_position() const {
  const ui::Room room(frame_);
  ui::draw_label(room.min + room.size * glm::vec2(0.5F, 1), position_of(camera_.centre()), {0.5F, 1},
                 ui::color::accent);
}

void ParallaxDemo::scene_controls() {
  constexpr std::array names{"Meadow", "Islands"};
  if (ui::begin_combo("Scene",
                      shows_built_in_ ? names[static_cast<int>(built_in_)] : std::string_view(asked_.map))) {
    for (const BuiltIn which : {BuiltIn::meadow, BuiltIn::islands}) {
      if (ui::item(names[static_cast<int>(which)], shows_built_in_ && which == built_in_)) {
        built_in_ = which;
        shell_.defer([this] { shell_.open({}); });
      }
    }
    for (const std::string& path : maps_.paths) {
      if (ui::item(name_among(path, maps_.paths), path == map_path_))
        shell_.defer([this, path] { open_map(path, ""); });
    }
    ImGui::EndCombo();
  }
  if (levels_.size() > 1) level_controls();
  if (!world_->bounds) return;
  if (ui::button("Fit", 2)) fit_map();
  ImGui::BeginDisabled(shell_.busy());
  if (ui::button("Export the whole map", 2)) {
    shell_.defer([this] {
      export_map(0, [this](io::Bytes png) {
        shell_.save(
            {fmt::format("{}.png", asked_.level.empty() ? io::stem(map_path_) : io::file_name(asked_.level)),
             std::move(png)});
      });
    });
  }
  ImGui::EndDisabled();
}

void ParallaxDemo::level_controls() {
  constexpr std::string_view all = "The whole world";
  if (!ui::begin_combo("Level", asked_.level.empty() ? all : asked_.level)) return;
  const auto offer = [&](std::string_view caption, const std::string& level) {
    if (ui::item(caption, level == asked_.level)) shell_.defer([this, level] { open_map(map_path_, level); });
  };
  offer(all, "");
  for (const std::string& level : levels_) offer(level, level);
  ImGui::EndCombo();
}

void ParallaxDemo::object_controls() {
  ui::setting(shell_.options(), shapes_);
  if (!findings_ || findings_->empty())
    return ui::note(findings_ ? "Nothing is there." : "Click the map to learn what is there.");
  for (const Finding& finding : *findings_) {
    ui::text(finding.heading);
    ImGui::Indent(12);
    for (const std::string& detail : finding.details) ui::note(detail);
    ImGui::Unindent(12);
  }
}

void ParallaxDemo::inspection_controls() {
  ImGui::BeginDisabled(world_->maps.has_value());
  if (ui::button("X-ray", 3, xray_)) xray_ = !xray_;
  ImGui::EndDisabled();
  ui::hint(
      "Pulls back. The white frame is the view, the grid is what one layer holds, and tiles that have just "
      "been recycled are pink.");
  if (ui::button("Overdraw", 3, overdraw_)) overdraw_ = !overdraw_;
  ui::hint("The more often a pixel is shaded, the hotter it glows.");
  if (ui::button("Jump far", 3)) jump_far();
  ui::hint("Leaps a billion pixels, or across the map.");

  const std::vector<tiles::Layer>& layers = world_->map->scene.layers;
  if (xray_ && !layers.empty() && ui::begin_combo("X-ray of", name_of(layers[xray_layer_]))) {
    for (std::size_t own = layer_starts_.size() - 1; own-- > 0;) {
      const auto index = static_cast<int>(layer_starts_[own]);
      if (layers[index].tiling.provider && ui::item(name_of(layers[index]), index == xray_layer_))
        xray_layer_ = index;
    }
    ImGui::EndCombo();
  }
  if (!xray_ && !world_->maps) ui::setting(shell_.options(), apart_);
  if (overdraw_ && method() == tiles::Method::tuned) ui::setting(shell_.options(), skip_hidden_);

  double held = 0;
  bool cut_short = false;
  for (std::size_t index = 0; tile_map_ && index < layers.size(); ++index) {
    held += tile_map_->renderer().residency(index).places.area();
    cut_short |= tile_map_->renderer().residency(index).cut_short;
  }
  ui::figure("Position", position_of(camera_.centre()));
  if (world_renderer_)
    return ui::figure("Maps held",
                      Line("{} of {}", world_renderer_->held().size(), world_->maps->maps.size()));
  ui::figure("Cells held", io::format_count(static_cast<std::uint64_t>(held)).c_str());
  if (!cut_short) return;
  ui::note(
      "plain holds a finite stretch: 1,024 cells each way along a band, 256 on a plane. Past that there is "
      "nothing.");
  if (ui::button("Build it again here")) shell_.defer([this] { release_gpu(); });
}

void ParallaxDemo::scroll_controls() {
  constexpr double fastest = 2000;
  glm::dvec2 drift = camera_.drift();
  bool changed = slider("Across", drift.x, -fastest, fastest, "%.0f px/s");
  if (!world_->sideways_only) changed |= slider("Down", drift.y, -fastest, fastest, "%.0f px/s");
  if (changed) camera_.set_drift(drift);

  double zoom = camera_.zoom();
  if (slider("Zoom", zoom, least_zoom(), tiles::most_zoom, "%.2f", ui::Scale::logarithmic))
    camera_.set_zoom(zoom);

  bool snap = view_.snap;
  if (ui::checkbox("Pixel snapping", snap)) {
    snap_ = snap;
    smooth_ &= !snap;
  }
  ui::hint(
      "Moves each layer by whole device pixels. Without it, art that is not filtered shimmers at uneven "
      "zooms.");
  if (method() == tiles::Method::tuned) {
    ImGui::SameLine(0, 24);
    ui::setting(shell_.options(), smooth_);
  }
  ui::setting(shell_.options(), shows_position_);
  if (zoom < 0.5) ui::setting(shell_.options(), mipmaps_);
  if (ui::button("Stand still", 2)) camera_.set_drift({0, 0});
  if (ui::button("Back to the start", 2)) {
    go_home();
    camera_.set_zoom(1);
    camera_.set_drift(world_->drift_per_second);
  }
}

/// Front to back, each with its visibility and its speed.
void ParallaxDemo::layer_controls() {
  tiles::Scene& scene = world_->map->scene;
  const float slider_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x * 0.56F;
  for (std::size_t own = layer_starts_.size() - 1; own-- > 0;) {
    const std::size_t index = layer_starts_[own];
    tiles::Layer& layer = scene.layers[index];
    ui::checkbox(Line("##Show {}", index).c_str(), layer.visible);
    ImGui::SameLine();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float room = slider_column - ImGui::GetCursorPosX() - 6;
    ImGui::Dummy({room, ImGui::GetTextLineHeight()});
    if (ImGui::IsItemVisible() && !ui::draw_fitted(name_of(layer), {start.x, start.y + 2}, room))
      ui::hint(layer.name.c_str());

    ImGui::SameLine();
    ImGui::SetCursorPosX(slider_column);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 2});
    const glm::dvec2 before = layer.speed;
    if (slider(Line("##Speed {}", index).c_str(), layer.speed.x, 0, 2, "speed %.2f")) {
      if (before.y == before.x && !world_->sideways_only) layer.speed.y = layer.speed.x;
      // An endless layer has no right place to be in, so it stays where it is and only its pace changes.
      if (shows_built_in_)
        shift_layer(
            index, (layer.speed - before) * (view_.centre - scene.parallax_origin) / world_->pixels_per_unit);
    }
    ImGui::PopStyleVar();
    for (std::size_t part = index + 1; part < layer_starts_[own + 1]; ++part) {
      scene.layers[part].visible = layer.visible;
      scene.layers[part].speed = layer.speed;
    }
  }
}

void ParallaxDemo::world_layer_controls() {
  const std::vector<NamedLayers::Entry>& entries = named_layers_.entries();
  for (std::size_t index = entries.size(); index-- > 0;) {
    if (bool visible = entries[index].visible; ui::checkbox(Line("##Show {}", index).c_str(), visible)) {
      shell_.defer([this, name = entries[index].name, visible] {
        named_layers_.choose(name, visible);
        if (!world_renderer_) return;
        for (const tiles::WorldRenderer::Held& held : world_renderer_->held())
          named_layers_.apply(held.tiles->map());
      });
    }
    ImGui::SameLine();
    ui::text(entries[index].name.empty() ? std::string_view("(no name)") : entries[index].name);
  }
}

}  // namespace zoetrope::parallax
