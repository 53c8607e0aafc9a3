// Outfits, highlights, selection and landscapes.
#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/vat/crowd.hpp"
#include "zoetrope/vat/import/importer.hpp"
#include "zoetrope/vat/landscape.hpp"

#include "support/errors.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"
#include "throng.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

/// A worm with a green head inside a blue helmet, and a white shield.
anim::Model armed_worm() {
  anim::Model model = worm();
  model.parts[0].mesh = "body";
  add_stud(model, {0, 4, 0}, 0.5F, 1, "head", {0, 1, 0, 1});
  add_stud(model, {0, 4, 0}, 0.7F, 1, "helmet", {0, 0, 1, 1});
  add_stud(model, {1.3F, 1.5F, 0}, 0.6F, 0, "shield");
  return model;
}

const std::vector<vat::Outfit> outfits{
    {"bare", {}}, {"helmeted", {"helmet"}}, {"full", {"helmet", "shield"}}, {"shielded", {"shield"}}};

vat::Bake bake_of(vat::LoadOptions options) {
  options.storage = vat::Storage::bones;
  io::Warnings warnings;
  return vat::Importer(armed_worm(), std::move(options)).result(&warnings);
}

scene::Frame frame_from(float distance) {
  return {scene::Orbit{{0, 2, 0}, distance, 0, 0.4F}.view({240, 160}, 0.5F, 9000)};
}

glm::vec3 sum_of(const io::Image& picture) {
  glm::vec3 sum(0);
  for (const io::Rgba pixel : picture.pixels) sum += glm::vec3(pixel.r, pixel.g, pixel.b);
  return sum;
}

}  // namespace

TEST_CASE("near and far, an outfit looks like a crowd that has only its meshes") {
  Gpu gpu;
  vat::Crowd mixed(gpu.device, bake_of({.outfits = outfits}));
  std::vector<vat::CharacterId> ids;
  const auto fill = [&](vat::Crowd& crowd) {
    for (int i = 0; i < 49; ++i)
      ids.push_back(crowd.spawn({glm::vec3(glm::ivec3(i % 7 - 3, 0, i / 7 - 3)) * 9.0F, static_cast<float>(i),
                                 "sway", 0.02F * static_cast<float>(i)}));
  };
  fill(mixed);
  for (const vat::Outfit& outfit : outfits) {
    std::vector<std::string> hidden{"helmet", "shield"};
    for (const std::string& mesh : outfit.meshes) std::erase(hidden, mesh);
    vat::Crowd alone(gpu.device, bake_of({.hidden = hidden}));
    fill(alone);
    for (int i = 0; i < 49; ++i) mixed.wear(ids[i], outfit.name);
    const auto picture = [&](vat::Crowd& crowd, float distance, const vat::CrowdOptions& options) {
      return gpu.render(240, 160, [&] { crowd.draw(frame_from(distance), options); });
    };
    constexpr vat::CrowdOptions full{.levels = false, .impostors = false};
    CHECK(difference(picture(mixed, 9, full), picture(alone, 9, full)).share < 0.0005);
    for (const auto& [distance, impostors] : {std::pair(40.0F, false), {90.0F, false}, {110.0F, true}}) {
      const std::string which = outfit.name + " from " + std::to_string(distance);
      CAPTURE(which);
      const glm::vec3 ratio =
          sum_of(picture(mixed, distance, {.impostors = impostors})) / sum_of(picture(alone, distance, full));
      for (int channel = 0; channel < 3; ++channel) CHECK(ratio[channel] == doctest::Approx(1).epsilon(0.1));
    }
  }
}

TEST_CASE("a change of outfit builds nothing, and picking follows it") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, bake_of({.outfits = outfits}));
  const vat::CharacterId one = crowd.spawn({.outfit = "shielded"});
  const scene::Ray at_shield{{1.5F, 1.5F, 9}, {0, 0, -1}};
  CHECK(crowd.pick(at_shield).has_value());
  gpu.render(240, 160, [&] {
    crowd.draw(frame_from(9));
    const gl::Counters before = gpu.device.counters();
    const std::uint64_t allocations = app::allocation_count();
    crowd.wear(one, "helmeted");
    crowd.highlight(one, glm::vec4(1));
    CHECK(app::allocation_count() == allocations);
    crowd.draw(frame_from(9));
    CHECK(gpu.device.counters().programs_linked == before.programs_linked);
    CHECK(gpu.device.counters().gpu_bytes < before.gpu_bytes + 1000);
  });
  CHECK(!crowd.pick(at_shield));
  check_refused([&] { crowd.wear(one, "cloak"); }, {"worm", "bare"});
  check_refused([&] { bake_of({.outfits = {{"a", {"cloak"}}}}); }, {"worm", "helmet"});
  check_refused([&] { bake_of({.outfits = {{"a", {}}, {"a", {}}}}); }, {"worm", "a name of its own"});
  CHECK_THROWS_AS(crowd.set(one, {.outfit = 4}), std::out_of_range);
}

