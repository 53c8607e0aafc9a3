// Frame animation stored as its changes
//
// In most frame animation, most of the picture stands still. So store the first frame
// whole, and of each frame only the rectangle that differs: its patch. The fragment
// shader then picks the base or the patch for each pixel, all within one quad.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/app/lesson.hpp"

using namespace zoetrope;

constexpr float tau = 6.2831853F;
constexpr int width = 192;
constexpr int height = 448;
constexpr int frame_count = 20;

// 1. Some frames
// A game would load its frames from files. These are painted with one brush, a rounded
// box with a soft edge. Colours have premultiplied alpha, so that filtering leaves no
// dark fringe. Only the flame moves, and the glass round it is translucent.
void paint(io::Image& image, glm::vec2 centre, glm::vec2 half_size, float radius,
           glm::vec4 color, float softness = 1) {
  const glm::ivec2 first = glm::max(centre - half_size - softness, 0.0F);
  const glm::ivec2 end = glm::min(centre + half_size + softness, {width, height});
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const glm::vec2 beyond = glm::abs(glm::vec2(x, y) + 0.5F - centre) - half_size;
      const float distance = glm::length(glm::max(beyond + radius, 0.0F)) - radius;
      const float alpha = color.a * glm::smoothstep(-softness, softness, -distance);
      io::Rgba& pixel = image.at(x, y);
      const glm::u8vec4 mixed = glm::mix(glm::vec4(pixel.r, pixel.g, pixel.b, pixel.a),
                                         glm::vec4(glm::vec3(color), 1) * 255.0F, alpha);
      pixel = {mixed.r, mixed.g, mixed.b, mixed.a};
    }
  }
}

io::Image paint_lantern() {
  const glm::vec4 iron(0.45, 0.24, 0.18, 1);
  const glm::vec4 brass(0.88, 0.6, 0.26, 1);
  io::Image image(width, height);
  paint(image, {96, 320}, {64, 84}, 64, {1, 0.55, 0.2, 0.4}, 30);  // Glow
  paint(image, {96, 320}, {54, 66}, 22, {1, 0.7, 0.3, 0.25});      // Glass
  paint(image, {96, 330}, {30, 36}, 30, {1, 0.85, 0.4, 0.5}, 28);
  paint(image, {56, 306}, {3, 32}, 3, {1, 1, 1, 0.35});
  for (int link = 0; link < 14; ++link)
    paint(image, {96, 8 + 15 * link}, {link % 2 == 0 ? 5 : 2, 10}, 2, brass);
  for (int tier = 0; tier < 4; ++tier)
    paint(image, {96, 218 + 11 * tier}, {14 + 17 * tier, 7}, 6, tier % 2 ? brass : iron);
  for (const int x : {42, 150}) paint(image, {x, 320}, {4, 64}, 2, iron);
  paint(image, {96, 398}, {44, 8}, 6, iron);
  paint(image, {96, 386}, {62, 7}, 6, brass);
  return image;
}

io::Image paint_frame(io::Image lantern, int frame) {
  const float phase = tau * frame / frame_count;
  const std::array<glm::vec4, 3> colors = {
      {{1, 0.36, 0.1, 1}, {1, 0.68, 0.15, 1}, {1, 0.95, 0.65, 1}}};
  for (int coat = 0; coat < 3; ++coat) {
    for (int blob = 0; blob < 24; ++blob) {
      const float up = blob / 24.0F;
      const float sway = 12 * up * std::sin(phase - 5 * up);
      const float reach = (66 - 15 * coat + 7 * std::sin(2 * phase)) * up;
      const float radius = (28 - 6 * coat) * (1 - up);
      paint(lantern, {96 + sway, 348 - reach}, glm::vec2(radius), radius, colors[coat]);
    }
  }
  const float open = frame >= frame_count - 2 ? 1.5F : 5;  // It blinks.
  for (const int x : {87, 105})
    paint(lantern, {x, 346 + 2 * std::sin(phase)}, {3, open}, 1.5F, {0.3, 0.1, 0.1, 1});
  return lantern;
}

// 2. Find what changed
// Take the bounding box of the pixels that differ from the base, and grow it by one
// pixel. A bilinear sample reads 2x2 pixels. With that margin, every sample that touches
// a change finds all four of its pixels inside the patch, so no seam can show.
io::Rect changed_area(const io::Image& base, const io::Image& frame) {
  glm::ivec2 first(width, height);
  glm::ivec2 end(0);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (frame.at(x, y) == base.at(x, y)) continue;
      first = glm::min(first, {std::max(x - 1, 0), std::max(y - 1, 0)});
      end = glm::max(end, {std::min(x + 2, width), std::min(y + 2, height)});
    }
  }
  const glm::ivec2 size = glm::max(end - first, 0);
  return {first.x, first.y, size.x, size.y};
}

