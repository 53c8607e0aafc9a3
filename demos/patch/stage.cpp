#include "stage.hpp"

#include <glm/geometric.hpp>

namespace zoetrope::patch::demo {
namespace {

struct BackdropLook {
  glm::vec3 inner;
  glm::vec3 outer;
  float stars = 0;
  float checker = 0;
};

BackdropLook look_of(Backdrop backdrop) {
  if (backdrop == Backdrop::night) return {{0.24F, 0.2F, 0.42F}, {0.055F, 0.06F, 0.14F}, 0.8F};
  if (backdrop == Backdrop::paper) return {{0.99F, 0.97F, 0.93F}, {0.84F, 0.8F, 0.76F}};
  return {glm::vec3(0.42F), glm::vec3(0.42F), 0, 0.14F};
}

}  // namespace

Stage::Stage(gl::Device& device)
    : device_(device),
      quad_(device),
      batch_(device),
      backdrop_(device, {"patch/screen.vert", "patch/backdrop.frag"}),
      piece_(device, {"patch/quad.vert", "patch/piece.frag"}),
      page_(device, {"patch/quad.vert", "patch/piece.frag", {"SHOW_PAGE"}}),
      rect_mark_(device, {"patch/mark.vert", "patch/mark.frag"}),
      cell_marks_(device, {"patch/mark.vert", "patch/mark.frag", {"CELLS"}}),
      difference_(device, {"patch/screen.vert", "patch/difference.frag"}) {}

void Stage::draw_quad(const gl::Program& program, gl::Blend blend, int instances) {
  device_.draw({.program = program,
                .mesh = quad_.mesh(),
                .state = {.blend = blend},
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count,
                .instances = instances});
}

void Stage::draw_area(const gl::Program& program, const io::Rect& area, const Placement& placement,
                      int instances) {
  if (area.empty()) return;
  program.set("u_area", glm::vec4(area.x, area.y, area.width, area.height));
  program.set("u_to_clip", clip_from_pixels(placement.viewport_size) * placement.camera.pixel_from_world());
  draw_quad(program, gl::Blend::premultiplied, instances);
}

void Stage::draw_piece(const gl::Program& program, const gl::Texture& pages, Place offset,
                       const io::Rect& area, const Placement& placement) {
  program.set("u_page", pages);
  program.set("u_layer", static_cast<float>(offset.page));
  program.set("u_offset", glm::vec2(offset.x, offset.y));
  draw_area(program, area, placement);
}

void Stage::draw_backdrop(Backdrop backdrop, const app::Frame& frame) {
  if (backdrop == Backdrop::black || backdrop == Backdrop::white) {
    const gl::Pass clearing(device_,
                            {.clear_color = glm::vec4(glm::vec3(backdrop == Backdrop::white ? 1 : 0), 1)});
    return;
  }
  const BackdropLook look = look_of(backdrop);
  const glm::vec2 centre = (frame.free_min + frame.free_max) / 2.0F;
  const float radius = 0.5F * glm::distance(frame.free_min, frame.free_max);
  backdrop_.set("u_inner", look.inner);
  backdrop_.set("u_outer", look.outer);
  backdrop_.set("u_glow", glm::vec3(centre.x, static_cast<float>(frame.size.y) - centre.y, radius));
  backdrop_.set("u_stars", look.stars);
  backdrop_.set("u_checker", look.checker);
  backdrop_.set("u_pixel_ratio", frame.pixel_ratio);
  draw_quad(backdrop_, gl::Blend::off);
}

void Stage::draw_picture(const SpriteDraw& sprite_draw, Drawing drawing) {
  if (drawing == Drawing::one_quad) {
    const Instance whole{.frame = sprite_draw.frame, .pivot = {0, 0}};
    const auto& [camera, viewport_size, pixelated] = sprite_draw.placement;
    return batch_.draw(sprite_draw.sprite, {&whole, 1}, camera, viewport_size, pixelated);
  }

  const GpuLevel& level = sprite_draw.sprite.levels().front();
  const Place& place = level.frames[sprite_draw.frame].place;
  const io::Rect& overlay = level.frames[sprite_draw.frame].overlay;
  const auto draw_base = [&](const io::Rect& area) {
    draw_piece(piece_, level.pages, level.base, area, sprite_draw.placement);
  };
  if (drawing == Drawing::overdraw) {
    draw_base({0, 0, level.width, level.height});
  } else {
    const std::array xs{0, overlay.x, overlay.right(), level.width};
    const std::array ys{0, overlay.y, overlay.bottom(), level.height};
    for (const int part : {0, 1, 2, 3, 5, 6, 7, 8}) {
      const int column = part % 3;
      const int row = part / 3;
      draw_base({xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]});
    }
  }
  draw_piece(piece_, level.pages, {place.page, place.x - overlay.x, place.y - overlay.y}, overlay,
             sprite_draw.placement);
}

