// The front door: a creature that a game loads, steers and draws.
#pragma once

#include "zoetrope/rig/file.hpp"
#include "zoetrope/rig/renderer.hpp"
#include "zoetrope/rig/walker.hpp"

namespace zoetrope::rig {

/// A rig file or a Blockbench project, from disk. Throws io::Error.
Rig load(const std::string& path, io::Warnings* warnings = nullptr);

/// Holds GL objects: after a lost context, make another.
class Creature {
 public:
  Creature(gl::Device& device, Rig rig, float metres_per_unit = 1);
  Creature(const Creature&) = delete;
  Creature& operator=(const Creature&) = delete;

  const Rig& rig() const { return rig_; }

  /// Where it is and where it goes. Advance it once a frame.
  Walker& walker() { return walker_; }

  /// Asks for a state by name. Throws io::Error if there is none.
  void play(std::string_view state);

  void draw(const scene::Frame& frame);

 private:
  Rig rig_;
  Walker walker_;
  Renderer renderer_;
};

}  // namespace zoetrope::rig
