// A mesh for each frame, drawn by a Crowd.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/crowd.hpp"

#include "support/gpu.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

/// A cone with one more side, and more height, on each frame.
std::string cone(int frame) {
  const int sides = frame + 3;
  std::string text = fmt::format("v 0 {} 0 1 0.5 0\n", 1 + 0.3 * frame);
  for (int i = 0; i < sides; ++i)
    text += fmt::format("v {} 0 {} 0 0.5 1\n", std::sin(6.2832 * i / sides), std::cos(6.2832 * i / sides));
  for (int i = 0; i < sides; ++i) text += fmt::format("f 1 {} {}\n", i + 2, (i + 1) % sides + 2);
  return text;
}

io::MemoryFiles cones() {
  io::MemoryFiles files;
  for (int frame = 0; frame < 6; ++frame)
    files.add(fmt::format("cones/{}.obj", frame), io::to_bytes(cone(frame)));
  return files;
}

}  // namespace

TEST_CASE("each copy of a fluid covers what its own frame does as a still model, culled or not") {
  Gpu gpu;
  const io::MemoryFiles files = cones();
  io::Warnings warnings;
  vat::Crowd fluid(gpu.device, vat::load(files, "cones", {.fps = 1}));
  std::vector<vat::Crowd> stills;
  stills.reserve(6);
  for (int frame = 0; frame < 6; ++frame)
    stills.emplace_back(gpu.device,
                        vat::load(files, fmt::format("cones/{}.obj", frame), {.warnings = &warnings}));
  io::Random random(5);
  for (int i = 0; i < 200; ++i) {
    const int frame = random.integer(0, 7);
    const vat::SpawnOptions placed{.position = {random.uniform(-30, 30), 0, random.uniform(-30, 30)},
                                   .heading_rad = random.uniform(0, 6),
                                   .time_s = static_cast<float>(frame) + random.uniform(0, 0.4F),
                                   .scale = random.uniform(0.5F, 1.5F),
                                   .tint = glm::vec3(0)};
    fluid.spawn(placed);
    stills[std::min(frame, 5)].spawn(placed);
  }
  const scene::Frame frame{scene::Orbit{{0, 1, 0}, 14, 0.3F, 0.5F}.view({240, 160}, 0.5F, 200)};
  const auto picture = [&](std::span<vat::Crowd> crowds, bool cull) {
    return gpu.render(240, 160, [&] {
      for (vat::Crowd& crowd : crowds) crowd.draw(frame, {.cull = cull, .levels = false, .impostors = false});
    });
  };
  const io::Image culled = picture({&fluid, 1}, true);
  CHECK(culled == picture({&fluid, 1}, false));
  CHECK(difference(culled, picture(stills, true)).share < 0.002);
  CHECK(difference(culled, picture({}, true)).share > 0.1);

  gpu.render(240, 160, [&] {
    const std::uint64_t allocations = app::allocation_count();
    fluid.draw(frame);
    CHECK(app::allocation_count() == allocations);
  });
}

TEST_CASE("a ray meets the frame of a fluid that is on show") {
  Gpu gpu;
  vat::Crowd fluid(gpu.device, vat::load(cones(), "cones", {.fps = 1}));
  fluid.spawn();
  for (const int frame : {0, 2, 5}) {
    fluid.advance(frame);
    const std::optional<vat::CrowdHit> hit = fluid.pick({{0.001F, 10, 0.002F}, {0, -1, 0}});
    REQUIRE(hit);
    CHECK(hit->distance == doctest::Approx(9 - 0.3 * frame).epsilon(0.002));
  }
}
