// Looking inside: the first character's skeleton, its texture, or one vertex's row.
#pragma once

#include "zoetrope/anim/pose.hpp"

#include "cast.hpp"
#include "inspector.hpp"

namespace zoetrope::crowd {

class Diagrams {
 public:
  void declare(app::Options& options);
  void controls(const app::Options& options, const Sight& sight);

  /// The frame, less the room that a texture takes at the bottom.
  app::Frame room_left(app::Frame frame, app::Mode mode) const;

  /// Draws the picture of the texture, if the diagram or the panel shows it.
  void draw(gl::Device& device, Renderers& renderers, const Sight& sight);
  /// That picture, in the panel.
  void texture_panel(float phase);
  void overlay(const Sight& sight);

  /// Another model is shown.
  void forget_model() { skeleton_.reset(); }
  void release_gpu() { inspector_.reset(); }

 private:
  enum class Diagram { none, skeleton, texture, vertex };

  bool has_texture(app::Mode mode) const;
  void draw_skeleton(const Sight& sight);
  void draw_texture(const Sight& sight) const;
  void trace_vertex(const Sight& sight, glm::vec2 corner, glm::vec2 size) const;

  Diagram diagram_ = Diagram::none;
  int traced_vertex_ = 0;
  bool panel_wants_texture_ = false;
  std::optional<anim::Pose> skeleton_;
  std::optional<Inspector> inspector_;
};

}  // namespace zoetrope::crowd
