#include "zoetrope/gl/timer.hpp"

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {
namespace {

constexpr GLenum time_elapsed = 0x88BF;
constexpr GLenum gpu_disjoint = 0x8FBB;

}  // namespace

Timer::Timer(Device& device) : can_be_disjoint_(device.dialect() == Dialect::es300) {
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
  std::optional<float> newest_ms;
  for (; collected_ != begun_; ++collected_) {
    const GLuint query = queries_[collected_ % queries_.size()].name();
    GLuint value = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &value);
    if (value == GL_FALSE) break;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &value);
    // A saturated counter is no measurement.
    if (value != ~GLuint{0}) newest_ms = static_cast<float>(value) * 1e-6F;
  }
  if (newest_ms && can_be_disjoint_ && integer(gpu_disjoint) != 0) {
    collected_ = begun_;  // The GPU changed its clock or was reset, which voids those in flight too.
  } else if (newest_ms) {
    latest_ms_ = newest_ms;
  }
  return latest_ms_;
}

}  // namespace zoetrope::gl
