// glTF, alone or with files of clips, on through posing and baking.
#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/import/root_motion.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/import/baker/baker.hpp"
#include "zoetrope/vat/import/lod/levels.hpp"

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
  vat::Bake bake = baker.result(&warnings);
  vat::LevelBuilder(bake).finish();
}
