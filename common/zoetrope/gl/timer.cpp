#include "zoetrope/gl/timer.hpp"

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {
namespace {

constexpr GLenum time_elapsed = 0x88BF;

}  // namespace

Timer::Timer(Device& device) {
  if (device.dialect() == Dialect::core330 || device.has_extension("GL_EXT_disjoint_timer_query") ||
      device.has_extension("GL_EXT_disjoint_timer_query_webgl2")) {
    for (Object& query : queries_) query = Object(device, Object::Kind::query);
  }
}

void Timer::begin() {
  latest_ms();
  running_ = queries_[0].name() != 0 && begun_ - collected_ < queries_.size();
  if (running_) glBeginQuery(time_elapsed, queries_[begun_ % queries_.size()].name());
}

void Timer::end() {
  if (!running_) return;
  glEndQuery(time_elapsed);
  running_ = false;
  ++begun_;
}

std::optional<float> Timer::latest_ms() {
  for (; collected_ != begun_; ++collected_) {
    const GLuint query = queries_[collected_ % queries_.size()].name();
    GLuint value = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &value);
    if (value == GL_FALSE) break;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &value);
    latest_ms_ = static_cast<float>(value) * 1e-6F;
  }
  return latest_ms_;
}

}  // namespace zoetrope::gl