// 3. Pack an atlas
// The base goes in the corner of one texture, and the patches fill shelves beside it.
// For each frame, remember where its patch belongs in the picture and where it lies in
// the atlas. Whole frames would take more than six times this memory.
struct Patch {
  io::Rect area;
  glm::ivec2 in_atlas;
};

struct Pack {
  io::Image atlas{576, height};
  std::vector<Patch> patches;

  void store(const io::Image& frame, const io::Rect& area, glm::ivec2 to) {
    for (int y = 0; y < area.height; ++y)
      std::copy_n(&frame.at(area.x, area.y + y), area.width, &atlas.at(to.x, to.y + y));
  }
};

Pack pack_frames() {
  const io::Image lantern = paint_lantern();
  const io::Image base = paint_frame(lantern, 0);
  Pack pack;
  pack.store(base, {0, 0, width, height}, {0, 0});
  glm::ivec2 next(width, 0);
  int shelf_bottom = 0;
  for (int number = 0; number < frame_count; ++number) {
    const io::Image frame = paint_frame(lantern, number);
    const io::Rect area = changed_area(base, frame);
    if (next.x + area.width > pack.atlas.width) next = {width, shelf_bottom};
    shelf_bottom = std::max(shelf_bottom, next.y + area.height);
    if (shelf_bottom > pack.atlas.height) throw io::Error("atlas", "is too small");
    pack.store(frame, area, next);
    pack.patches.push_back({area, next});
    next.x += area.width;
  }
  return pack;
}

// 4. Upload once
// The atlas is filtered, since the sprites are scaled and rotated. The only mesh is a
// square from (0, 0) to (1, 1).
struct Lesson {
  gl::Device& device;
  Pack pack = pack_frames();
  gl::Texture atlas{device,
                    {.width = pack.atlas.width,
                     .height = pack.atlas.height,
                     .sampling = gl::smooth,
                     .contents = io::bytes_of(pack.atlas.pixels)}};
  gl::Quad quad{device};
  gl::Program program{device, {"lessons/patch.vert", "lessons/patch.frag"}};

  void draw(const app::Frame& frame) const;
};

// 5. One quad for each sprite
// Drawing the patch over the base would be simpler, and wrong: the base would show
// through wherever the patch is translucent. So each lantern is drawn once, and showing
// another frame only changes two uniforms.
void Lesson::draw(const app::Frame& frame) const {
  const float half_width = 0.5F * height * frame.size.x / frame.size.y;
  const glm::mat4 view = glm::ortho<float>(-half_width, half_width, height, 0);
  program.set("u_atlas", atlas);
  program.set("u_picture_size", glm::vec2(width, height));

  for (const int place : {-2, 2, -1, 1, 0}) {
    const double time_s = frame.time_s + 0.37 * (place + 2);
    const Patch& patch =
        pack.patches[static_cast<int>(std::fmod(time_s * 15, frame_count))];
    const io::Rect& area = patch.area;
    program.set("u_patch", glm::vec4(area.x, area.y, area.right(), area.bottom()));
    program.set("u_patch_in_atlas", glm::vec2(patch.in_atlas));

    const auto swing = static_cast<float>(0.06 * std::sin(1.6 * time_s));
    glm::mat4 matrix = glm::translate(view, {0.4F * half_width * place, -10, 0});
    matrix = glm::rotate(matrix, swing, {0, 0, 1});
    matrix = glm::scale(matrix, glm::vec3(1 - 0.22F * std::abs(place)));
    program.set("u_matrix", glm::translate(matrix, {-width / 2, 0, 0}));
    device.draw({.program = program,
                 .mesh = quad.mesh(),
                 .state = {.blend = gl::Blend::premultiplied},
                 .primitive = gl::Primitive::triangle_strip,
                 .count = gl::Quad::count});
  }
}

int main(int argc, char** argv) { return app::run_lesson<Lesson>(argc, argv, "patch"); }

// Things to try
// - See each frame's patch: change `o_color = color;` to
//   `o_color = in_patch ? color.bgra : color;`.
// - Draw the patch over the base, the wrong way: change `o_color = color;` to
//   `o_color = in_patch ? color + (1.0 - color.a) * read(v_pixel) : color;`.
// - See the atlas's shelves: change `read(source)` to `read(pixel + vec2(192.0, 0.0))`.

// What tuned adds
// One rectangle wastes space when two distant parts move, and repeats what several frames
// share. The demo's `tuned` mode cuts frames into small cells, stores each distinct cell
// once, and looks them up through an index texture. It also packs mip levels, and draws
// thousands of sprites in one call.
//
// Diagram: `docs/images/patch-idea.svg`
//
// Read `shaders/patch/tuned.frag` and `shaders/patch/level.glsl`, then
// `docs/optimisations.md`.
