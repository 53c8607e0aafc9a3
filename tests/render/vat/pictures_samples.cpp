#include <doctest/doctest.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/import/open.hpp"

#include "support/models.hpp"
#include "support/places.hpp"
#include "switches.hpp"
#include "throng.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

TEST_CASE("real characters keep their silhouettes and local colour across every LOD and impostor switch") {
  for (const auto& [file, clip_name] : {std::pair{"gltf/Fox/Fox.glb", "Run"},
                                        {"gltf/RobotExpressive/RobotExpressive.glb", "Walking"},
                                        {"gltf-characters/kaykit-knight/Knight.glb", "Running_A"}}) {
    Gpu gpu;
    io::Warnings warnings;
    const anim::Model model = anim::read_model(io::DiskFiles(), sample(file), warnings);
    CAPTURE(model.name);
    const vat::Bake bake = baked(model, {.storage = vat::Storage::automatic});
    const auto clip = static_cast<int>(anim::find_named(bake.clips, clip_name, "clip", file));
    CHECK(check_switches(gpu, model, bake, clip, false) >= 5);
    CHECK(check_switches(gpu, model, bake, clip, true) >= 1);
    std::uint32_t fewest = 0;
    for (const anim::Part& part : bake.levels.back().parts) fewest += part.index_count / 3;
    CHECK(fewest <= 60);
  }
}

TEST_CASE("culling changes no pixel of a crowd of real characters, and nothing pops as the camera moves") {
  for (const char* file : {"gltf/Fox/Fox.glb", "gltf/RobotExpressive/RobotExpressive.glb",
                           "gltf-characters/kaykit-knight/Knight.glb"}) {
    Gpu gpu;
    const vat::Bake bake = vat::load(sample(file));
    CAPTURE(bake.name);
    CHECK(check_culling(gpu, bake, 8) < 0.98);
    check_dolly(gpu, bake);
  }
}
