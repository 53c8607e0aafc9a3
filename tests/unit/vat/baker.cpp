#include "zoetrope/anim/import/root_motion.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/baselines/classic_bake.hpp"
#include "zoetrope/vat/import/files/bake_writer.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

#include "support/errors.hpp"
#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

TEST_CASE("any clip is baked to its tolerance, at times that the baker never saw") {
  io::Random random(11);
  for (int round = 0; round < 40; ++round) {
    anim::Model model = worm(5, 4);
    model.clips = {random_clip(random)};
    const float tolerance = random.uniform(0.002F, 0.05F);
    const vat::Bake bake = baked(model, {.tolerance = tolerance});
    CAPTURE(round);
    REQUIRE(bake.max_error() <= tolerance);
    for (int i = 0; i < 60; ++i)
      REQUIRE(error_at(model, bake, 0, random.uniform(0, model.clips[0].duration_s)) <= tolerance * 1.02F);
  }
}

TEST_CASE("a STEP key stays sharp, even while another channel glides") {
  anim::Model model = worm(5, 4);
  model.clips.resize(1);
  model.clips[0].channels.push_back(
      {Channel::Path::translation, 0, 3, Channel::Interpolation::step, {0, 0.37F}, {0, 0, 0, 5, 0, 0}});
  const vat::Bake bake = baked(model);
  for (const float time_s : {0.3695F, 0.37F, 0.3705F})
    CHECK(error_at(model, bake, 0, time_s) <= bake.tolerance);
}

TEST_CASE("a looser tolerance takes fewer steps and bits") {
  const anim::Model model = worm();
  const vat::Bake tight = baked(model, {.tolerance = 0.0005F}), loose = baked(model, {.tolerance = 0.05F});
  CHECK(tight.clips[0].bits == 16);
  CHECK(loose.clips[0].bits == 11);
  CHECK(loose.clips[0].steps * 5 < tight.clips[0].steps);
}

TEST_CASE("duplicate vertices share a track, and motionless ones have none") {
  anim::Model model = cube();
  model.clips = {{"spin", 1, {turning(0, {0, 1, 0}, {0, 1}, 1)}}};
  const vat::Bake spinning = baked(model);
  CHECK(spinning.vertices.size() == 24);
  CHECK(spinning.position_tracks == 8);
  CHECK(spinning.normal_tracks == 6);

  model.clips = {{"keyed but still", 1, {turning(0, {0, 1, 0}, {0, 0}, 1)}}};
  CHECK(baked(model).position_tracks == 0);
}

TEST_CASE("a tolerance that cannot be met is reported") {
  io::Warnings warnings;
  const vat::Bake bake = baked(worm(3, 3), {.tolerance = 1e-8F}, &warnings);
  CHECK(bake.max_error() > 1e-8F);
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0].find("cannot be met in \"sway\"") != std::string::npos);
}

