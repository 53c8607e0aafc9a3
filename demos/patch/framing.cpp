#include "framing.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace zoetrope::patch::demo {

void Framing::declare(app::Options& options) {
  options
      .number("--zoom Z", zoom_, least_zoom, most_zoom,
              "Screen pixels for each of the picture's (default: fit)")
      .of_input();
  options.number("--rotate DEGREES", degrees_, -360.0F, 360.0F, "Turn the picture clockwise").of_input();
  options
      .custom(
          "--pan X,Y", "Move the picture by this many screen pixels",
          [this](const std::string& text) {
            const std::vector<double> shift = app::Options::parse_numbers(text, 2);
            pan_ = glm::clamp(glm::dvec2(shift[0], shift[1]), -1e7, 1e7);
          },
          [this] { return fmt::format("{},{}", pan_.x, pan_.y); })
      .held_in(pan_)
      .of_input();
}

void Framing::frame(const app::Frame& frame, glm::vec2 content_size) {
  content_ = content_size;
  room_ = glm::max(frame.free_max - frame.free_min, 1.0F);
  // Where the content's pixels meet the screen's at a zoom of 1.
  centre_ = glm::floor(frame.free_min + (room_ - content_) / 2.0F) + content_ / 2.0F;
}

float Framing::zoom() const {
  if (zoom_ > 0) return zoom_;
  const float filling = std::min(room_.x / content_.x, room_.y / content_.y);
  const bool nearly_actual_size = filling >= 1 && filling < 1.2F;
  return nearly_actual_size ? 1 : std::clamp(filling * 0.94F, least_zoom, most_zoom);
}

scene::Camera2D Framing::camera() const {
  return {content_ / 2.0F, centre_ + pan_, zoom(), glm::radians(double{degrees_})};
}

bool Framing::hits_content(glm::vec2 window_position) const {
  const glm::dvec2 at = camera().point_at(window_position);
  return at.x >= 0 && at.y >= 0 && at.x < content_.x && at.y < content_.y;
}

float Framing::shown_width() const { return std::min(content_.x * zoom(), room_.x); }

void Framing::change_about(glm::vec2 window_position, float new_zoom, float new_degrees) {
  scene::Camera2D changed = camera();
  changed.change_about(window_position, new_zoom, glm::radians(double{new_degrees}));
  pan_ = changed.pixel_of(content_ / 2.0F) - glm::dvec2(centre_);
  degrees_ = std::remainder(new_degrees, 360.0F);
}

void Framing::zoom_by(float factor, glm::vec2 window_position) {
  const float wanted = std::clamp(zoom() * factor, least_zoom, most_zoom);
  change_about(window_position, wanted, degrees_);
  zoom_ = wanted;
}

void Framing::turn_by(float degrees, glm::vec2 window_position) {
  change_about(window_position, zoom(), degrees_ + degrees);
}

void Framing::fit() {
  zoom_ = degrees_ = 0;
  pan_ = {};
}

}  // namespace zoetrope::patch::demo
