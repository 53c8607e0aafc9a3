// glTF, on through posing and baking.
#include "zoetrope/anim/gltf.hpp"

#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/levels.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const anim::Model model = anim::read_gltf(*inputs.source, inputs.paths[0], warnings);
  if (model.indices.size() > 3000) return;
  vat::Baker baker(model,
                   {.most_bytes = 1 << 20,
                    .storage = model.indices.size() % 2 == 0 ? vat::Storage::bones : vat::Storage::vertices});
  if (!run_briefly(baker)) return;
  vat::Bake bake = baker.take(warnings);
  vat::LevelBuilder(bake).finish();
}