TEST_CASE("a bake too large is refused with a tolerance that does fit") {
  const anim::Model model = worm();
  std::string message;
  try {
    baked(model, {.tolerance = 0.0002F, .most_bytes = 150'000});
  } catch (const io::Error& error) {
    message = error.what();
  }
  REQUIRE(message.find("would need") != std::string::npos);
  CHECK(message.find("stored as bones it needs") != std::string::npos);
  const float suggested = std::stof(message.substr(message.find("tolerance of ") + 13));
  CHECK(baked(model, {.tolerance = suggested, .most_bytes = 150'000}).texture_bytes() <= 150'000);
}

TEST_CASE("root motion is taken out over the ground, and not upward") {
  anim::Model model = cube();
  model.clips = {
      {"leap",
       2,
       {{Channel::Path::translation, 0, 3, {Channel::Interpolation::linear}, {0, 2}, {0, 0, 0, 6, 1, 8}}}}};
  anim::strip_root_motion(model);
  const anim::Box bounds = baked(model).clips[0].bounds;
  CHECK(glm::distance(bounds.size(), glm::vec3(2, 3, 2)) < 1e-4F);
}

TEST_CASE("normals survive their two bytes") {
  io::Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const glm::vec3 normal =
        glm::normalize(glm::vec3(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)));
    REQUIRE(glm::dot(vat::decode_normal(vat::encode_normal(normal)), normal) > std::cos(glm::radians(1.0F)));
  }
  CHECK(vat::decode_normal(vat::encode_normal({0, 0, -1})) == glm::vec3(0, 0, -1));
}

TEST_CASE("the classic texture is grey where nothing moves, and reports what it clips") {
  const anim::Model model = worm();
  vat::ClassicBaker baker(model, {.max_offset = 0.5F});
  const vat::ClassicBake bake = baker.result();
  CHECK(bake.total_steps == 61 + 121);
  CHECK(bake.texels[bake.texel_of(15, 0)] == glm::u8vec3(128));
  CHECK(bake.texels[bake.texel_of(15, 383)].x == 0);
  CHECK(bake.clipped > 0);
  CHECK(bake.largest_offset == doctest::Approx(4 * std::sin(1.2F)).epsilon(0.01));
}

TEST_CASE("a written bake opens as the very same numbers") {
  anim::Model model = worm();
  model.clips[1].loops = false;
  for (const float tolerance : {0.0005F, 0.05F}) {
    const vat::Bake bake = baked(model, {.tolerance = tolerance});
    vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, &model);
    io::Warnings warnings;
    const vat::Bake opened = vat::read_bake(written(writer), warnings).value();
    for (std::size_t clip = 0; clip < 2; ++clip) {
      CHECK(opened.clips[clip].positions == bake.clips[clip].positions);
      CHECK(opened.clips[clip].normals == bake.clips[clip].normals);
      CHECK(opened.clips[clip].offset_size == bake.clips[clip].offset_size);
      CHECK(opened.clips[clip].loops == bake.clips[clip].loops);
    }
    CHECK(io::Json::parse(writer.report())["max_error"].get<float>() == doctest::Approx(bake.max_error()));
  }
}

TEST_CASE("OpenVAT's layout cannot hold a loop that jumps at its end, and the report says so") {
  const anim::Model model = worm();
  const vat::Bake bake = baked(model);
  vat::BakeWriter writer(bake, vat::BakeFormat::openvat, &model);
  writer.finish();
  CHECK(io::Json::parse(writer.report())["clips"][0]["max_error"].get<float>() <= bake.tolerance * 1.02F);
  CHECK(io::Json::parse(writer.report())["within_tolerance"] == false);
  CHECK(writer.warnings().back().find("\"bow\"") != std::string::npos);
}

TEST_CASE("a damaged or newer bake is refused by file and cause") {
  const anim::Model model = worm(4, 4);
  const vat::Bake bake = baked(model);
  vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, &model);
  const auto refused = [&](const char* key, const io::Json& value,
                           std::initializer_list<std::string_view> parts) {
    const io::Inputs inputs = written(writer);
    io::Json manifest = io::parse_json(inputs.source->read("bake/bake.json"), "");
    manifest[io::Json::json_pointer(key)] = value;
    const auto files =
        std::make_shared<io::MemoryFiles>(dynamic_cast<const io::MemoryFiles&>(*inputs.source));
    files->add("bake/bake.json", io::to_bytes(manifest.dump()));
    io::Warnings warnings;
    check_refused([&] { vat::read_bake({files, {"bake"}}, warnings); }, parts);
  };
  refused("/version", 4, {"bake.json", "newer"});
  refused("/position_tracks", 3, {"fewer tracks"});
  refused("/clips/0/steps", 5000, {"clip0_positions_high.png", "too few"});
  refused("/clips/1/normals", "gone.png", {"gone.png"});
  refused("/position_tracks", 2'000'000, {"clip0_positions_high.png", "too few"});
}
