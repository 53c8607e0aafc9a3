#include <doctest/doctest.h>

#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/models.hpp"
#include "switches.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

/// A unit square that faces +z, with v growing downward as in glTF.
anim::Model square_with(const anim::Maps& maps, const io::Image& image) {
  anim::Model model{
      .nodes = {{}}, .joints = {{}}, .indices = {0, 1, 2, 2, 1, 3}, .images = {image}, .clips = {{}}};
  for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
    add_vertex(model, {{corner - 0.5F, 0}, {0, 0, 1}, {corner.x, 1 - corner.y}, {0.5F, 0.5F, 0.5F, 1}},
               {{0, 1}});
  finish_part(model);
  model.parts[0].material.maps = maps;
  return model;
}

struct Middle {
  io::Rgba color;
  std::uint64_t gpu_bytes;
};

Middle middle_of(const anim::Model& model, glm::vec3 toward_sun, float distance = 1.5F) {
  Gpu gpu;
  const vat::Bake bake = baked(model);
  vat::CrowdRenderer tuned(gpu.device, bake);
  tuned.set_count(1);
  tuned.set(0, std::vector<vat::Character>(1));
  scene::Frame frame{scene::Orbit{.distance = distance}.view({160, 160}, 0.1F, 20)};
  frame.environment.lighting.toward_sun = glm::normalize(toward_sun);
  const io::Image picture = gpu.render(160, 160, [&] { tuned.draw(frame); });
  return {picture.at(80, 80), gpu.device.counters().gpu_bytes};
}

}  // namespace

TEST_CASE("silhouettes and local colour stay with plain across every LOD and impostor switch") {
  Gpu gpu;
  const anim::Model model = studded_worm();
  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    const vat::Bake bake = baked(model, {.storage = storage});
    CHECK(check_switches(gpu, model, bake, 0, false) >= 5);
    CHECK(check_switches(gpu, model, bake, 1, true) >= 1);
  }
}

TEST_CASE("an impostor that turns or drifts changes no more abruptly than its mesh") {
  Gpu gpu;
  const anim::Model model = studded_worm();
  const vat::Bake bake = baked(model, {.storage = vat::Storage::bones});
  vat::CrowdRenderer tuned(gpu.device, bake);
  const auto worst_change = [&](float size_px, bool impostors) {
    Lineup lineup(bake, 0, size_px);
    tuned.set_count(lineup.characters.size());
    double worst = 0;
    io::Image before;
    for (int step = 0; step < 16; ++step) {
      for (vat::Character& one : lineup.characters) {
        one.facing_from = one.facing_to *= glm::angleAxis(0.03F, glm::vec3(0, 1, 0));
        one.from = one.via = one.to += glm::vec3(0.05F * bake.bounds().diagonal() / size_px, 0, 0);
      }
      tuned.set(0, lineup.characters);
      io::Image picture = picture_with_cover(gpu, lineup.side_px, [&] {
        tuned.draw(lineup.frame, {.levels = impostors, .impostors = impostors});
      });
      if (step > 0) worst = std::max(worst, difference(picture, before).mean);
      before = std::move(picture);
    }
    REQUIRE((tuned.runs()[0].level == vat::Run::impostor) == impostors);
    return worst;
  };
  for (const float size_px : {15.0F, 5.0F})
    CHECK(worst_change(size_px, true) < 1.2 * worst_change(size_px, false));
}

TEST_CASE("a depth pass before the colour pass changes no impostor, with multisampling") {
  Gpu gpu;
  const vat::Bake bake = baked(worm());
  vat::CrowdRenderer tuned(gpu.device, bake);
  const Lineup lineup(bake, 0, 12);
  tuned.set_count(lineup.characters.size());
  tuned.set(0, lineup.characters);
  scene::Frame depth = lineup.frame;
  depth.pass = scene::Pass::depth;
  const anim::Model wall = square_with({}, io::Image(1, 1));
  vat::SkinnedRenderer behind(gpu.device, wall);
  std::vector<vat::Character> far_back(1, {.scale = 99});
  far_back[0].stand({0, 0, -9});
  const auto picture = [&](bool with_depth_pass) {
    return picture_with_cover(gpu, lineup.side_px, [&] {
      if (with_depth_pass) tuned.draw(depth);
      behind.draw(lineup.frame, far_back);
      tuned.draw(lineup.frame);
    });
  };
  CHECK(difference(picture(true), picture(false)).largest == 0);
  CHECK(tuned.runs()[0].level == vat::Run::impostor);
}

TEST_CASE("a normal map's red leans the surface toward +u, and its green toward the top of the image") {
  const auto brightness = [](io::Rgba texel, glm::vec3 toward_sun) {
    return int{middle_of(square_with({.normal = 0}, io::Image(1, 1, texel)), toward_sun).color.r};
  };
  const io::Rgba right{218, 128, 218, 255};
  const io::Rgba up{128, 218, 218, 255};
  CHECK(brightness(right, {1, 0, 0.3F}) > brightness(right, {-1, 0, 0.3F}) + 40);
  CHECK(brightness(up, {0, 1, 0.3F}) > brightness(up, {0, -1, 0.3F}) + 40);
}

TEST_CASE("occlusion darkens, a smooth metal shows the sun only where it mirrors it, and emission glows") {
  const glm::vec3 behind(0, 0, -1);
  const io::Image smooth_metal(1, 1, {40, 50, 255, 255});
  const int matte = middle_of(square_with({}, smooth_metal), behind).color.r;
  CHECK(middle_of(square_with({.occlusion = 0}, smooth_metal), behind).color.r < matte / 2);

  const anim::Model metal =
      square_with({.metallic_roughness = 0, .metallic = 1, .roughness = 1}, smooth_metal);
  CHECK(middle_of(metal, {0, 0, 1}).color.r > 240);
  CHECK(std::abs(middle_of(metal, {1, 0, 1}).color.r - matte) < 10);

  const anim::Model lamp = square_with({.emission = 0, .emission_color = {0, 0, 0.5F}}, smooth_metal);
  for (const float distance : {1.5F, 9.0F}) CHECK(middle_of(lamp, behind, distance).color.b > matte + 80);
}

TEST_CASE("maps cost nothing until a character is near") {
  const io::Image map(256, 256, {218, 128, 218, 255});
  const glm::vec3 sun(1, 0, 0.3F);
  const Middle plain = middle_of(square_with({}, map), sun, 9);
  const Middle distant = middle_of(square_with({.normal = 0}, map), sun, 9);
  CHECK(distant.color == plain.color);
  CHECK(distant.gpu_bytes == plain.gpu_bytes);
  CHECK(middle_of(square_with({.normal = 0}, map), sun).gpu_bytes > plain.gpu_bytes + map.pixels.size() * 4);
}
