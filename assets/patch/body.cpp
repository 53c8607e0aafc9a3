// Clothes, limbs and the lantern.
#include "zoetrope/io/random.hpp"

#include "parts.hpp"

namespace zoetrope::patch::art {
namespace {

using palette::gold;
using palette::gold_ink;
using palette::gold_shadow;
using palette::ink;

constexpr Colour cream = rgb(0xFFF7EE);
constexpr Colour cream_shadow = rgb(0xCDBFE3);
constexpr Colour cream_ink = rgb(0x6C5693);
constexpr Colour lamplight = rgb(0xFFC46B);

void draw_leg(const Pen& pen) {
  const Mask leg = pen.inked(path("9 510 L 45 510 C 44 540 40 560 38 584 L 15 584 C 13 560 10 540 9 510"),
                             downwards(530, 560, {cream_shadow, cream}), cream_ink);
  pen.shade(leg, path("36 510 L 50 510 L 42 590 L 32 590"), cream_shadow * 0.6F, 2);
  const Mask boot = pen.inked(
      path("12 574 L 41 574 C 40 586 42 592 49 599 C 57 608 52 617 38 617 L 20 617 C 8 617 10 604 12 594"),
      downwards(574, 616, {rgb(0x7A4660), rgb(0x9A5A62), rgb(0x6E3C55)}), ink);
  pen.shade(boot, path("0 611 Q 30 615 60 609 L 60 620 L 0 620"), rgb(0x3B2545));
  pen.shade(boot, ellipse({37, 601}, 7, 3), rgb(0xFFD9C4, 0.55F), 1);
  pen.inked(path("10 567 Q 27 571 43 567 Q 47 574 44 580 Q 27 585 9 580 Q 7 573 10 567"),
            downwards(568, 584, {cream, cream_shadow}), cream_ink);
  pen.inked(ellipse({27, 591}, 2.2F, 2.2F), gold, gold_ink);
}

void draw_dress(const Pen& pen) {
  for (int frill = 6; frill >= 0; --frill) {
    const float x = static_cast<float>(frill) * 16;
    for (const Pen& side : pen.both_sides()) {
      const float y = 528 - x * x * 0.0026F;
      side.inked(ellipse({x, y}, 11, 12), downwards(y - 4, y + 9, {cream_shadow, cream}), cream_ink);
    }
  }
  const Mask dress =
      pen.inked(symmetric("0 320 L 36 324 L 44 396 C 72 424 98 462 108 498 C 80 520 40 527 0 527"),
                downwards(390, 526, {rgb(0x2A2B6E), rgb(0x3D3C96), rgb(0x7559C0), rgb(0xD183C6)}), ink);
  io::Random random(5);
  for (int speck = 0; speck < 70; ++speck) {
    const Point at{random.uniform(-100, 100), random.uniform(420, 512)};
    const float size = random.uniform(0.6F, 1.2F);
    const bool bright = speck % 7 == 0;
    pen.shade(dress, bright ? star(at, 4, 6 * size, 1.6F * size) : ellipse(at, size, size),
              bright ? gold : cream * 0.8F);
  }
  for (const Pen& side : pen.both_sides()) {
    side.shade(dress, path("14 410 Q 22 470 20 530 L 38 530 Q 32 460 14 410"), ink * 0.25F, 1);
    side.shade(dress, path("34 410 Q 58 460 64 524 L 82 518 Q 66 456 34 410"), ink * 0.25F, 1);
    side.paint(dress & stroked(side.place(path("0 519 C 40 519 80 512 108 489")), 3), gold);
  }
  pen.shade(dress, ellipse({0, 388}, 90, 36), ink * 0.5F, 4);
  pen.shade(dress, ellipse({-112, 478}, 34, 50), lamplight * 0.5F, 12);
}

void draw_arms(const Pen& pen) {
  const Paint sleeve = downwards(385, 425, {cream_shadow, cream});
  pen.inked(path("84 428 C 96 420 108 426 112 436 C 118 440 117 447 110 448 C 104 456 90 454 86 444"),
            palette::skin, palette::skin_ink);
  pen.inked(path("46 370 L 72 358 C 90 380 102 402 104 422 Q 94 436 78 438 C 62 420 52 396 46 370"), sleeve,
            cream_ink);
  pen.line(path("78 436 Q 94 434 103 421"), 6, palette::teal_shadow, 0.2F);

  pen.inked(
      path("-44 376 L -66 352 C -86 366 -104 374 -122 376 Q -130 392 -122 410 C -94 412 -64 398 -44 376"),
      sleeve, cream_ink);
  pen.inked(path("-124 382 C -134 374 -150 376 -153 387 C -156 398 -146 406 -134 404 L -124 402"),
            palette::skin, palette::skin_ink);
  pen.line(path("-152 390 Q -146 388 -141 391"), 1.4F, palette::skin_ink);
  pen.line(path("-150 397 Q -145 395 -140 397"), 1.4F, palette::skin_ink);
  pen.line(path("-122 377 Q -129 392 -122 409"), 6, palette::teal_shadow, 0.2F);
}

void draw_cape(const Pen& body) {
  for (const Pen& pen : body.both_sides()) {
    const Mask cape =
        pen.inked(path("0 312 L 34 312 C 58 320 76 346 88 378 C 70 398 40 406 18 402 C 8 384 2 360 0 340"),
                  downwards(316, 402, {rgb(0x33358A), rgb(0x4C52B5), rgb(0x5C62C6)}), ink);
    pen.shade(cape, path("34 330 Q 50 366 50 406 L 62 402 Q 56 360 34 330"), ink * 0.25F, 1);
    pen.paint(cape & stroked(pen.place(path("6 340 C 8 360 14 380 22 396 C 42 399 68 392 86 371")), 3), gold);
    pen.line(path("52 329 Q 68 344 76 364"), 3, rgb(0xA9B2FF, 0.55F));
    pen.fill(star({37, 380}, 4, 7, 2), gold);
  }
  for (const Pen& pen : body.both_sides()) {
    const Paint ribbon = downwards(330, 386, {palette::teal_shadow, palette::teal});
    pen.inked(path("0 338 Q 4 364 10 384 L 16 374 L 26 377 Q 16 356 6 336"), ribbon, palette::teal_ink);
    pen.inked(path("0 306 L 40 304 C 52 310 56 320 52 328 C 38 344 12 344 0 330"),
              downwards(312, 334, {cream_shadow, cream}), cream_ink);
    const Mask loop = pen.inked(
        path("3 336 C 12 326 26 324 30 330 C 33 338 32 348 28 353 C 20 355 10 348 3 342"),
        downwards(326, 354, {rgb(0x8AF0DC), palette::teal, palette::teal_shadow}), palette::teal_ink);
    pen.shade(loop, path("3 337 Q 14 334 21 338 Q 14 344 3 342"), palette::teal_ink * 0.45F);
  }
  body.inked(ellipse({0, 339}, 6.5F, 7), downwards(332, 346, {rgb(0xFFF0B8), gold_shadow}), gold_ink);
}

void draw_lantern(const Pen& body) {
  const Pen pen{body.canvas, body.place({-143, 404})};
  const Paint brass{{-20, 0}, {20, 0}, {gold_shadow, rgb(0xFFF0B8), gold, gold_shadow}};
  pen.glow(ellipse({0, 62}, 34, 36), lamplight * 0.6F, 12);
  const Path handle = path("-2 0 C -14 6 -12 22 0 22 C 12 22 14 6 2 0");
  pen.line(handle, 5, gold_ink, 0);
  pen.line(handle, 2.4F, gold, 0);

  const Path glass = symmetric("0 36 L 15 36 C 32 48 32 78 15 90 L 0 90");
  pen.fill(glass, rgb(0xFFBE5C, 0.7F));
  pen.glow(ellipse({0, 64}, 17, 18), rgb(0xFFFBE0), 5);
  pen.inked(star({0, 64}, 5, 14, 7, 0.15F), rgb(0xFFFFFF), rgb(0xFFB94F));
  pen.line(glass, 1.8F, rgb(0xB8722F), 0);
  pen.line(path("-15 45 Q -24 56 -21 72"), 3, rgb(0xFFFFFF, 0.85F));
  pen.inked(symmetric("0 21 C 8 21 12 28 20 34 Q 21 38 17 38 L 0 39"), brass, gold_ink);
  pen.inked(symmetric("0 88 L 17 88 Q 21 92 19 97 L 0 98"), brass, gold_ink);
}

}  // namespace

void draw_body(const Pen& pen) {
  pen.glow(ellipse({0, 615}, 84, 9), rgb(0x140C2E, 0.4F), 5);
  for (const Pen& side : pen.both_sides()) draw_leg(side);
  draw_dress(pen);
  draw_lantern(pen);
  draw_arms(pen);
  draw_cape(pen);
}

}  // namespace zoetrope::patch::art
