// Hair, as locks: each a translucent ribbon around a spine, under dozens of single strands.
#include <algorithm>
#include <array>

#include "zoetrope/io/random.hpp"

#include "parts.hpp"

namespace zoetrope::patch::art {
namespace {

constexpr int joints = 40;
constexpr Colour hair_ink = rgb(0x8A3A6B);
constexpr Colour hair_shadow = rgb(0xB9508A);
constexpr Colour hair_light = rgb(0xFFF3E6);

struct Lock {
  std::string_view spine;
  float width;
  float shadow = 0;  ///< How far it lies in the shade of others.
};

struct Look {
  std::vector<Colour> colours;  ///< From root to tip; their alpha is the ribbon's.
  float widest_at = 0.5F;
  float shine_at = 0.4F;
  float stray = 1.5F;  ///< How far strands wander from the lock at its tip, in pixels.
};

float fraction(int joint) { return static_cast<float>(joint) / (joints - 1); }
float bump(float t, float centre, float reach) {
  return std::exp(-(t - centre) * (t - centre) / (reach * reach));
}

/// A lock in place. at() takes `across` from -1 to 1.
struct Ribbon {
  Path spine;
  Path normals;
  std::vector<float> radii;

  Ribbon(Path points, float width, float widest_at) : spine(std::move(points)) {
    for (int joint = 0; joint < joints; ++joint) {
      const Point run = spine[std::min(joint + 1, joints - 1)] - spine[std::max(joint - 1, 0)];
      normals.push_back(Point{run.y, -run.x} * (1 / run.length()));
      const float t = fraction(joint);
      const float past = (t - widest_at) / (1 - widest_at);
      const float swell = t < widest_at ? 0.15F + 0.85F * std::sin(t / widest_at * pi / 2) : 1 - past * past;
      radii.push_back(width / 2 * swell);
    }
  }

  Point at(int joint, float across) const { return spine[joint] + normals[joint] * (radii[joint] * across); }

