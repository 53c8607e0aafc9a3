#include "zoetrope/anim/pose.hpp"

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/import/write_glb.hpp"

#include "support/errors.hpp"
#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;
using doctest::Approx;

namespace {

float sampled(const Channel& channel, float time_s) {
  float value = 0;
  anim::sample(channel, time_s, &value);
  return value;
}

anim::Model read(const io::Bytes& glb) {
  io::MemoryFiles files;
  files.add("m.glb", glb);
  io::Warnings warnings;
  return anim::read_model(files, "m.glb", warnings);
}

}  // namespace

TEST_CASE("each interpolation has its own shape, and holds before a first key later than 0") {
  Channel channel{Channel::Path::weights, 0, 1, Channel::Interpolation::linear, {1, 3}, {10, 20}};
  CHECK(sampled(channel, 0) == 10);
  CHECK(sampled(channel, 1.5F) == Approx(12.5));
  CHECK(sampled(channel, 9) == 20);

  channel.interpolation = Channel::Interpolation::step;
  CHECK(sampled(channel, 2.999F) == 10);
  CHECK(sampled(channel, 3) == 20);

  // Keys and tangents of t cubed, which a cubic spline gives back exactly.
  channel = {Channel::Path::weights, 0, 1, Channel::Interpolation::cubic, {1, 3}, {99, 1, 3, 27, 27, 99}};
  CHECK(sampled(channel, 1.5F) == Approx(3.375));
}

TEST_CASE("a rotation takes the short way between keys of opposite sign") {
  anim::Model model = cube();
  model.clips = {{"turn", 1, {turning(0, {0, 1, 0}, {0, 0.2F - 6.2831853F}, 1)}}};
  anim::Pose pose(model);
  pose.set(model.clips[0], 0.5F);
  CHECK(pose.normal(0).z == Approx(-std::sin(0.1)));
}

TEST_CASE("a normal stays upright on a surface that is stretched or mirrored") {
  anim::Model model = cube();
  model.vertices[0].normal = glm::normalize(glm::vec3(1, 1, 0));
  model.nodes[0].rest.scale = {-2, 1, 1};
  CHECK(glm::distance(anim::Pose(model).normal(0), glm::normalize(glm::vec3(-1, 2, 0))) < 1e-6F);
}

TEST_CASE("time wraps in a looping clip and holds in another") {
  CHECK(anim::time_in_clip(1e9 + 0.25, 2, true) == 0.25F);
  CHECK(anim::time_in_clip(-0.5, 2, true) == 1.5F);
  CHECK(anim::time_in_clip(5, 2, false) == 2);
}

TEST_CASE("a written model moves the same when read") {
  io::Random random(2);
  anim::Model model = worm(6, 5);
  model.clips.push_back(random_clip(random));
  const anim::Model back = read(anim::write_glb(model));
  anim::Pose before(model), after(back);
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    before.set(model.clips[clip], 0.4F);
    after.set(back.clips[clip], 0.4F);
    for (std::size_t v = 0; v < model.vertices.size(); ++v)
      REQUIRE(glm::distance(before.position(v), after.position(v)) < 1e-5F);
  }
}

TEST_CASE("a file cut or damaged anywhere opens or is refused, and never crashes") {
  const io::Bytes whole = anim::write_glb(worm(3, 3));
  for (std::size_t size = 0; size < whole.size(); size += 37) {
    check_refused(
        [&] {
          read({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)});
        },
        {"m.glb"});
  }
  io::Random random(9);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    io::Bytes damaged = whole;
    // A digit for a digit keeps the JSON whole, so that the damage reaches the indices and counts.
    std::size_t at = 0;
    do at = random.integer(0, static_cast<int>(whole.size()) - 1);
    while (round % 4 != 0 && (whole[at] < '0' || whole[at] > '9'));
    damaged[at] = round % 4 != 0 ? '0' + random.integer(0, 9) : random.integer(0, 255);
    try {
      const anim::Model model = read(damaged);
      anim::Pose pose(model);
      pose.set(model.clips[0], 0.3F);
      REQUIRE_FALSE(pose.bounds().empty());
    } catch (const io::Error&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
}
