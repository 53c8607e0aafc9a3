#include <algorithm>
#include <set>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/vat/baselines/classic_renderer.hpp"
#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/errors.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

/// The largest distance between the baked and the skinned vertices of a character, both from the GPU.
struct Twins {
  Twins(gl::Device& device, anim::Model source, vat::Storage storage = vat::Storage::vertices)
      : model(std::move(source)),
        bake(baked(model, {.storage = storage})),
        skinned(device, model),
        tuned(device, bake) {}

  float gap(const vat::Character& character, double time_s) {
    const std::vector<glm::vec3> truth = skinned.capture(character, time_s),
                                 played = tuned.capture(character, time_s);
    float worst = 0;
    for (std::size_t v = 0; v < truth.size(); ++v)
      worst = std::max(worst, glm::distance(truth[v], played[bake.source_vertices[v]]));
    return worst;
  }

  anim::Model model;
  vat::Bake bake;
  vat::SkinnedRenderer skinned;
  vat::CrowdRenderer tuned;
};

std::vector<vat::Character> grid(int side) {
  std::vector<vat::Character> characters(side * side);
  for (int i = 0; i < side * side; ++i) {
    characters[i].stand(5.0F * glm::vec3(i % side - side / 2, 0, -(i / side)), static_cast<float>(i));
    characters[i].playing = {i % 2, 0.37F * static_cast<float>(i)};
  }
  return characters;
}

}  // namespace

TEST_CASE("instance data is played alike by the GPU and the CPU, also after a month") {
  Gpu gpu;
  Twins twins(gpu.device, worm(6, 5));
  io::Random random(8);
  const auto point = [&] {
    return glm::vec3(random.uniform(-5, 5), random.uniform(-5, 5), random.uniform(-5, 5));
  };
  for (int round = 0; round < 12; ++round) {
    const vat::Character character{.since_s = 3e6,
                                   .move_s = 2,
                                   .from = point(),
                                   .via = point(),
                                   .to = point(),
                                   .facing_from = glm::angleAxis(1.0F, glm::normalize(point())),
                                   .facing_to = glm::angleAxis(5.0F, glm::normalize(point())),
                                   .scale = 0.8F,
                                   .playing = {round % 2, random.uniform(0, 9), random.uniform(-2, 2)}};
    CHECK(twins.gap(character, 3e6 + random.uniform(0, 3)) <= twins.bake.tolerance);
  }
}

TEST_CASE("the last step blends neither into the next clip nor into the first step") {
  Gpu gpu;
  anim::Model model = worm(6, 5);
  std::swap(model.clips[0], model.clips[1]);
  model.clips.push_back(model.clips[0]);
  model.clips[2].loops = false;
  Twins twins(gpu.device, model);
  CHECK(twins.gap({.playing = {0, 1.999F}}, 0) <= twins.bake.tolerance);
  CHECK(twins.gap({.playing = {0, 2.001F}}, 0) <= twins.bake.tolerance);
  CHECK(twins.gap({.playing = {2}}, 50) <= twins.bake.tolerance);
}

TEST_CASE("nothing smears where one vertex more than the texture is wide wraps to the next line") {
  Gpu gpu({.minimum_limits = true});
  Twins twins(gpu.device, worm(683, 3));
  REQUIRE(twins.bake.position_tracks == 2049);
  for (const float time_s : {0.013F, 0.5F, 0.987F})
    CHECK(twins.gap({.playing = {0, time_s}}, 0) <= twins.bake.tolerance);

  // The classic texture wraps both ways here: 2049 vertices and 2162 steps.
  twins.model.clips[1] = {"slow bow", 35, {turning(0, {1, 0, 0}, {0, 0.4F}, 35)}};
  vat::ClassicBaker baker(twins.model, {});
  const vat::ClassicBake bake = baker.result();
  REQUIRE(bake.pages == 4);
  const vat::Character late{.playing = {1, 34.5F}};
  const auto played = vat::ClassicRenderer(gpu.device, twins.model, bake).capture(late, 0),
             truth = twins.skinned.capture(late, 0);
  for (std::size_t v = 0; v < truth.size(); ++v)
    REQUIRE(glm::distance(played[v], truth[v]) <= std::sqrt(3.0F) * 2 / 255);
}

TEST_CASE("a crossfade goes from one clip through their mean to the other") {
  Gpu gpu;
  Twins twins(gpu.device, worm(6, 5));
  const vat::Playback sway{0, 0.25F, 0}, bow{1, 1.5F, 0};
  const vat::Character fading{.playing = bow, .previous = sway, .fade_delay_s = 1, .fade_s = 2};
  const glm::vec3 from = twins.tuned.capture({.playing = sway}, 0).back(),
                  to = twins.tuned.capture({.playing = bow}, 0).back();
  CHECK(glm::distance(twins.tuned.capture(fading, 0.9).back(), from) < 1e-5F);
  CHECK(glm::distance(twins.tuned.capture(fading, 2).back(), (from + to) / 2.0F) < 1e-5F);
  CHECK(glm::distance(twins.tuned.capture(fading, 3).back(), to) < 1e-5F);
}

