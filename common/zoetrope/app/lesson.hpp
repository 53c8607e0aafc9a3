// Runs a lesson on the demos' loop. A lesson is one object that draws, with no panels and no inputs.
#pragma once

#include <functional>
#include <memory>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::app {

using DrawLesson = std::function<void(const Frame&)>;

int run_lesson(int argc, char** argv, const char* name, DrawLesson (*start)(gl::Device&));

/// All of a lesson's main(). The loop makes a `Lesson{device}` once there is a GL context, and again if the
/// context is lost. Each frame it clears depth, paints shaders/backdrops/<name>.frag, and calls
/// `draw(frame)`.
template <class Lesson>
int run_lesson(int argc, char** argv, const char* name) {
  return run_lesson(argc, argv, name, [](gl::Device& device) -> DrawLesson {
    // make_shared would use parentheses, with which Clang 14 cannot initialise an aggregate.
    const std::shared_ptr<Lesson> lesson(new Lesson{device});
    return [lesson](const Frame& frame) { lesson->draw(frame); };
  });
}

}  // namespace zoetrope::app
