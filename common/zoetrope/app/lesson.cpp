#include "zoetrope/app/lesson.hpp"

#include <optional>

#include <fmt/format.h>

namespace zoetrope::app {
namespace {

class LessonDemo final : public Demo {
 public:
  LessonDemo(Shell& shell, const char* name, DrawLesson (*start)(gl::Device&))
      : shell_(shell), name_(name), start_(start) {}

  void open(const io::Inputs& /*inputs*/) override {}
  void update(const Frame& /*frame*/) override {}
  void panel() override {}
  void release_gpu() override { gpu_.reset(); }
  std::string subject() const override { return name_; }

  /// Of the shared shortcuts, only pausing and stepping apply to a lesson.
  bool on_event(const Event& event) override {
    return event.key != key::space && event.key != ',' && event.key != '.';
  }

  void draw(const Frame& frame) override {
    gl::Device& device = shell_.device();
    if (!gpu_) {
      gpu_ = Gpu{gl::Quad(device),
                 gl::Program(device, {.vertex = "scene/screen.vert",
                                      .fragment = fmt::format("backdrops/{}.frag", name_)}),
                 start_(device)};
    }
    const gl::Pass pass(device, {.clear_depth = true});
    gpu_->backdrop.set("u_size", glm::vec2(frame.size));
    gpu_->backdrop.set("u_time", static_cast<float>(frame.time_s));
    device.draw({.program = gpu_->backdrop,
                 .mesh = gpu_->quad.mesh(),
                 .primitive = gl::Primitive::triangle_strip,
                 .count = gl::Quad::count});
    gpu_->draw_lesson(frame);
  }

 private:
  struct Gpu {
    gl::Quad quad;
    gl::Program backdrop;
    DrawLesson draw_lesson;
  };

  Shell& shell_;
  const char* name_;
  DrawLesson (*start_)(gl::Device&);
  std::optional<Gpu> gpu_;
};

}  // namespace

int run_lesson(int argc, char** argv, const char* name, DrawLesson (*start)(gl::Device&)) {
  // In a page, the loop goes on after main() has returned.
  static const std::string title = fmt::format("the {} lesson", name);
  static const DemoInfo info{.name = name,
                             .title = title.c_str(),
                             .summary = "A lesson: the textbook technique in one file. Space pauses it.",
                             .inputs = "",
                             .extensions = "",
                             .shaders = demo_assets,
                             .is_lesson = true};
  return run(argc, argv, info,
             [=](Shell& shell) { return std::make_unique<LessonDemo>(shell, name, start); });
}

}  // namespace zoetrope::app