TEST_CASE(
    "bones are skinned on the GPU as plain skins them, with scale, eight influences and morph targets") {
  Gpu gpu({.minimum_limits = true});
  io::Random random(2);
  for (int round = 0; round < 6; ++round) {
    anim::Model model = worm(5, 4);
    model.clips = {model.clips[0], random_clip(random)};
    if (round % 2 == 1) add_morph(model);
    for (std::uint32_t joint = 2; round % 3 == 2 && joint < 8; ++joint) {
      model.nodes.push_back({"extra", 1});
      model.joints.push_back({static_cast<int>(joint)});
      model.clips[0].channels.push_back(
          turning(static_cast<int>(joint), {1, 0, 0}, {0, 0.2F * static_cast<float>(joint)}, 1));
      if (joint == 7)
        add_vertex(model, {{1, 1, 1}},
                   {{0, 0.3F}, {1, 0.1F}, {2, 0.1F}, {3, 0.1F}, {4, 0.1F}, {5, 0.1F}, {6, 0.1F}, {7, 0.1F}});
    }
    Twins twins(gpu.device, model, vat::Storage::bones);
    REQUIRE(!twins.bake.skinning_bones.empty());
    for (int look = 0; look < 4; ++look)
      CHECK(twins.gap({.playing = {look % 2, random.uniform(0, 3), 1, look >= 2}}, 0) <=
            twins.bake.tolerance * 1.02F);
  }
}

TEST_CASE("bones crossfade as skinning does, where vertices cut the corner") {
  Gpu gpu;
  anim::Model model = worm(6, 5);
  model.clips[1].channels.push_back(turning(1, {0, 1, 0}, {2.5F, 2.5F}, 2));
  const vat::Character fading{.playing = {1, 1.5F, 0}, .previous = {0, 0.25F, 0}, .fade_s = 2};
  Twins bones(gpu.device, model, vat::Storage::bones);
  for (const double time_s : {0.3, 1.0, 1.6}) CHECK(bones.gap(fading, time_s) <= bones.bake.tolerance);
  CHECK(Twins(gpu.device, model).gap(fading, 1) > 50 * bones.bake.tolerance);
}

TEST_CASE("a turning cube shows three flat faces, with its normals or without") {
  for (const bool has_normals : {true, false}) {
    Gpu gpu;
    anim::Model model = cube();
    model.clips = {{"spin", 1, {turning(0, {0, 1, 0}, {0, 1.2F}, 1)}}};
    if (!has_normals) {
      for (anim::Vertex& vertex : model.vertices) vertex.normal = {};
      finish_part(model, true);
    }
    Twins twins(gpu.device, model);
    const std::vector<vat::Character> one(1);
    twins.tuned.set_count(1);
    twins.tuned.set(0, one);
    const scene::Frame frame{
        scene::Orbit{.distance = 6, .pitch_rad = 0.5F}.view({128, 128}, 1, 20), {}, 0.53};
    const io::Image picture = gpu.render(128, 128, [&] { twins.tuned.draw(frame); });

    std::set<int> shades;
    for (const io::Rgba pixel : picture.pixels) {
      if (pixel.a != 0 && !shades.contains(pixel.r - 1) && !shades.contains(pixel.r + 1))
        shades.insert(pixel.r);
    }
    CHECK(shades.size() == 3);
    CHECK(difference(picture, gpu.render(128, 128, [&] { twins.skinned.draw(frame, one); }), 3).share <
          0.005);
  }
}

TEST_CASE("culling changes no pixel, and a steady frame allocates nothing") {
  Gpu gpu;
  Twins twins(gpu.device, worm());
  const std::vector<vat::Character> characters = grid(32);
  twins.tuned.set_count(characters.size());
  twins.tuned.set(0, characters);
  const scene::Frame frame{scene::Orbit{{0, 2, -80}, 9, 2, 0.2F}.view({320, 180}, 0.5F, 500), {}, 1.3};

  const io::Image everything = gpu.render(320, 180, [&] { twins.tuned.draw(frame, {.cull = false}); });
  const io::Image culled = gpu.render(320, 180, [&] {
    const std::uint64_t before = app::allocation_count();
    twins.tuned.draw(frame);
    const std::uint64_t after = app::allocation_count();
    CHECK(after == before);
  });
  CHECK(difference(everything, culled).largest == 0);
  int drawn = 0;
  for (const vat::Run& run : twins.tuned.runs()) drawn += run.count;
  CHECK(drawn < 700);
}

