#include "diagrams.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/grass/draw/classic_blades.hpp"

namespace zoetrope::grass {
namespace {

namespace ui = app::ui;

constexpr ImU32 leaf_green = IM_COL32(112, 176, 72, 255);

/// A dark card in the middle of the room, `aspect` times as wide as it is tall if that fits.
ui::Room draw_board(const app::Frame& frame, float aspect, float tallest) {
  ui::Room board(frame);
  const float height = std::min(board.size.y, tallest);
  const glm::vec2 size(std::min(aspect * height, board.size.x), height);
  board.min += (board.size - size) / 2.0F;
  board.size = size;
  ImGui::GetBackgroundDrawList()->AddRectFilled(ui::to_imgui(board.min), ui::to_imgui(board.min + size),
                                                IM_COL32(21, 23, 32, 190), 12);
  return board;
}

/// `spine` gives the way from the root, for a share of a blade of length 1; y is up. Returns its length.
template <class Spine>
float draw_stem(glm::vec2 root, float scale, Spine spine) {
  constexpr int segments = 12;
  const auto place = [&](int joint) {
    return root + spine(static_cast<float>(joint) / segments) * glm::vec2(scale, -scale);
  };
  ui::draw_line(root, root - glm::vec2(0, scale), ui::color::dim, 1);
  float length = 0;
  for (int joint = 0; joint < segments; ++joint) {
    const float along = static_cast<float>(joint) / segments;
    ImGui::GetBackgroundDrawList()->AddLine(ui::to_imgui(place(joint)), ui::to_imgui(place(joint + 1)),
                                            leaf_green, 2 + 0.05F * scale * (1 - along * along));
    length += glm::distance(place(joint), place(joint + 1)) / scale;
  }
  for (int joint = 0; joint <= segments; joint += 2) ui::draw_dot(place(joint), ui::color::text, 3);
  return length;
}

}  // namespace

void draw_blade_diagram(const app::Frame& frame, float apart) {
  const ui::Room board = draw_board(frame, 0.62F, 560);
  const glm::vec2 root = board.min + board.size * glm::vec2(0.5F, 0.94F);
  const float gap = 0.075F * board.size.y * apart;
  const glm::vec2 scale(0.15F * board.size.x, 4 * gap - 0.87F * board.size.y);
  for (int triangle = 0; triangle < 5; ++triangle) {
    std::array<glm::vec2, 3> corners{};
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec2 shape = classic_blade[3 * triangle + corner];
      const float aside = triangle == 4 ? 0 : triangle % 2 == 0 ? -0.7F : 0.7F;
      corners[corner] = root + glm::vec2(shape.x * (1 - shape.y * shape.y), shape.y) * scale +
                        gap * glm::vec2(aside, -static_cast<float>(triangle));
    }
    ImGui::GetBackgroundDrawList()->AddTriangleFilled(ui::to_imgui(corners[0]), ui::to_imgui(corners[2]),
                                                      ui::to_imgui(corners[1]), leaf_green);
    for (int corner = 0; corner < 3; ++corner)
      ui::draw_line(corners[corner], corners[(corner + 1) % 3], ui::color::text, 1);
    const glm::vec2 middle = (corners[0] + corners[1] + corners[2]) / 3.0F;
    for (int corner = 0; corner < 3; ++corner) {
      ui::draw_dot(corners[corner], ui::color::accent, 3.5F);
      if (apart < 0.5F) continue;
      const ui::Line number("{}", 3 * triangle + corner + 1);
      const ImVec2 size = ImGui::CalcTextSize(number.c_str());
      const glm::vec2 beside(corners[corner].x < middle.x ? -size.x - 7 : 7, -size.y / 2);
      ImGui::GetBackgroundDrawList()->AddText(ui::to_imgui(corners[corner] + beside), ui::color::text,
                                              number.c_str());
    }
  }
}

void draw_wind_diagram(const app::Frame& frame, float wind) {
  const ui::Room board = draw_board(frame, 1.8F, 360);
  const float scale = std::min(0.66F * board.size.y, 0.34F * board.size.x);
  const float gust = wind * (0.85F + 0.15F * static_cast<float>(std::sin(2.2 * frame.time_s)));
  const auto show = [&](float across, const char* name, auto spine) {
    const glm::vec2 root = board.min + glm::vec2(across * board.size.x, (board.size.y + scale) / 2 - 8);
    const float length = draw_stem(root, scale, spine);
    ui::draw_label(root + glm::vec2(-12, 14), ui::Line("{}: {:.0f}% long", name, 100 * length), {0, 0});
  };
  show(0.08F, "Shear", [&](float along) { return glm::vec2(1.2F * gust * along * along, along); });
  const float tip_rad = 2.1F * gust + 1e-3F;
  show(0.6F, "Bend", [&](float along) {
    return glm::vec2(1 - std::cos(tip_rad * along), std::sin(tip_rad * along)) / tip_rad;
  });
}

}  // namespace zoetrope::grass
