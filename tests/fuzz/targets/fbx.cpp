// FBX, with its textures, vertex caches and files of clips, on through posing.
#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const anim::Model model = anim::read_character({inputs.source, {""}}, warnings);
  anim::Pose pose(model);
  for (const anim::Clip& clip : model.clips) {
    pose.set_blend(clip, clip.duration_s / 3, model.clips[0], 0, 0.5F);
    pose.bounds();
    pose.normal(model.vertices.size() - 1);
  }
}
