// The face.
#include "parts.hpp"

namespace zoetrope::patch::art {
namespace {

constexpr Colour lash = rgb(0x41203F);
constexpr Colour white = rgb(0xFFFFFF);

void draw_iris(const Pen& pen, const Mask& opening) {
  const Point centre{48, 236};
  pen.shade(opening, ellipse(centre, 21.5F, 27), rgb(0x1B2558));
  const Mask iris = opening & pen.mask(ellipse(centre, 19.8F, 25.3F));
  pen.paint(iris, downwards(212, 262, {rgb(0x1F2466), rgb(0x27599F), rgb(0x2FB4C8), rgb(0x9BF7DE)}));
  for (int ray = 0; ray < 9; ++ray) {
    const Point outward = Point{0, 1}.turned(static_cast<float>(ray - 4) * 0.3F);
    pen.paint(iris & stroked(pen.place({centre + outward * 13, centre + outward * 21}), 1.6F, 0.8F),
              rgb(0xD6FFF0, 0.4F));
  }
  pen.shade(iris, ellipse(centre + Point{0, -2}, 9, 13), rgb(0x171A4D, 0.92F), 1);
  pen.shade(iris, ellipse(centre + Point{0, 19}, 11, 5), rgb(0xF2FFD9, 0.7F), 2);

  // The light comes from the same side in both eyes.
  const auto glint = [&](float x, float y) { return centre + Point{x * pen.side, y}; };
  pen.shade(opening, ellipse(glint(-8, -11), 7, 7.5F), white);
  pen.shade(opening, ellipse(glint(12, -4), 3, 4.5F), rgb(0xFFB3DA, 0.7F));
  pen.shade(opening, star(glint(9, 11), 4, 6, 1.9F), white);
}

void draw_eye(const Pen& pen, Eyes eyes) {
  if (eyes == Eyes::shut) {
    pen.line(path("23 242 C 36 256 62 256 79 238"), 6, lash);
    pen.fill(path("68 245 Q 78 246 86 241 Q 80 252 64 251"), lash);
    return;
  }
  const bool open = eyes == Eyes::open;
  const Path lid = path(open ? "23 228 C 28 204 66 198 79 230" : "23 238 C 34 227 64 224 79 236");
  Path outline = path("78 234 C 77 250 70 260 60 262 L 38 262 C 28 258 23 246 23 238");
  outline.insert(outline.end(), lid.begin(), lid.end());
  const Mask opening = pen.mask(outline);
  pen.paint(opening, downwards(208, 238, {rgb(0xB9B2DC), rgb(0xFFFDFC)}));
  draw_iris(pen, opening);

  pen.line(lid, 7.5F, downwards(205, 240, {lash, lash, rgb(0x84384F)}), 0.75F);
  if (open) {
    pen.fill(path("66 210 Q 78 217 88 215 Q 85 222 79 224 Q 81 234 76 244 Q 76 228 66 216"), lash);
    pen.fill(path("58 207 Q 69 209 76 203 Q 74 211 68 215"), lash);
    pen.line(path("30 205 Q 46 194 64 199"), 1.5F, palette::skin_ink * 0.6F);
  } else {
    pen.fill(path("66 228 Q 78 232 87 228 Q 83 238 76 238"), lash);
  }
  pen.line(path("38 263 Q 52 266 66 260"), 2, palette::skin_ink);
}

void draw_mouth(const Pen& pen) {
  const Path outline = symmetric("0 278 Q 7 278 11 276 C 12 286 6 292 0 292");
  const Mask mouth = pen.mask(outline);
  pen.paint(mouth, rgb(0xB23F5C));
  pen.shade(mouth, ellipse({0, 291}, 10, 7), rgb(0xFF8F9A));
  pen.line(outline, 1.4F, rgb(0x8A3A52), 0);
}

}  // namespace

void draw_face(const Pen& pen, Eyes eyes) {
  const Mask face =
      pen.inked(symmetric("0 100 C 60 100 98 130 99 190 C 100 220 101 248 88 272 C 72 299 30 311 0 312"),
                palette::skin, palette::skin_ink);
  draw_fringe_shadow(pen, face);
  for (const Pen& side : pen.both_sides()) {
    side.shade(face, ellipse({108, 240}, 16, 70), palette::skin_shadow * 0.7F, 4);
    side.shade(face, ellipse({62, 274}, 20, 10), rgb(0xFF8C9C, 0.6F), 5);
    for (const float x : {54.0F, 61.0F, 68.0F})
      side.line({{x + 2, 270}, {x - 1, 278}}, 1.5F, rgb(0xEE6680, 0.6F));
    draw_eye(side, eyes);
  }
  pen.glow(ellipse({0, 262}, 3.5F, 2.5F), rgb(0xF2989A, 0.9F), 1);
  pen.fill(ellipse({-1, 259}, 1.4F, 1.4F), white);
  draw_mouth(pen);
}

}  // namespace zoetrope::patch::art
