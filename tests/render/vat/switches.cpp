#include "switches.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <doctest/doctest.h>

#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

namespace zoetrope::test {
namespace {

struct Likeness {
  double cover = 0;  ///< As a share of the truth's.
  double stray = 0;  ///< The share of wholly covered pixels that are over a pixel from the other silhouette.
  double mean_color = 0;   ///< Between means of 3x3 pixels, in the worst channel...
  double worst_color = 0;  ///< ...and the 99th percentile of that.
};

Likeness likeness(const io::Image& picture, const io::Image& truth) {
  glm::dvec2 cover(0);
  double solid = 0;
  double stray = 0;
  std::vector<double> gaps;
  for (int y = 1; y + 1 < truth.height; ++y) {
    for (int x = 1; x + 1 < truth.width; ++x) {
      glm::ivec3 gap(0);
      int near_ours = 0;
      int near_true = 0;
      for (int i = 0; i < 9; ++i) {
        const io::Rgba a = picture.at(x + i % 3 - 1, y + i / 3 - 1);
        const io::Rgba b = truth.at(x + i % 3 - 1, y + i / 3 - 1);
        gap += glm::ivec3(a.r - b.r, a.g - b.g, a.b - b.b);
        near_ours += a.a;
        near_true += b.a;
      }
      const int ours = picture.at(x, y).a;
      const int real = truth.at(x, y).a;
      if (ours + real == 0) continue;
      cover += glm::dvec2(ours, real);
      solid += int{std::max(ours, real) > 180};
      stray += int{(ours > 180 && near_true == 0) || (real > 180 && near_ours == 0)};
      gaps.push_back(std::max({std::abs(gap[0]), std::abs(gap[1]), std::abs(gap[2])}) / 9.0);
    }
  }
  std::sort(gaps.begin(), gaps.end());
  return {cover.x / cover.y, stray / std::max(solid, 1.0),
          std::accumulate(gaps.begin(), gaps.end(), 0.0) / static_cast<double>(gaps.size()),
          gaps[gaps.size() * 99 / 100]};
}

}  // namespace

io::Image picture_with_cover(Gpu& gpu, int side, const std::function<void()>& draw) {
  const auto on = [&](float red) {
    const gl::Target target(gpu.device, {.width = side, .height = side, .depth = true, .samples = 4});
    const gl::Pass pass(
        gpu.device, {.target = &target, .clear_color = glm::vec4(red, 0.2F, 0.2F, 1), .clear_depth = true});
    draw();
    return target.read();
  };
  io::Image picture = on(0.2F);
  const io::Image on_red = on(1);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i)
    picture.pixels[i].a = std::clamp(255 - (on_red.pixels[i].r - picture.pixels[i].r) * 255 / 204, 0, 255);
  return picture;
}

Lineup::Lineup(const vat::Bake& bake, int clip, float size_px)
    : across(std::clamp(static_cast<int>(200 / size_px), 1, 5)),
      side_px(static_cast<int>(1.1F * size_px * static_cast<float>(across)) + 4) {
  const anim::Box& box = bake.clips[clip].bounds;
  for (int i = 0; i < across * across; ++i) {
    const auto number = static_cast<float>(i);
    const glm::quat facing = glm::angleAxis(0.15F * static_cast<float>(1 + i % 5), glm::vec3(1, 0, 0)) *
                             glm::angleAxis(0.6F + 2.4F * number, glm::vec3(0, 1, 0));
    const glm::vec2 place =
        (glm::vec2(i % across, i / across) - static_cast<float>(across - 1) / 2) * 1.1F * box.diagonal();
    vat::Character& character = characters.emplace_back(vat::Character{.playing = {clip, 0.31F * number}});
    character.stand(glm::vec3(place, 0) - facing * box.centre());
    character.facing_from = character.facing_to = facing;
  }
  const float half_height = box.diagonal() * static_cast<float>(side_px) / size_px / 2;
  const scene::Orbit orbit{.distance = half_height, .fov_y_rad = glm::radians(90.0F), .orthographic = true};
  frame.view = orbit.view(glm::vec2(static_cast<float>(side_px)), -2 * half_height, 4 * half_height);
}

int check_switches(Gpu& gpu, const anim::Model& model, const vat::Bake& bake, int clip, bool impostors) {
  vat::SkinnedRenderer plain(gpu.device, model);
  vat::CrowdRenderer tuned(gpu.device, bake);
  const auto draw = [&](const Lineup& lineup) {
    tuned.set_count(lineup.characters.size());
    tuned.set(0, lineup.characters);
    tuned.draw(lineup.frame, {.impostors = impostors});
  };
  const auto lod_at = [&](float size_px) {
    Lineup lineup(bake, clip, size_px);
    lineup.characters.resize(1);
    gpu.render(1, 1, [&] { draw(lineup); });
    return tuned.runs()[0].level;
  };
  const auto check = [&](float size_px) {
    const Lineup lineup(bake, clip, size_px);
    const Likeness found = likeness(
        picture_with_cover(gpu, lineup.side_px, [&] { draw(lineup); }),
        picture_with_cover(gpu, lineup.side_px, [&] { plain.draw(lineup.frame, lineup.characters); }));
    INFO("LOD ", tuned.runs()[0].level, " at ", size_px, " pixels");
    CHECK(std::abs(found.cover - 1) < (size_px < 12 ? 0.15 : 0.08));
    CHECK(found.stray < 0.01);
    CHECK(found.mean_color < 15);
    CHECK(found.worst_color < 50);
  };

  int switches = 0;
  const float first_size_px = impostors ? 24 : 400;
  float size_px = first_size_px;
  for (int lod = lod_at(size_px); size_px > 5;) {
    const float larger_px = std::exchange(size_px, size_px * 0.96F);
    const int next = lod_at(size_px);
    if (std::exchange(lod, next) == next) continue;
    check(larger_px);
    check(size_px);
    ++switches;
  }
  check(size_px);
  CHECK((tuned.runs()[0].level == vat::Run::impostor) == impostors);
  return switches;
}

}  // namespace zoetrope::test
