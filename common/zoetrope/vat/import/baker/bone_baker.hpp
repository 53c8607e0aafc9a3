// Bakes one clip's bones to an error budget, a step at a time.
//
// A skinned vertex is a weighted mean of where its bones put it, so it strays no farther than the worst of
// them does; and a bone strays most at a corner of the box round its vertices. Checking those corners bounds
// the error of every vertex without posing any.
#pragma once

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/bones.hpp"
#include "zoetrope/vat/import/baker/binding.hpp"
#include "zoetrope/vat/import/baker/timing.hpp"

namespace zoetrope::vat {

class BoneBaker {
 public:
  /// `pose` is of the binding's rig.
  BoneBaker(const Binding& binding, anim::Pose& pose, std::size_t clip_index, float tolerance);

  /// Tries step counts until one keeps to the tolerance between its steps. Returns whether there is more to
  /// do.
  bool plan();

  /// Then stores the rows. Returns whether there is more to do.
  bool fill();

  /// Complete but for its texels once planned, like the two below.
  BoneRows& rows() { return clip_.bones; }
  const std::vector<float>& bone_errors() const { return errors_; }
  float error() const { return *std::max_element(errors_.begin(), errors_.end()); }

 private:
  /// Encodes a row. Returns false if the units had to grow for it, which spoils all rows before.
  bool encode_row(float time_s, const glm::uvec4* before, std::vector<glm::uvec4>& row);
  bool check_step(int step);
  void restart();

  const Binding& binding_;
  anim::Pose& pose_;
  const anim::Clip& source_;
  Timing timing_;
  float tolerance_;
  float turn_rounding_ = 0;  ///< How far 16 bits of a quaternion may move a vertex.
  BakedClip clip_;

  enum class Stage { analyse, plan, fill } stage_ = Stage::analyse;
  int cursor_ = 0;
  std::size_t attempt_ = 0;  ///< Index into the step counts.
  float failed_at_ = 0;      ///< As a share of the clip; the next count is tried there first.
  float to_time_s_ = -1;     ///< Of the row in `to_`.
  std::vector<glm::uvec4> from_, to_;
  std::vector<float> errors_;
  std::vector<float> times_s_;
};

}  // namespace zoetrope::vat
