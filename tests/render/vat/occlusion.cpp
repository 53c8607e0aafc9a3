#include <doctest/doctest.h>

#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/models.hpp"
#include "throng.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

constexpr vat::BakeOptions as_bones{.storage = vat::Storage::bones};

}  // namespace

TEST_CASE("culling changes no pixel, whatever the crowd and the camera") {
  Gpu gpu;
  anim::Model model = studded_worm();
  SUBCASE("skinned") {}
  SUBCASE("with a morph target") { add_morph(model); }
  SUBCASE("with clips that scale and jump") {
    io::Random random(5);
    for (int i = 0; i < 3; ++i) model.clips.push_back(random_clip(random));
  }
  io::Warnings warnings;
  CHECK(check_culling(gpu, baked(model, as_bones, &warnings), 6) < 0.97);
}

TEST_CASE("a see-through character hides nothing") {
  anim::Model model = worm();
  model.parts[0].material.blends = true;
  CHECK(!baked(model, as_bones).has_occluders());
}

TEST_CASE("nothing pops as the camera backs away through every LOD") {
  Gpu gpu;
  check_dolly(gpu, baked(studded_worm(), as_bones));
}

TEST_CASE("two-sided pieces look as in plain, whether closed, open or inside out") {
  Gpu gpu;
  anim::Model model = worm(6, 6);
  for (int i = 0; i < 3; ++i) add_stud(model, {3 * i - 3, 1, 2}, 1, 0, std::to_string(i));
  for (anim::Part& part : model.parts) part.material.double_sided = true;
  std::reverse(model.indices.end() - 36, model.indices.end());
  std::fill_n(model.indices.begin() + model.parts[2].first_index + 12, 6, model.indices.back());
  const vat::Bake bake = baked(model, as_bones);
  vat::CrowdRenderer tuned(gpu.device, bake);
  vat::SkinnedRenderer plain(gpu.device, model);
  const vat::Character character;
  tuned.set_count(1);
  tuned.set(0, {&character, 1});
  const scene::Frame frame{scene::Orbit{{0, 1, 0}, 9, 0.2F, 0.3F}.view({160, 120}, 1, 50)};
  const io::Image expected = gpu.render(160, 120, [&] { plain.draw(frame, {&character, 1}); });
  gpu.device.reset_frame_counters();
  CHECK(difference(gpu.render(160, 120, [&] { tuned.draw(frame, {.levels = false}); }), expected).share <
        0.002);
  CHECK(gpu.device.counters().draw_calls == 2);
}

TEST_CASE("the first frame links every shader that later ones need") {
  Gpu gpu;
  anim::Model model = studded_worm();
  add_morph(model);
  model.parts[1].material.maps.metallic = 1;
  io::Random random(5);
  model.clips.push_back(random_clip(random));
  const vat::Bake bake = baked(model, as_bones);
  vat::CrowdRenderer crowd(gpu.device, bake);
  const auto draw_from = [&](float distance) {
    gpu.render(200, 200, [&] {
      crowd.draw({scene::Orbit{{0, 2, 0}, distance}.view({200, 200}, 1, 900), {}, 0.5});
    });
  };
  draw_from(5);
  const std::uint64_t linked = gpu.device.counters().programs_linked;
  const std::array<vat::Character, 3> characters{{{}, {.playing = {2}}, {.previous = {2}, .fade_s = 1}}};
  crowd.set_count(characters.size());
  crowd.set(0, characters);
  for (int step = 0; step < 12; ++step) draw_from(5 * std::pow(1.5F, static_cast<float>(step)));
  CHECK(crowd.runs()[0].level == vat::Run::impostor);
  CHECK(linked > 0);
  CHECK(gpu.device.counters().programs_linked == linked);
}
