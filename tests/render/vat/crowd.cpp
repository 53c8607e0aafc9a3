#include "zoetrope/vat/crowd.hpp"

#include <map>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/files/own.hpp"
#include "zoetrope/vat/import/files/bake_writer.hpp"
#include "zoetrope/vat/import/importer.hpp"

#include "support/errors.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"
#include "support/places.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

constexpr vat::BakeOptions as_bones{.storage = vat::Storage::bones};

scene::Frame frame_at(double time_s, float distance = 9) {
  return {scene::Orbit{{0, 2, 0}, distance, 0, 0.2F}.view({160, 120}, 0.5F, 900), {}, time_s};
}

int count_of(const io::Image& picture, bool (*matches)(io::Rgba)) {
  return static_cast<int>(std::count_if(picture.pixels.begin(), picture.pixels.end(), matches));
}

}  // namespace

TEST_CASE(
    "after any order of spawns, moves, plays and removals, the picture is plain's of those that are left") {
  Gpu gpu;
  const anim::Model model = worm(8, 6);
  vat::SkinnedRenderer plain(gpu.device, model);
  vat::Crowd crowd(gpu.device, baked(model, as_bones));
  std::map<vat::CharacterId, vat::Character> expected;
  io::Random random(3);
  for (int second = 0; second < 12; ++second) {
    const double now_s = 5000 + 400.3 * second;
    crowd.advance(now_s);
    for (int change = 0; change < 25; ++change) {
      const glm::vec3 place{random.uniform(-12, 12), 0, random.uniform(-12, 4)};
      const int clip = random.integer(0, 1);
      const int choice = expected.empty() ? 0 : random.integer(0, 6);
      const auto one =
          std::next(expected.begin(), random.integer(0, std::max(static_cast<int>(expected.size()) - 1, 0)));
      if (choice < 2) {
        vat::Character& spawned = expected[crowd.spawn({place, 1, model.clips[clip].name, 0.2F})] = {
            .since_s = now_s, .playing = {clip, 0.2F}};
        spawned.stand(place, 1);
      } else if (choice == 2) {
        crowd.remove(one->first);
        REQUIRE(!crowd.contains(one->first));
        CHECK_THROWS_AS(crowd.move(one->first, place, 0), std::out_of_range);
        expected.erase(one);
      } else if (choice < 5) {
        crowd.move(one->first, place, place.x);
        one->second.stand(place, place.x);
      } else {
        crowd.play(one->first, model.clips[clip].name);
        if (one->second.playing.clip == clip) continue;
        one->second.since_s = now_s;
        one->second.playing = {clip};
      }
    }
    REQUIRE(crowd.size() == expected.size());
    std::vector<vat::Character> characters;
    characters.reserve(expected.size());
    for (const auto& [id, character] : expected) characters.push_back(character);
    const scene::Frame frame = frame_at(now_s + 0.11, 25);
    REQUIRE(
        difference(gpu.render(160, 120, [&] { crowd.draw(frame, {.levels = false, .impostors = false}); }),
                   gpu.render(160, 120, [&] { plain.draw(frame, characters); }))
            .share < 0.004);
  }
}

TEST_CASE("moving and playing 10,000 characters allocates nothing, near or far") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(worm(8, 6), as_bones));
  crowd.add_event("sway", 0.5F, "step");
  std::vector<vat::CharacterId> ids(10'000);
  for (vat::CharacterId& id : ids) id = crowd.spawn();
  for (int round = 0; round < 5; ++round) {
    gpu.render(160, 120, [&] {
      const std::uint64_t before = app::allocation_count();
      crowd.advance(0.4 * round);
      for (int i = 0; i < 10'000; ++i) {
        crowd.move(ids[i], 3.0F * glm::vec3(i % 100 - 50, 0, -((i / 100 + round) % 100)), 0);
        crowd.play(ids[i], (i + round) % 3 == 0 ? "bow" : "sway", {.fade_s = 0.5F});
      }
      crowd.draw(frame_at(0.4 * round + 0.1));
      const std::uint64_t after = app::allocation_count();
      if (round > 1) CHECK(after == before);
    });
  }
}

