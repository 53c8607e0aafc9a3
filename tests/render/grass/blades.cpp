// What the blades' vertex shader computes, read back from the GPU.
#include "zoetrope/grass/draw/tuned_blades.hpp"

#include "stage.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

using Spine = std::vector<glm::vec3>;

/// The middle line of each blade of one batch at the finest LOD, from root to tip.
std::vector<Spine> spines(Stage& stage, glm::ivec2 tile) {
  gl::Device& device = stage.gpu.device;
  stage.options.optimisations = {.thin = false, .simplify = false};
  const scene::Frame frame = stage.scene_frame();
  const scene::Terrain terrain(device, stage.file.ground());
  const BladeOptions options = stage.options;
  const Field field(frame, terrain.ground(), stage.settings, options);
  PlantUniforms uniforms(device);
  uniforms.begin(field, terrain);
  const gl::Program program(device,
                            {"grass/tuned.vert", "scene/color.frag", {"CAPTURE", "TRAIL"}, {"v_position"}});
  const std::vector<BladeVertex> shape = batch_vertices(0);
  const std::array batch{Batch{glm::dvec2(tile) * double{tile_m} - stage.frame.origin_m, tile, 0}};
  const gl::Buffer vertices(device, {.contents = io::bytes_of(shape)});
  const gl::Buffer batches(device, {.contents = io::bytes_of(batch)});
  const gl::Mesh mesh(device, batch_layout(vertices, batches, nullptr));
  const gl::Target target(device, {});
  const gl::Pass pass(device, {.target = &target});
  frame.set_uniforms(program);
  uniforms.set_uniforms(program);
  set_blade_uniforms(program, field, 0);
  const std::vector<float> values = device.capture(program, mesh, int(shape.size()), 3);

  const auto point = [&](std::size_t i) {
    return glm::vec3(values[3 * i], values[3 * i + 1], values[3 * i + 2]);
  };
  std::vector<Spine> result(batch_blades);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (shape[i].side > 0) continue;
    result[int(shape[i].blade)].push_back(shape[i].side == 0 ? point(i) : (point(i) + point(i + 1)) / 2.0F);
  }
  return result;
}

float length_of(const Spine& spine) {
  float length = 0;
  for (std::size_t i = 1; i < spine.size(); ++i) length += glm::distance(spine[i - 1], spine[i]);
  return length;
}

}  // namespace

TEST_CASE("blades keep their length and their roots under wind and under foot") {
  Stage stage;
  stage.settings.wind = 0;
  const std::vector<Spine> calm = spines(stage, {0, 0});
  Trail trail;
  trail.push({.position_m = {1, 1}, .radius_m = 1.5F}, 10);
  stage.options.trail = &trail;
  stage.settings.wind = 1;
  for (const double time_s : {0.0, 1.3, 2.9, 10.0, 12.0, 36'000.0}) {
    stage.frame.time_s = time_s;
    const std::vector<Spine> bent = spines(stage, {0, 0});
    float moved = 0;
    for (int blade = 0; blade < batch_blades; ++blade) {
      CHECK(std::abs(length_of(bent[blade]) / length_of(calm[blade]) - 1) < 0.01F);
      CHECK(glm::distance(bent[blade].front(), calm[blade].front()) < 1e-5F);
      moved += glm::distance(bent[blade].back(), calm[blade].back()) / batch_blades;
    }
    CHECK(moved > 0.1F);
  }
}

TEST_CASE("100 km out and ten hours on, roots stay on their spot of the ground as the world scrolls") {
  Stage stage;
  stage.settings = {};
  stage.frame.time_s = 36'000;
  stage.frame.origin_m = {100'000.3, 100'000.9};
  stage.look({.target = {0, 2, 0}, .distance = 1});
  const std::vector<Spine> before = spines(stage, {50'000, 50'001});
  const glm::vec3 step(3.001F, 0, -1.2345F);
  stage.frame.origin_m += glm::dvec2(step.x, step.z);
  const std::vector<Spine> after = spines(stage, {50'000, 50'001});
  for (int blade = 0; blade < batch_blades; ++blade) {
    const glm::vec3 root = after[blade].front();
    CHECK(glm::distance(after[blade].back() + step, before[blade].back()) < 0.001F);
    CHECK(std::abs(root.y - stage.file.ground().height_at(stage.frame.origin_m +
                                                          glm::dvec2(root.x, root.z))) < 0.005F);
  }
}
