#include "inspector.hpp"

#include <fmt/format.h>

#include "zoetrope/app/ui/widgets.hpp"

namespace zoetrope::parallax {
namespace {

namespace ui = app::ui;

constexpr ImU32 object_color = IM_COL32(110, 220, 255, 255);
constexpr ImU32 collision_color = IM_COL32(255, 120, 170, 230);
constexpr ImU32 shade = IM_COL32(10, 12, 20, 170);

const std::string& label_of(const tiles::Object& object) {
  return object.name.empty() ? object.class_name : object.name;
}

void draw_shape(const tiles::PlacedShape& placed, const scene::Camera2D& camera, float pixel_ratio) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto on_screen = [&](glm::dvec2 point) {
    const glm::vec2 at = camera.pixel_of(point) / double{pixel_ratio};
    return ImVec2(at.x, at.y);
  };
  const bool is_object = placed.object != nullptr && placed.collision == nullptr;
  const std::vector<glm::dvec2> ring = placed.shape.outline();
  if (ring.empty()) return;
  const std::size_t sides = ring.size() - (placed.shape.kind == tiles::Shape::Kind::polyline ? 1 : 0);
  for (const ImU32 tint : {shade, is_object ? object_color : collision_color}) {
    if (tint == shade && !is_object) continue;
    if (placed.shape.bounds().diagonal() == 0)
      list.AddCircleFilled(on_screen(ring[0]), tint == shade ? 5.5F : 4, tint);
    for (std::size_t i = 0; i < sides; ++i)
      list.AddLine(on_screen(ring[i]), on_screen(ring[(i + 1) % ring.size()]), tint,
                   tint == shade ? 3.5F : 1.5F);
  }
  if (!is_object || label_of(*placed.object).empty()) return;
  const std::string& label = label_of(*placed.object);
  const ImVec2 corner = on_screen(placed.shape.bounds().min);
  const ImVec2 size = ImGui::CalcTextSize(label.data(), label.data() + label.size());
  ui::need_glyphs(label);
  list.AddRectFilled({corner.x - 1, corner.y - size.y - 5}, {corner.x + size.x + 7, corner.y - 3}, shade, 3);
  list.AddText({corner.x + 3, corner.y - size.y - 4}, object_color, label.data(),
               label.data() + label.size());
}

std::string text_of(const tiles::Property& property) {
  using Type = tiles::Property::Type;
  if (property.type != Type::group && property.type != Type::list) return property.text;
  std::string text;
  for (const tiles::Property& member : property.members.all)
    text += (text.empty() ? "" : ", ") + (member.name.empty() ? "" : member.name + ": ") + text_of(member);
  return "(" + text + ")";
}

Finding finding_of(std::string heading, const std::string& class_name, const tiles::Properties& properties) {
  Finding finding{std::move(heading)};
  if (!class_name.empty()) finding.details.push_back("class: " + class_name);
  for (const tiles::Property& property : properties.all)
    finding.details.push_back(property.name + ": " + text_of(property).substr(0, 200));
  return finding;
}

void find_in_cell(const tiles::Map& map, std::size_t index, glm::dvec2 point, std::vector<Finding>& found) {
  const tiles::Layer& layer = map.scene.layers[index];
  const io::Raster<int>& values = map.layers[index].values;
  const tiles::Point cell = tiles::cell_at(layer, point);
  const tiles::Tile tile = tiles::tile_in(layer, cell);
  const bool has_values = tiles::Box{.max = {values.width, values.height}}.contains(cell);
  const int value = has_values ? values.at(static_cast<int>(cell.x), static_cast<int>(cell.y)) : 0;
  if (tile.picture() == 0 && value == 0) return;

  const tiles::TileInfo* info = tiles::info_of(map, tile);
  const std::string heading = fmt::format("{}: cell {}, {}", layer.name, cell.x, cell.y);
  Finding& finding = found.emplace_back(
      info != nullptr ? finding_of(heading, info->class_name, info->properties) : Finding{heading});
  if (value != 0) finding.details.insert(finding.details.begin(), fmt::format("value {}", value));
  if (const auto name = tiles::name_of(map, tile))
    finding.details.insert(finding.details.begin(), fmt::format("tile {} of {}", name->id, name->tileset));
}

}  // namespace

void draw_shapes(const tiles::Map& map, const tiles::View& view, float pixel_ratio) {
  // Any more would be a blur, and slow.
  constexpr double least_cell_pt = 5;
  constexpr std::size_t most_shapes = 4000;
  ImGui::PushFont(ui::font(ui::Font::small));
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const tiles::Layer& layer = map.scene.layers[index];
    const scene::Camera2D camera = tiles::camera_of(map.scene, layer, view);
    const bool is_of_cells = map.layers[index].kind == tiles::LayerInfo::Kind::tiles;
    if (is_of_cells && layer.tiling.grid.cell_px.x * camera.zoom < least_cell_pt * pixel_ratio) continue;
    const std::vector<tiles::PlacedShape> seen =
        tiles::shapes_in(map, {camera.point_at({0, 0}), camera.point_at(view.size_px)}, index,
                         tiles::TileObjects::collision_and_picture);
    for (std::size_t i = 0; i < std::min(seen.size(), most_shapes); ++i)
      draw_shape(seen[i], camera, pixel_ratio);
  }
  ImGui::PopFont();
}

void find_at(const tiles::Map& map, const tiles::View& view, glm::dvec2 pixel, float pixel_ratio,
             std::vector<Finding>& found) {
  constexpr double slack_pt = 5;
  for (std::size_t index = map.layers.size(); index-- > 0;) {
    const tiles::Layer& layer = map.scene.layers[index];
    const tiles::LayerInfo& info = map.layers[index];
    const scene::Camera2D camera = tiles::camera_of(map.scene, layer, view);
    const glm::dvec2 point = camera.point_at(pixel);
    const std::size_t before = found.size();
    if (info.kind == tiles::LayerInfo::Kind::tiles) find_in_cell(map, index, point, found);
    for (const tiles::Object& object : info.objects) {
      if (!object.shape.contains(point, slack_pt * pixel_ratio / camera.zoom)) continue;
      const std::string heading = fmt::format(
          "{}: {}", layer.name, label_of(object).empty() ? "object " + object.id : label_of(object));
      found.push_back(finding_of(heading, object.name.empty() ? "" : object.class_name, object.properties));
    }
    if (found.size() > before && !info.properties.all.empty())
      found.push_back(finding_of("The layer " + layer.name, info.class_name, info.properties));
  }
  if (!map.properties.all.empty()) found.push_back(finding_of("The map", map.class_name, map.properties));
}

}  // namespace zoetrope::parallax