TEST_CASE("each event and each end is told once for each time that it is passed") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(worm(3, 3)));
  crowd.add_event("sway", 0, "start");
  crowd.add_event("sway", 0.5F, "middle");
  crowd.add_event("bow", 1.5F, "low");
  const vat::CharacterId id = crowd.spawn({.clip = "sway"});
  double now_s = 1e6;
  const auto told_over = [&](double seconds, int steps) {
    std::string told;
    const double from_s = now_s;
    for (int step = 0; step <= steps; ++step) {
      for (const vat::ClipEvent& event : crowd.advance(now_s = from_s + seconds * step / steps)) {
        CHECK(event.character == id);
        told += event.name.empty() ? std::string(event.clip) + ". " : std::string(event.name) + " ";
      }
    }
    return told;
  };
  CHECK(told_over(1.7, 37) == "start middle start sway. middle ");
  CHECK(told_over(0, 3).empty());
  crowd.play(id, "sway", {.speed = -2});
  CHECK(told_over(0.4, 9) == "middle start sway. ");
  crowd.play(id, "bow", {.fade_s = 0.2F, .once = true});
  CHECK(told_over(5000, 4000) == "low bow. ");
  crowd.play(id, "bow", {.time_s = 1.6F, .once = true, .restart = true});
  CHECK(told_over(9, 2) == "bow. ");
  check_refused([&] { crowd.play(id, "leap"); }, {"worm", "no clip \"leap\"", "\"sway\""});
}

TEST_CASE("a joint's transform is skinning's, in both storages and through a crossfade") {
  Gpu gpu;
  anim::Model model = worm(5, 4);
  model.nodes.push_back({"hand", 1, {{1, 1, 0}, glm::angleAxis(1.0F, glm::vec3(0, 0, 1))}});
  model.joints.push_back({2});
  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    vat::Crowd crowd(gpu.device, baked(model, {.storage = storage}));
    const vat::CharacterId id = crowd.spawn({.position = {5, 0, 1}, .heading_rad = 2, .scale = 3});
    const glm::mat4 world =
        anim::Transform{{5, 0, 1}, glm::angleAxis(2.0F, glm::vec3(0, 1, 0)), glm::vec3(3)}.matrix();
    anim::Pose pose(model);
    const auto check = [&] {
      const glm::mat4 gap = crowd.joint_transform(id, "hand") - world * pose.palette()[2];
      for (int column = 0; column < 4; ++column) CHECK(glm::length(gap[column]) < 3 * crowd.bake().tolerance);
    };
    crowd.advance(0);
    crowd.advance(0.3);
    pose.set(model.clips[0], 0.3F);
    check();
    crowd.play(id, "bow", {.fade_s = 0.8F, .time_s = 1});
    crowd.advance(0.7);
    pose.set_blend(model.clips[1], 1.4F, model.clips[0], 0.7F, 0.5F);
    check();
  }
}

TEST_CASE("a ray picks the character that is drawn in its pixel, and none in an empty one") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(worm(), as_bones));
  const vat::CharacterId red = crowd.spawn({.position = {0.5F, 0, 2}, .time_s = 0.25F, .tint = {1, 0, 0}});
  const vat::CharacterId green =
      crowd.spawn({.position = {-0.5F, 0, -2}, .clip = "bow", .scale = 1.5F, .tint = {0, 1, 0}});
  const scene::Frame frame = frame_at(0);
  const io::Image picture = gpu.render(160, 120, [&] { crowd.draw(frame); });
  int wrong = 0;
  int hits = 0;
  for (int i = 0; i < 160 * 120; i += 23) {
    const glm::ivec2 pixel(i % 160, i / 160);
    const io::Rgba color = picture.at(pixel.x, pixel.y);
    const std::optional<vat::CrowdHit> hit = crowd.pick(frame.view.ray_through(glm::vec2(pixel) + 0.5F));
    hits += int{hit.has_value()};
    wrong += int{hit ? color.a == 0 || hit->character != (color.r > 0 ? red : green) : color.a != 0};
  }
  CHECK(hits > 60);
  CHECK(wrong <= 3);
}