TEST_CASE("a far crowd is one draw call, and uploads nothing") {
  Gpu gpu;
  Twins twins(gpu.device, worm());
  twins.tuned.set_count(1024);
  twins.tuned.set(0, grid(32));
  const scene::Frame frame{scene::Orbit{{0, 2, -80}, 400, 0, 0.7F}.view({320, 180}, 5, 2000)};
  for (int round = 0; round < 2; ++round) {
    gpu.device.reset_frame_counters();
    gpu.render(320, 180, [&] { twins.tuned.draw(frame); });
  }
  CHECK(gpu.device.counters().draw_calls == 1);
  CHECK(gpu.device.counters().uploaded_bytes == 0);
}

TEST_CASE("the order of the characters changes neither the triangles nor the picture") {
  Gpu gpu;
  Twins twins(gpu.device, worm());
  std::vector<vat::Character> characters = grid(23);
  const scene::Frame frame{scene::Orbit{{0, 2, -10}, 14, 0.3F, 0.3F}.view({320, 180}, 0.5F, 500)};
  std::uint64_t triangles = 0;
  const auto draw = [&] {
    twins.tuned.set_count(characters.size());
    twins.tuned.set(0, characters);
    gpu.device.reset_frame_counters();
    twins.tuned.draw(frame, {.impostors = false});
    triangles = gpu.device.counters().triangles;
  };
  const io::Image in_order = gpu.render(320, 180, draw);
  const std::uint64_t before = triangles;
  io::Random random(1);
  for (int i = 0; i < 23 * 23; ++i) std::swap(characters[i], characters[random.integer(0, i)]);
  CHECK(difference(in_order, gpu.render(320, 180, draw)).share < 0.001);
  CHECK(triangles == before);
  CHECK(triangles < characters.size() * 736 / 10);
}

TEST_CASE("impostors take the same memory for 200 clips as for 20") {
  const auto bytes_for = [](int clips) {
    Gpu gpu;
    io::Random random(6);
    anim::Model model = worm(5, 4);
    while (std::ssize(model.clips) < clips)
      model.clips.push_back({"", 1, {turning(1, {1, 0, 0}, {0, random.uniform(-2, 2)}, 1)}});
    Twins twins(gpu.device, model, vat::Storage::bones);
    twins.tuned.set_count(1);
    twins.tuned.set(0, std::vector<vat::Character>(1));
    const std::uint64_t before = gpu.device.counters().gpu_bytes;
    gpu.render(16, 16, [&] {
      twins.tuned.draw(scene::Frame{scene::Orbit{.distance = 30}.view({16, 16}, 1, 99)});
    });
    REQUIRE(twins.tuned.runs()[0].level == vat::Run::impostor);
    return static_cast<double>(gpu.device.counters().gpu_bytes - before);
  };
  const double many = bytes_for(200);
  CHECK(many == doctest::Approx(bytes_for(20)).epsilon(0.02));
  CHECK(many < 10.6e6);
}

TEST_CASE("an impostor that straddles the picture's edge is still drawn, in its place") {
  Gpu gpu;
  Twins twins(gpu.device, worm());
  const std::vector<vat::Character> one(1);
  twins.tuned.set_count(1);
  twins.tuned.set(0, one);
  const auto covered = [&](float shift_px, bool impostors) {
    const scene::Frame frame{scene::Orbit{{0, 2, 0}, 14, 0, 0.15F}.view({64, 64}, 1, 99, {0, shift_px})};
    const io::Image picture = gpu.render(
        64, 64, [&] { twins.tuned.draw(frame, {.levels = false, .impostors = impostors, .error_px = 2}); });
    REQUIRE((twins.tuned.runs()[0].level == vat::Run::impostor) == impostors);
    return static_cast<double>(
        std::count_if(picture.pixels.begin(), picture.pixels.end(), [](io::Rgba p) { return p.a != 0; }));
  };
  CHECK(covered(34, false) > 10);
  CHECK(covered(34, true) == doctest::Approx(covered(34, false)).epsilon(0.25));
}

TEST_CASE("instance data beyond the crowd's end, or for a clip that is not there, is refused") {
  Gpu gpu;
  Twins twins(gpu.device, worm(3, 3));
  twins.tuned.set_count(40);
  CHECK_THROWS_AS(twins.tuned.set(36, std::vector<vat::Character>(5)), std::out_of_range);
  CHECK_THROWS_AS(twins.tuned.set(32, std::vector<vat::Character>(8, {.playing = {7}})), std::out_of_range);
}
