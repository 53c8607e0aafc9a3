#include "zoetrope/gl/target.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::gl {
namespace {

unsigned bound_framebuffer() { return integer(GL_DRAW_FRAMEBUFFER_BINDING); }

class KeepFramebuffer {
 public:
  ~KeepFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, name_); }

 private:
  unsigned name_ = bound_framebuffer();
};

Object attach_renderbuffer(Device& device, const TargetOptions& options, GLenum format, GLenum attachment) {
  const int samples = std::min(options.samples, device.limits().samples);
  Object storage(device, Object::Kind::renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, storage.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, options.width,
                                   options.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.name());
  storage.set_bytes(std::uint64_t{4} * options.width * options.height * std::max(samples, 1));
  return storage;
}

void set_viewport(const io::Rect& area) { glViewport(area.x, area.y, area.width, area.height); }

}  // namespace

Target::Target(Device& device, const TargetOptions& options)
    : texture_(device, {.width = options.width,
                        .height = options.height,
                        .levels = options.levels,
                        .format = options.format,
                        .sampling = options.sampling}),
      framebuffer_(device, Object::Kind::framebuffer) {
  const KeepFramebuffer keep;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  const bool depth_only = options.format == Format::depth24;
  glFramebufferTexture2D(GL_FRAMEBUFFER, depth_only ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         GL_TEXTURE_2D, texture_.name(), 0);
  if (depth_only) {
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
  }
  if (options.samples > 1) {
    multisampled_ = Object(device, Object::Kind::framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_.name());
    color_samples_ = attach_renderbuffer(device, options, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  }
  if (options.depth) depth_ = attach_renderbuffer(device, options, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw io::Error("framebuffer", fmt::format("this GPU cannot draw into one of {}x{}", width(), height()));
  }
}

void Target::resolve() const {
  if (multisampled_.name() != 0 && !samples_invalid_) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, width(), height(), 0, 0, width(), height(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
}

io::Image Target::read() const {
  const KeepFramebuffer keep;
  resolve();
  return framebuffer_.device().read_pixels({0, 0, width(), height()});
}

void Target::finish() const {
  const KeepFramebuffer keep;
  resolve();
  framebuffer_.device().finish();
}

Pass::Pass(Device& device, const PassOptions& options)
    : target_(options.target),
      invalidates_(options.last && device.dialect() == Dialect::es300),  // Desktop GL 3.3 has no such call.
      outer_framebuffer_(bound_framebuffer()),
      outer_viewport_(device.viewport()) {
  if (target_ != nullptr) {
    glBindFramebuffer(GL_FRAMEBUFFER, target_->drawn_framebuffer());
    target_->samples_invalid_ = false;
  }
  const io::Rect area = options.viewport.value_or(
      target_ != nullptr ? io::Rect{0, 0, target_->width(), target_->height()} : outer_viewport_);
  set_viewport(area);

  const GLbitfield buffers =
      (options.clear_color ? GL_COLOR_BUFFER_BIT : 0) | (options.clear_depth ? GL_DEPTH_BUFFER_BIT : 0);
  if (buffers == 0) return;
  const glm::vec4 color = options.clear_color.value_or(glm::vec4(0));
  glClearColor(color.r, color.g, color.b, color.a);
  glDepthMask(GL_TRUE);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, area.width, area.height);
  glClear(buffers);
  glDisable(GL_SCISSOR_TEST);
}

void Pass::invalidate() const {
  const unsigned framebuffer = target_ != nullptr ? target_->drawn_framebuffer() : outer_framebuffer_;
  const bool samples = target_ != nullptr && target_->multisampled_.name() != 0;
  const std::array<GLenum, 2> attachments = {GLenum(framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT),
                                             GL_COLOR_ATTACHMENT0};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glInvalidateFramebuffer(GL_FRAMEBUFFER, samples ? 2 : 1, attachments.data());
  if (samples) target_->samples_invalid_ = true;
}

Pass::~Pass() {
  if (target_ != nullptr) target_->resolve();
  if (invalidates_) invalidate();
  if (target_ != nullptr) glBindFramebuffer(GL_FRAMEBUFFER, outer_framebuffer_);
  set_viewport(outer_viewport_);
}

}  // namespace zoetrope::gl
