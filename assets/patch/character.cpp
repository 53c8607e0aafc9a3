#include "character.hpp"

#include <map>

#include "parts.hpp"

namespace zoetrope::patch::art {
namespace {

constexpr io::Rect picture{0, 0, 512, 640};
constexpr io::Rect ponytail_area{288, 0, 224, 440};
constexpr int frame_count = 50;
constexpr double frame_ms = 40;
constexpr int blink_frame = 36;

Pen body_pen(Canvas& canvas) { return {canvas, {210, 0}}; }
Pen head_pen(Canvas& canvas) { return {canvas, {210, 2}, {0, 310}, -0.06F}; }

Eyes eyes_in(int frame) {
  if (frame == blink_frame || frame == blink_frame + 1) return Eyes::shut;
  return frame == blink_frame + 2 ? Eyes::half : Eyes::open;
}

/// Everything in front of the ponytail.
struct Figure {
  Canvas canvas{picture};
  io::Image image{picture.width, picture.height};

  explicit Figure(Eyes eyes) {
    draw_back_hair(head_pen(canvas));
    draw_body(body_pen(canvas));
    draw_face(head_pen(canvas), eyes);
    draw_front_hair(head_pen(canvas));
    canvas.write_to(image);
  }
};

class Character final : public CountedSource {
  int count() const override { return frame_count; }

  Frame make(int index) override {
    const Eyes eyes = eyes_in(index);
    const Figure& figure = figures_.try_emplace(eyes, eyes).first->second;
    Canvas moving(ponytail_area);
    draw_ponytail(head_pen(moving), 2 * pi * static_cast<float>(index) / frame_count);
    moving.cover_with(figure.canvas);

    Frame frame{figure.image, frame_ms, "the built-in character"};
    moving.write_to(frame.image);
    return frame;
  }

  std::map<Eyes, Figure> figures_;
};

}  // namespace

std::unique_ptr<FrameSource> character_frames() { return std::make_unique<Character>(); }

}  // namespace zoetrope::patch::art