void Stage::mark_rect(const io::Rect& area, const Placement& placement, float pixel_ratio) {
  rect_mark_.set("u_line_width", 2 * pixel_ratio);
  draw_area(rect_mark_, area, placement);
}

void Stage::mark_cells(const SpriteDraw& sprite_draw, const io::Rect& area, int layer, float pixel_ratio) {
  const GpuLevel& level = sprite_draw.sprite.levels().front();
  const Place& block = level.frames[sprite_draw.frame].place;
  const Place& first_block = level.frames.front().place;
  const int columns = level.cell.cells_across(level.width);
  cell_marks_.set("u_index", level.index_pages);
  cell_marks_.set("u_block", glm::ivec3(block.x, block.y, block.page));
  cell_marks_.set("u_first_block", glm::ivec3(first_block.x, first_block.y, first_block.page));
  cell_marks_.set("u_cells", glm::ivec3(columns, level.cell.size, level.cell.stored_size()));
  cell_marks_.set("u_layer", layer);
  cell_marks_.set("u_line_width", 0.5F * pixel_ratio);
  draw_area(cell_marks_, area, sprite_draw.placement, columns * level.cell.cells_across(level.height));
}

void Stage::mark_picture(const SpriteDraw& sprite_draw, float pixel_ratio) {
  const io::Rect whole{0, 0, sprite_draw.sprite.width(), sprite_draw.sprite.height()};
  const io::Rect& overlay = sprite_draw.sprite.levels().front().frames[sprite_draw.frame].overlay;
  switch (sprite_draw.sprite.layout()) {
    case Layout::whole: return mark_rect(whole, sprite_draw.placement, pixel_ratio);
    case Layout::rectangles: return mark_rect(overlay, sprite_draw.placement, pixel_ratio);
    case Layout::cells: return mark_cells(sprite_draw, whole, -1, pixel_ratio);
  }
}

void Stage::draw_atlas(const SpriteDraw& sprite_draw, const AtlasLayout& layout, float pixel_ratio) {
  const GpuLevel& level = sprite_draw.sprite.levels().front();
  const Piece& piece = level.frames[sprite_draw.frame];
  const auto draw_pages = [&](const gl::Texture& pages, const std::vector<io::Rect>& areas) {
    for (int page = 0; page < std::ssize(areas); ++page)
      draw_piece(page_, pages, {page, -areas[page].x, -areas[page].y}, areas[page], sprite_draw.placement);
  };
  const auto mark_piece = [&](const std::vector<io::Rect>& pages, int width, int height) {
    const io::Rect& page = pages[piece.place.page];
    mark_rect({page.x + piece.place.x, page.y + piece.place.y, width, height}, sprite_draw.placement,
              pixel_ratio);
  };

  draw_pages(level.pages, layout.pages);
  if (sprite_draw.sprite.layout() == Layout::whole)
    return mark_piece(layout.pages, level.width, level.height);
  if (sprite_draw.sprite.layout() == Layout::rectangles)
    return mark_piece(layout.pages, piece.overlay.width, piece.overlay.height);
  for (int layer = 0; layer < level.pages.layers(); ++layer)
    mark_cells(sprite_draw, layout.pages[layer], layer, pixel_ratio);
  draw_pages(level.index_pages, layout.index_pages);
  mark_piece(layout.index_pages, level.cell.cells_across(level.width), level.cell.cells_across(level.height));
}

void Stage::draw_difference(const SpriteDraw& sprite_draw, Drawing drawing, const Sprite& reference) {
  const glm::ivec2 size = sprite_draw.placement.viewport_size;
  const auto draw_into = [&](gl::Target& target, const SpriteDraw& drawn, Drawing way) {
    if (target.width() != size.x || target.height() != size.y) {
      target = gl::Target(device_, {.width = size.x, .height = size.y});
    }
    const gl::Pass pass(device_, {.target = &target, .clear_color = glm::vec4(0)});
    draw_picture(drawn, way);
  };
  draw_into(targets_[0], sprite_draw, drawing);
  draw_into(targets_[1], {reference, sprite_draw.frame, sprite_draw.placement}, Drawing::one_quad);
  difference_.set("u_picture", targets_[0].texture());
  difference_.set("u_reference", targets_[1].texture());
  draw_quad(difference_, gl::Blend::off);
}

}  // namespace zoetrope::patch::demo