TEST_CASE("a team colour shows on the chosen parts alone, from the full mesh to impostors") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(studded_worm(), as_bones));
  crowd.set_team_parts({"head paint"});
  std::vector<vat::CharacterId> ids(49);
  for (int i = 0; i < 49; ++i) ids[i] = crowd.spawn({.position = 5.1F * glm::vec3(i % 7 - 3, i / 7 - 3, 0)});
  // The sky makes the white studs a little blue too.
  const auto is_blue = [](io::Rgba p) { return p.b > 1.2 * p.r && p.b > p.g; };
  const auto is_green = [](io::Rgba p) { return p.g > p.r && p.g > p.b; };
  const auto is_orange = [](io::Rgba p) { return p.r > p.g && p.r > p.b; };
  for (const float distance : {9.0F, 25.0F, 50.0F}) {
    const auto picture = [&](glm::vec4 team) {
      for (const vat::CharacterId id : ids) crowd.set_colors(id, glm::vec3(1), team);
      return gpu.render(160, 120, [&] { crowd.draw(frame_at(0, distance)); });
    };
    const io::Image own = picture({0, 1, 0, 0});
    const io::Image green = picture({0, 1, 0, 1});
    CAPTURE(distance);
    REQUIRE(count_of(own, is_blue) > 100);
    CHECK(count_of(green, is_blue) < count_of(own, is_blue) / 20);
    CHECK(count_of(green, is_green) >= count_of(own, is_blue) * 0.9);
    CHECK(count_of(green, is_orange) >= count_of(own, is_orange) * 0.8);
  }
  check_refused([&] { crowd.set_team_parts({"cape"}); }, {"no material or mesh \"cape\"", "\"head\""});
}

TEST_CASE("hiding a mesh and attaching a prop show in the next frame") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(studded_worm(), as_bones));
  crowd.spawn();
  const auto blue_pixels = [&] {
    return count_of(gpu.render(160, 120, [&] { crowd.draw(frame_at(0)); }),
                    [](io::Rgba p) { return p.b > 2 * p.r; });
  };
  const int with_head = blue_pixels();
  crowd.hide({"head"});
  CHECK(blue_pixels() == 0);
  anim::Model prop = cube();
  prop.parts[0].material.color = {0.1F, 0.2F, 0.9F, 1};
  crowd.attach("top", prop, {.translation = {0, 2, 0}, .scale = glm::vec3(0.45F)});
  CHECK(blue_pixels() == doctest::Approx(with_head).epsilon(0.02));
}

TEST_CASE("ground speed is the stripped root motion of a cycle, or else that of the feet") {
  anim::Model model = cube();
  model.nodes.push_back({"foot", 0});
  model.joints.push_back({1});
  add_stud(model, {0, -3, 0}, 0.5F, 1, "foot");
  const auto sliding = [](int node, std::vector<float> times_s, std::vector<float> values) {
    return Channel{Channel::Path::translation, node, 3, Channel::Interpolation::linear, std::move(times_s),
                   std::move(values)};
  };
  model.clips = {
      {"march",
       2,
       {sliding(0, {0, 2}, {0, 0, 0, 0, 0, 9}), sliding(1, {0, 1, 2}, {0, 0, 0, 0, 0.5F, 0, 0, 0, 0})}},
      {"fall", 1, {turning(0, {1, 0, 0}, {0, 1.5F}, 1)}},
      {"tread", 1, {sliding(1, {0, 0.5F, 0.75F, 1}, {0, 0, 1, 0, 0, -1, 0, 1, 0, 0, 0, 1})}}};
  const ScratchFolder folder;
  io::write_file(folder / "walker.glb", anim::write_glb(model));
  Gpu gpu;
  const vat::Crowd crowd(gpu.device, vat::load(folder / "walker.glb"));
  CHECK(crowd.ground_speed("march") == doctest::Approx(4.5));
  CHECK(crowd.bake().clips[0].bounds.size().z == doctest::Approx(2).epsilon(0.01));
  CHECK(crowd.bake().clips[1].travel == glm::vec3(0));
  CHECK(crowd.ground_speed("tread") == doctest::Approx(4).epsilon(0.02));
  CHECK(vat::load(folder / "walker.glb", {.clips = {"tread"}}).clips.size() == 1);
  CHECK(vat::load(source("tests/cases/fbx-text/flower.fbx")).clips.at(0).name == "flower");
  check_refused([&] { vat::load(folder / "gone.glb"); }, {"gone.glb"});
}