  Path outline(float from = -1, float to = 1) const {
    Path points;
    for (int joint = 0; joint < joints; ++joint) points.push_back(at(joint, from));
    for (int joint = joints - 1; joint >= 0; --joint) points.push_back(at(joint, to));
    return points;
  }
};

Colour tinted(Colour colour, Colour tint, float amount) { return mix(colour, tint * colour.a, amount); }

void draw_strands(Canvas& canvas, const Ribbon& ribbon, const std::vector<Colour>& colours, const Look& look,
                  const Lock& lock, io::Random random) {
  Path points(joints);
  std::vector<Colour> shades(joints);
  for (int strand = 0; strand < static_cast<int>(lock.width * 1.5F); ++strand) {
    const float across = random.uniform(-1, 1);
    const float tone = random.uniform(-1, 1);
    const float side = random.uniform(-1, 1);
    const float stray = look.stray * side * random.uniform(0.2F, 1.6F);
    const float length = random.uniform(0.8F, 1.02F);
    const float shine_at = look.shine_at + random.uniform(-0.03F, 0.03F);
    for (int joint = 0; joint < joints; ++joint) {
      const float t = fraction(joint);
      points[joint] = ribbon.at(joint, across) + ribbon.normals[joint] * (stray * t * t);
      Colour colour = ramp(colours, t);
      colour = colour * (1 / colour.a);
      colour = tone < 0 ? mix(colour, hair_shadow, -0.36F * tone * (1 - 0.7F * t))
                        : mix(colour, hair_light, 0.3F * tone);
      colour = mix(colour, hair_light,
                   bump(t, shine_at, 0.05F) * (1 - lock.shadow) * (1 - 0.6F * across * across));
      shades[joint] = colour * ((0.62F - 0.3F * t) * std::clamp((length - t) * 6, 0.0F, 1.0F));
    }
    canvas.strand(points, shades);
  }
}

void draw_lock(Canvas& canvas, const Path& spine, const Lock& lock, const Look& look, int seed) {
  const Ribbon ribbon(spine, lock.width, look.widest_at);
  std::vector<Colour> colours = look.colours;
  for (Colour& colour : colours) colour = tinted(colour, hair_shadow, lock.shadow * colour.a * 0.9F);
  canvas.paint(filled(ribbon.outline()), {spine.front(), spine.back(), colours});
  draw_strands(canvas, ribbon, colours, look, lock, io::Random(7, seed));

  Path edge(joints);
  std::vector<Colour> inks(joints);
  for (const float across : {-1.0F, 1.0F}) {
    for (int joint = 0; joint < joints; ++joint) {
      const float t = fraction(joint);
      const float alpha = ramp(colours, t).a;
      edge[joint] = ribbon.at(joint, across);
      inks[joint] = hair_ink * (0.8F * std::min(1.0F, 2.2F * t) * alpha * alpha);
    }
    canvas.strand(edge, inks);
  }
}

template <std::size_t Count>
void draw_locks(const Pen& pen, const std::array<Lock, Count>& locks, const Look& look) {
  int seed = 0;
  for (const Lock& lock : locks)
    draw_lock(pen.canvas, pen.place(resampled(path(lock.spine), joints)), lock, look, ++seed);
}

constexpr std::array<Lock, 7> fringe{{
    {"14 66 C 78 70 112 130 100 226", 44, 0.12F},
    {"-22 66 C -84 72 -114 132 -100 228", 44, 0.12F},
    {"4 66 C 56 80 84 130 76 200", 50, 0.06F},
    {"-16 66 C -64 82 -86 132 -72 202", 50, 0.06F},
    {"-2 66 C 30 90 50 136 36 196", 46},
    {"-12 66 C -40 92 -52 140 -38 192", 42},
    {"-6 66 C -14 110 -16 170 6 218", 44},
}};

/// A wave runs from root to tip and bends the spine as it goes, so the hair keeps its length.
Path swayed(const Path& spine, float phase, float strength) {
  Path bent{spine.front()};
  for (int joint = 1; joint < joints; ++joint) {
    const float t = fraction(joint);
    const float bend =
        t * (0.17F + 0.42F * t) * std::sin(phase - 6.2F * t) + 0.09F * t * t * std::sin(2 * phase - 10 * t);
    bent.push_back(bent.back() + (spine[joint] - spine[joint - 1]).turned(strength * bend));
  }
  return bent;
}

void draw_bow(const Pen& head) {
  const Pen bow{head.canvas, head.place({92, 92}), {}, 0.72F};
  for (const Pen& pen : bow.both_sides()) {
    const Mask loop = pen.inked(path("4 -4 C 16 -24 38 -34 46 -26 C 54 -14 54 10 46 19 C 36 26 16 16 4 5"),
                                downwards(-30, 24, {rgb(0x8AF0DC), palette::teal, palette::teal_shadow}),
                                palette::teal_ink);
    pen.shade(loop, path("4 -2 Q 20 -12 32 -8 Q 22 -3 16 0 Q 26 3 32 9 Q 16 9 4 3"),
              palette::teal_ink * 0.5F);
    pen.line(path("22 -18 Q 34 -27 42 -23"), 3, rgb(0xFFFFFF, 0.7F));
  }
  bow.inked(ellipse({}, 9, 11), downwards(-10, 10, {rgb(0xFFF0B8), palette::gold_shadow}), palette::gold_ink);
  bow.fill(ellipse({-3, -4}, 2.5F, 3), rgb(0xFFFFFF, 0.9F));
}

void draw_sparks(const Pen& pen, float phase) {
  io::Random random(11);
  for (int spark = 0; spark < 9; ++spark) {
    const float age = std::fmod(phase / (2 * pi) + static_cast<float>(spark) / 9, 1.0F);
    const Point at = Point{random.uniform(150, 228), random.uniform(190, 350)} + Point{18, -30} * age;
    const float size = random.uniform(5, 9) * std::sin(age * pi);
    pen.glow(ellipse(at, size * 0.6F, size * 0.6F), rgb(0xFFE6A8, 0.6F), 2);
    pen.fill(star(at, 4, size, size * 0.26F), rgb(0xFFFBE8));
  }
}

}  // namespace

void draw_ponytail(const Pen& pen, float phase) {
  static constexpr std::array<Lock, 11> locks{{
      {"92 92 C 140 70 156 130 150 196 C 146 250 134 296 156 346", 38, 0.8F},
      {"92 92 C 146 54 178 110 172 186 C 168 250 152 306 186 372", 46, 0.6F},
      {"92 90 C 146 30 212 72 212 156 C 212 210 210 250 246 288", 30, 0.45F},
      {"92 90 C 146 40 196 84 192 172 C 190 240 184 304 224 364", 46, 0.3F},
      {"92 92 C 140 62 166 116 162 182 C 158 232 168 276 160 322", 26, 0.15F},
      {"92 90 C 146 34 206 78 202 162 C 200 226 200 276 238 330", 28},
      {"92 90 C 144 48 186 92 182 172 C 178 240 186 296 200 348", 28},
      {"92 90 C 144 32 210 56 220 126 C 224 168 224 200 246 232", 11},
      {"92 90 C 146 38 198 80 196 156 C 194 204 212 254 218 300", 13},
      {"92 90 C 138 30 204 44 226 102 C 234 126 234 148 244 172", 3},
      {"92 92 C 136 80 146 140 142 200 C 140 246 148 284 138 330", 7},
  }};
  const Look look{.colours = {rgb(0xE8719C), rgb(0xFF93AC, 0.97F), rgb(0xFF9FB8, 0.72F), rgb(0xC99AFA, 0.4F),
                              rgb(0x6FD8FF, 0.3F)},
                  .widest_at = 0.42F,
                  .shine_at = 0.25F,
                  .stray = 14};
  int seed = 0;
  for (const Lock& lock : locks) {
    io::Random random(3, ++seed);
    const float lag = random.uniform(0, 0.9F);
    const Path spine = swayed(resampled(path(lock.spine), joints), phase - lag, random.uniform(0.8F, 1.05F));
    draw_lock(pen.canvas, pen.place(spine), lock, look, seed);
  }
  draw_sparks(pen, phase);
}

void draw_back_hair(const Pen& pen) {
  pen.inked(symmetric("0 54 C 84 52 126 100 125 186 C 124 240 124 290 92 318 Q 50 330 0 322"),
            downwards(60, 320, {rgb(0xE8769E), rgb(0xD96B98), rgb(0x8F3F7E)}), hair_ink);
  static constexpr std::array<Lock, 3> locks{{
      {"60 160 C 96 210 104 290 62 334", 36, 0.8F},
      {"70 110 C 128 160 112 270 136 312", 28, 0.45F},
      {"40 76 C 124 100 132 260 96 334", 36, 0.3F},
  }};
  const Look look{.colours = {rgb(0xE8719C), rgb(0xFB8FAB), rgb(0xFF9DB0), rgb(0xD39BF2, 0.9F)},
                  .shine_at = 0.26F,
                  .stray = 3};
  for (const Pen& side : pen.both_sides()) draw_locks(side, locks, look);
}

void draw_fringe_shadow(const Pen& pen, const Mask& face) {
  for (const Lock& lock : fringe) {
    Path spine = resampled(path(lock.spine), joints);
    for (Point& point : spine) point = point + Point{2, 9};
    pen.shade(face, Ribbon(spine, lock.width + 4, 0.55F).outline(), palette::skin_shadow * 0.8F, 1);
  }
}

void draw_front_hair(const Pen& pen) {
  const std::vector<Colour> colours{rgb(0xE8719C), rgb(0xFB8FAB), rgb(0xFF9DB0), rgb(0xFFB4B4, 0.9F)};
  pen.fill(symmetric("0 60 C 60 58 104 90 112 150 Q 60 120 0 130"), rgb(0xE8769E));
  static constexpr std::array<Lock, 2> temple{{
      {"50 84 C 116 120 110 250 76 318", 32, 0.1F},
      {"80 130 C 104 180 102 240 86 282", 11},
  }};
  for (const Pen& side : pen.both_sides())
    draw_locks(side, temple, {.colours = colours, .shine_at = 0.24F, .stray = 4});
  draw_locks(pen, fringe, {.colours = colours, .widest_at = 0.55F, .shine_at = 0.42F, .stray = 3});

  static constexpr std::array<Lock, 3> wisps{{
      {"-6 68 C 0 28 -34 6 -62 34", 12},
      {"-4 80 C 14 120 24 170 18 208", 7},
      {"-14 80 C -44 110 -62 160 -56 204", 6},
  }};
  draw_locks(pen, wisps, {.colours = colours});

  // Brows show through the fringe.
  for (const Pen& side : pen.both_sides()) side.line(path("30 181 Q 50 170 72 183"), 3, hair_ink * 0.55F);

  draw_bow(pen);
  const Paint gilt = downwards(142, 176, {rgb(0xFFF3C0), palette::gold, palette::gold_shadow});
  pen.inked(star({-88, 158}, 5, 16, 8.5F, -0.3F), gilt, palette::gold_ink);
  pen.fill(ellipse({-91, 154}, 2.5F, 2.5F), rgb(0xFFFFFF, 0.9F));
}

}  // namespace zoetrope::patch::art