TEST_CASE("culling leaves the picture of mixed outfits as it is") {
  Gpu gpu;
  CHECK(check_culling(gpu, bake_of({.outfits = outfits}), 4) < 1);
}

TEST_CASE("a crowd refuses the characters of another") {
  Gpu gpu;
  const auto bake = std::make_shared<const vat::Bake>(baked(worm(8, 6)));
  vat::Crowd red(gpu.device, bake);
  vat::Crowd blue(gpu.device, bake);
  red.spawn();
  const vat::CharacterId stranger = blue.spawn();
  CHECK(!red.contains(stranger));
  CHECK_THROWS_AS(red.remove(stranger), std::out_of_range);
  CHECK(red.size() == 1);
}

TEST_CASE("a ring follows its own character through removals, and goes with it") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, bake_of({}));
  const vat::CharacterId left = crowd.spawn({.position = {-4, 0, 0}});
  const vat::CharacterId right = crowd.spawn({.position = {4, 0, 0}});
  const scene::Frame frame = frame_from(14);
  const auto ring_box = [&] {
    const io::Image picture = gpu.render(240, 160, [&] { crowd.draw(frame); });
    io::Box<2, float> box;
    for (int i = 0; i < 240 * 160; ++i) {
      if (picture.pixels[i].r > 200 && picture.pixels[i].b > 200 && picture.pixels[i].g < 9)
        box.add(glm::ivec2(i % 240, i / 240));
    }
    return box;
  };
  CHECK(ring_box().empty());
  crowd.highlight(right, {1, 0, 1, 1});
  crowd.remove(left);
  CHECK(ring_box().contains(frame.view.pixel_of({4, 0, 0})));
  CHECK(ring_box().min.x > 130);
  crowd.remove(right);
  crowd.spawn();
  CHECK(ring_box().empty());
}

TEST_CASE("a rectangle takes those that a walk up each of them finds in it") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(worm(8, 6)));
  io::Random random(4);
  std::vector<std::pair<vat::CharacterId, glm::vec3>> all(300);
  for (auto& [id, place] : all)
    id = crowd.spawn({place = {random.uniform(-40, 40), 0, random.uniform(-40, 40)}});
  std::size_t found = 0;
  for (int round = 0; round < 20; ++round) {
    const scene::View view = scene::Orbit{.distance = 25,
                                          .yaw_rad = random.uniform(0, 7),
                                          .pitch_rad = random.uniform(0.2F, 1.3F),
                                          .orthographic = round % 4 == 0}
                                 .view({640, 360}, 1, 900);
    const glm::vec2 a{random.uniform(0, 640), random.uniform(0, 360)};
    const glm::vec2 b{random.uniform(0, 640), random.uniform(0, 360)};
    const std::vector<vat::CharacterId> picked = crowd.pick(view, a, b);
    found += picked.size();
    for (const auto& [id, place] : all) {
      const auto is_within = [&, feet = place](float slack_px) {
        bool within = false;
        for (int step = 0; step <= 100; ++step) {
          const glm::vec3 point = feet + glm::vec3(0, 0.04F * static_cast<float>(step), 0);
          within = within || (glm::dot(point - view.eye, view.forward()) > 1 &&
                              io::Box<2, float>{glm::min(a, b), glm::max(a, b)}
                                  .grown(glm::vec2(slack_px))
                                  .contains(view.pixel_of(point)));
        }
        return within;
      };
      const bool is_picked = std::find(picked.begin(), picked.end(), id) != picked.end();
      CHECK(is_within(is_picked ? 4.0F : -4.0F) == is_picked);
    }
  }
  CHECK(found > 50);
}

TEST_CASE("a landscape's ground is its mesh's top, and it is drawn in the mesh's colours") {
  Gpu gpu;
  anim::Model model{.name = "steps", .nodes = {{"steps"}}, .joints = {{}}};
  add_stud(model, {-5, -4, 0}, 5, 0, "low", {1, 0, 0, 1});
  add_stud(model, {5, -2, 0}, 5, 0, "high", {0, 0, 1, 1});
  io::MemoryFiles files;
  files.add("steps.glb", anim::write_glb(model));
  vat::Landscape land(gpu.device, vat::load_land(files, "steps.glb", {.size_m = 40}));
  CHECK(land.terrain().height_at({-9, 3}) == doctest::Approx(2));
  CHECK(land.terrain().height_at({9, -3}) == doctest::Approx(6));
  const io::Image& colors = *land.terrain().ground().colors;
  CHECK(colors.at(0, 0) == io::Rgba{255, 0, 0, 255});
  CHECK(colors.pixels.back() == io::Rgba{0, 0, 255, 255});

  scene::Frame frame = frame_from(30);
  frame.origin_m = {5, 0};
  const io::Image picture = gpu.render(240, 160, [&] { land.draw(frame); });
  const auto color_at = [&](glm::vec3 point) {
    const glm::ivec2 pixel = frame.view.pixel_of(point);
    return picture.at(pixel.x, pixel.y);
  };
  CHECK(color_at({-8, 2, 0}).r > 150);
  CHECK(color_at({-2, 6, 0}).b > 150);
}
