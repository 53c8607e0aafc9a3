#include "baked_model.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/app/files/starter.hpp"

namespace zoetrope::crowd {

namespace {

vat::LoadOptions options_of(const Recipe& recipe) {
  vat::LoadOptions options = recipe;
  if (recipe.keep_root_motion) options.root_motion = vat::Stripped::none;
  if (recipe.strip_root_motion) options.root_motion = vat::Stripped::all;
  if (recipe.facing != Recipe::Facing::found)
    options.forward = static_cast<anim::Forward>(static_cast<int>(recipe.facing) - 1);
  return options;
}

/// A list was cut at every comma, and only now is it known which names have one.
std::vector<std::string> rejoined(const std::vector<std::string>& list, std::span<const std::string> names) {
  return app::Options::parse_list(fmt::to_string(fmt::join(list, ",")), names);
}

/// Fits the recipe to what the files hold. With `lenient`, what they lack is left out with a warning.
void fit_recipe(BakedModel& baked, const vat::Importer::Contents& contents, io::Warnings* lenient) {
  Recipe& recipe = baked.recipe;
  baked.source = contents.model;
  baked.meshes = anim::distinct_names(contents.parts, &anim::Part::mesh);
  baked.joints = anim::distinct_names(contents.joints,
                                      [](const std::string& name) -> const std::string& { return name; });

  recipe.hidden = rejoined(recipe.hidden, baked.meshes);
  if (fails(lenient, [&] { anim::parts_without(contents.parts, recipe.hidden, contents.file); }))
    recipe.hidden.clear();
  std::erase_if(recipe.props, [&](const vat::Prop& prop) {
    return fails(lenient, [&] { anim::find_name(baked.joints, prop.joint, "joint", contents.file); });
  });
  if (!contents.model) return recipe.clips.clear();

  const std::vector<std::string> names = vat::names_of(contents.model->clips);
  for (std::vector<std::string>* clips : {&recipe.clips, &recipe.once, &recipe.loop}) {
    for (const std::string& name : rejoined(std::exchange(*clips, {}), names))
      fails(lenient, [&] { clips->push_back(std::to_string(vat::find_clip(names, name, contents.file))); });
  }
  const auto loops = [&](const std::string& clip) { return contents.model->clips[std::stoi(clip)].loops; };
  std::erase_if(recipe.once, std::not_fn(loops));
  std::erase_if(recipe.loop, loops);
}

void run(app::Shell& shell, std::unique_ptr<vat::Importer> importer, std::shared_ptr<BakedModel> baked,
         OnBaked done) {
  shell.start_job("Baking", std::move(importer),
                  [baked = std::move(baked), done = std::move(done)](vat::Importer& finished) {
                    baked->sizes = finished.sizes();
                    if (!finished.has_frames()) baked->frames.reset();
                    baked->bake = finished.result(&baked->warnings);
                    baked->model = std::move(finished.model());
                    done(baked);
                  });
}

}  // namespace

void start_opening(app::Shell& shell, const io::Inputs& inputs, const Recipe& recipe, OnBaked done) {
  const auto baked = std::make_shared<BakedModel>(BakedModel{.recipe = recipe, .frames = inputs});
  const auto review = [&made = *baked, lenient = shell.interactive()](const vat::Importer::Contents& contents,
                                                                      vat::LoadOptions& options,
                                                                      io::Warnings& warnings) {
    fit_recipe(made, contents, lenient ? &warnings : nullptr);
    options = options_of(made.recipe);
  };
  auto importer = std::make_unique<vat::Importer>(app::data_of_project(inputs, "bake/bake.json"),
                                                  options_of(recipe), review);
  importer->asks = shell.interactive();
  run(shell, std::move(importer), baked, std::move(done));
}

void start_baking(app::Shell& shell, const BakedModel& earlier, const Recipe& recipe, OnBaked done) {
  if (earlier.frames) return start_opening(shell, *earlier.frames, recipe, std::move(done));
  const BakedModel same{
      .source = earlier.source, .recipe = recipe, .meshes = earlier.meshes, .joints = earlier.joints};
  run(shell, std::make_unique<vat::Importer>(*earlier.source, options_of(recipe)),
      std::make_shared<BakedModel>(same), std::move(done));
}

}  // namespace zoetrope::crowd