TEST_CASE("a written bake opens with its LODs, and draws as before at every distance") {
  Gpu gpu;
  anim::Model model = worm(40, 24);
  add_stud(model, {0, 4, 0}, 0.5F, 1, "hat");
  io::Random random(4);
  model.images = {io::Image(8, 8)};
  for (io::Rgba& pixel : model.images[0].pixels)
    pixel = {static_cast<std::uint8_t>(random.bits()), 90, 30, 255};
  model.parts[0].material.image = 0;

  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    const vat::Bake bake = vat::Importer(model, {.storage = storage}).result();
    REQUIRE(bake.levels.size() > 3);
    vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, &model);
    writer.finish();
    io::MemoryFiles files;
    for (const io::OutputFile& file : writer.files()) files.add("bake/" + file.name, file.contents);

    io::Warnings warnings;
    const vat::Bake opened = vat::read_own(files, "bake/bake.json", anim::gltf::png_decoders(), warnings);
    CHECK(warnings.empty());
    REQUIRE(opened.levels.size() == bake.levels.size());
    vat::Crowd before(gpu.device, bake);
    vat::Crowd after(gpu.device, opened);
    before.spawn();
    after.spawn();
    for (const vat::Level& lod : bake.levels) {
      // The pixel error at which this is the LOD, however near it is.
      const scene::Frame frame = frame_at(0.4);
      const vat::CrowdOptions options{.impostors = false,
                                      .error_px = 1.3F * lod.error * frame.view.pixels_per_unit(9)};
      const auto draw = [&](vat::Crowd& crowd) {
        gpu.device.reset_frame_counters();
        io::Image picture = gpu.render(160, 120, [&] { crowd.draw(frame, options); });
        return std::pair(std::move(picture), gpu.device.counters().triangles);
      };
      const auto [expected, triangles] = draw(before);
      CHECK(draw(after).second == triangles);
      CHECK(difference(draw(after).first, expected, 2).share < 0.001);
    }

    files.add("bake/mesh_lods.glb", io::to_bytes("damaged"));
    CHECK(vat::load(files, "bake", {.warnings = &warnings}).levels.size() > 3);
    CHECK(warnings.at(0).find("mesh_lods.glb") != std::string::npos);
  }
}

TEST_CASE("a change to one crowd leaves another that shares its bake as it was") {
  Gpu gpu;
  anim::Model model = worm(8, 6);
  add_stud(model, {0, 4, 0}, 0.5F, 1, "hat");
  const auto bake = std::make_shared<const vat::Bake>(baked(model, as_bones));
  const vat::Crowd hatted(gpu.device, bake);
  vat::Crowd bare(gpu.device, bake);
  bare.hide({"hat"});
  CHECK(&hatted.bake() == bake.get());
  CHECK(bake->levels[0].parts.size() == 2);
  CHECK(bare.bake().levels[0].parts.size() == 1);
}

TEST_CASE("a character that is given a path follows it from its own time on") {
  Gpu gpu;
  vat::Crowd crowd(gpu.device, baked(worm(8, 6), as_bones));
  const std::string joint = crowd.bake().skeleton.joints.at(0).name;
  const vat::CharacterId id = crowd.spawn();
  crowd.set(id, {.since_s = 9000, .move_s = 4, .via = {4, 0, 0}, .to = {8, 0, 0}, .playing = {.speed = 0}});
  crowd.advance(9001);
  const float first_x = crowd.joint_transform(id, joint)[3].x;
  crowd.advance(9003);
  CHECK(crowd.joint_transform(id, joint)[3].x - first_x == doctest::Approx(4));
  CHECK_THROWS_AS(crowd.set(id, {.playing = {.clip = 2}}), std::out_of_range);
}
