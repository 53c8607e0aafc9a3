// glTF, alone or with files of clips, on through posing and baking.
#include "zoetrope/anim/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/levels.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  anim::Model model = anim::read_character({inputs.source, {""}}, warnings);
  if (model.indices.size() > 3000) return;
  if (model.clips.size() % 2 == 0) anim::strip_root_motion(model);
  vat::Baker baker(model,
                   {.most_bytes = 1 << 20,
                    .storage = model.indices.size() % 2 == 0 ? vat::Storage::bones : vat::Storage::vertices});
  if (!run_briefly(baker)) return;
  vat::Bake bake = baker.take(warnings);
  vat::LevelBuilder(bake).finish();
}
