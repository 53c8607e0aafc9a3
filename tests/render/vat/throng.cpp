#include "throng.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

namespace zoetrope::test {
namespace {

constexpr int width = 640;
constexpr int height = 320;

/// A jittered square in any clips. Some are tilted, and some are crossfading.
void fill(vat::CrowdRenderer& crowd, const vat::Bake& bake, int across, float spacing, io::Random& random) {
  const auto playback = [&] {
    return vat::Playback{random.integer(0, static_cast<int>(bake.clips.size()) - 1), random.uniform(0, 1)};
  };
  std::vector<vat::Character> characters;
  for (int i = 0; i < across * across; ++i) {
    vat::Character& one =
        characters.emplace_back(vat::Character{.scale = random.uniform(0.8F, 1.3F),
                                               .playing = playback(),
                                               .previous = playback(),
                                               .fade_s = i % 9 == 0 ? 1.0F : 0,
                                               .outfit = i % static_cast<int>(bake.outfit_count())});
    const glm::vec2 at = glm::vec2(i % across, i / across) - static_cast<float>(across) / 2;
    one.stand(spacing * glm::vec3(at.x + random.uniform(0, 0.5F), 0, at.y + random.uniform(0, 0.5F)),
              random.uniform(0, 7));
    if (i % 7 == 0)
      one.facing_from = one.facing_to *= glm::angleAxis(random.uniform(-1, 1), glm::vec3(1, 0, 0));
  }
  crowd.set_count(characters.size());
  crowd.set(0, characters);
}

struct Drawn {
  io::Image picture;
  double triangles;
};

Drawn draw(Gpu& gpu, vat::CrowdRenderer& crowd, const scene::Frame& frame, const vat::CrowdOptions& options,
           int samples) {
  const gl::Target target(gpu.device, {.width = width, .height = height, .depth = true, .samples = samples});
  const gl::Pass pass(
      gpu.device, {.target = &target, .clear_color = glm::vec4(0.2F, 0.2F, 0.3F, 1), .clear_depth = true});
  gpu.device.reset_frame_counters();
  crowd.draw(frame, options);
  return {target.read(), static_cast<double>(gpu.device.counters().triangles)};
}

/// How much brighter each block of 4x4 pixels is in `a`, in levels.
std::vector<int> block_gaps(const io::Image& a, const io::Image& b) {
  std::vector<int> gaps(width / 4 * height / 4);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const io::Rgba p = a.at(x, y);
      const io::Rgba q = b.at(x, y);
      gaps[y / 4 * (width / 4) + x / 4] += p.r + p.g + p.b - q.r - q.g - q.b;
    }
  }
  for (int& gap : gaps) gap /= 48;
  return gaps;
}

}  // namespace

double check_culling(Gpu& gpu, const vat::Bake& bake, int scenes) {
  vat::CrowdRenderer crowd(gpu.device, bake);
  const anim::Box& box = bake.clips[0].bounds;
  const float size = box.diagonal();
  glm::dvec2 triangles(0);
  for (int seed = 0; seed < scenes; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    fill(crowd, bake, 16, size * random.uniform(0.25F, 0.5F), random);
    const scene::Orbit orbit{
        .target = box.centre(),
        .distance = size * random.uniform(1, 7),
        .yaw_rad = random.uniform(0, 7),
        .pitch_rad = seed % 6 == 5 ? random.uniform(-1.5F, 1.5F) : random.uniform(0, 0.15F),
        .fov_y_rad = random.uniform(0.3F, 1.1F),
        .orthographic = seed % 4 == 3};
    const scene::Frame frame{
        orbit.view({width, height}, size * random.uniform(0.1F, 0.6F), 30 * size), {}, 0.4};
    const int samples = seed % 2 == 0 ? 0 : 4;
    const Drawn culled = draw(gpu, crowd, frame, {.impostors = false}, samples);
    const Drawn whole = draw(gpu, crowd, frame, {.cull = false, .impostors = false}, samples);
    // Where characters cross, a few depths are equal, and the order of drawing decides.
    CHECK(difference(culled.picture, whole.picture, 0).share * width * height < 2.5);
    triangles += glm::dvec2(culled.triangles,
                            draw(gpu, crowd, frame, {.occlusion = false, .impostors = false}, 0).triangles);
  }
  return triangles.x / triangles.y;
}

void check_dolly(Gpu& gpu, const vat::Bake& bake) {
  vat::CrowdRenderer crowd(gpu.device, bake);
  const anim::Box& box = bake.clips[0].bounds;
  io::Random random(1);
  fill(crowd, bake, 5, 0.6F * box.diagonal(), random);
  scene::Orbit orbit{box.centre(), 2.5F * box.diagonal(), 0.4F, 0.15F};
  std::vector<int> before;
  for (int step = 0; step < 30; ++step, orbit.distance *= 1.09F) {
    CAPTURE(step);
    const scene::Frame frame{orbit.view({width, height}, box.diagonal() / 4, 50 * box.diagonal()), {}, 2};
    std::vector<int> gaps =
        block_gaps(draw(gpu, crowd, frame, {}, 4).picture,
                   draw(gpu, crowd, frame, {.cull = false, .levels = false, .impostors = false}, 4).picture);
    int jump = 0;
    for (std::size_t i = 0; i < before.size(); ++i) jump = std::max(jump, std::abs(gaps[i] - before[i]));
    // An edge that moves by a pixel changes a quarter of a block.
    CHECK(jump < 255 / 4);
    before = std::move(gaps);
  }
}

}  // namespace zoetrope::test
