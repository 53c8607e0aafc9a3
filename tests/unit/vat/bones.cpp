#include "zoetrope/anim/edit.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/import/edit.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

#include "support/errors.hpp"
#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

constexpr vat::BakeOptions as_bones{.storage = vat::Storage::bones};

void check_poses(const anim::Model& model, const vat::Bake& bake, io::Random& random) {
  REQUIRE(bake.max_error() <= bake.tolerance);
  for (int i = 0; i < 40; ++i) {
    const int clip = i % static_cast<int>(model.clips.size());
    REQUIRE(error_at(model, bake, clip, random.uniform(0, model.clips[clip].duration_s)) <=
            bake.tolerance * 1.02F);
  }
}

std::vector<glm::vec3> drawn_points(const vat::Bake& bake, vat::Moment moment) {
  const vat::BakedPose pose(bake, moment);
  std::vector<glm::vec3> points;
  for (const std::uint32_t v : bake.full_indices()) points.push_back(pose.position(bake.vertices[v]));
  return points;
}

/// The farthest that a point of either is from the other.
float cloud_gap(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b) {
  const auto one_way = [](const std::vector<glm::vec3>& from, const std::vector<glm::vec3>& to) {
    float worst = 0;
    for (const glm::vec3 point : from) {
      float nearest = 1e9F;
      for (const glm::vec3 other : to) nearest = std::min(nearest, glm::distance(point, other));
      worst = std::max(worst, nearest);
    }
    return worst;
  };
  return std::max(one_way(a, b), one_way(b, a));
}

}  // namespace

TEST_CASE("any clip on any rig is baked as bones to its tolerance, at times that the baker never saw") {
  io::Random random(12);
  const auto any_transform = [&] {
    const glm::vec3 axis{random.uniform(-1, 1), 1, random.uniform(-1, 1)};
    const glm::vec3 scale{random.uniform(0.5F, 2), random.uniform(0.5F, 2), random.uniform() < 0.3F ? -1 : 1};
    return anim::Transform{axis * 3.0F, glm::angleAxis(random.uniform(0, 6), glm::normalize(axis)), scale};
  };
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    anim::Model model = worm(5, 4);
    model.clips = {model.clips[0], random_clip(random)};
    if (round % 2 == 0)
      model.nodes[round / 2 % 2].rest = any_transform();  // The rest pose is not the bind pose.
    if (round % 3 == 0) add_morph(model);
    if (round % 5 < 2) {  // A second skin on the same nodes, and a rigid part on a node that no clip moves.
      model.nodes.push_back({"slot", 1, any_transform()});
      model.joints.insert(model.joints.end(),
                          {{0, any_transform().matrix()}, {1, any_transform().matrix()}, {2}});
      add_vertex(model, {{1, 0, 1}}, {{2, 0.6F}, {3, 0.4F}});
      add_stud(model, {}, 0.3F, 4, "stud");
    }
    const vat::Bake bake =
        baked(model, {.tolerance = random.uniform(0.01F, 0.05F), .storage = vat::Storage::bones});
    REQUIRE(bake.skinning_bones.size() >= 2);
    REQUIRE((bake.position_tracks > 0) == (round % 3 == 0));
    check_poses(model, bake, random);
  }
}

TEST_CASE("a rig in centimetres under a scaling node needs no stretch, and no more bones") {
  anim::Model model = worm(5, 4);
  model.nodes = {{"armature", -1, {.scale = glm::vec3(0.01F)}}, {"root", 0}, {"top", 1, {{0, 200, 0}}}};
  model.joints = {{1, anim::Transform{.scale = glm::vec3(100)}.matrix()},
                  {2, anim::Transform{{0, -200, 0}, {1, 0, 0, 0}, glm::vec3(100)}.matrix()}};
  for (anim::Clip& clip : model.clips) ++clip.channels[0].target;
  const vat::Bake bake = baked(model, as_bones);
  CHECK(bake.skeleton.bones.size() == 3);
  CHECK(!bake.clips[0].bones.stretches());
  io::Random random(1);
  check_poses(model, bake, random);
}

TEST_CASE("a part that grows from a scale of zero is baked as bones, with stretch in that clip alone") {
  anim::Model model = worm(5, 4);
  model.nodes.push_back({"puff", 1, {{1, 0, 0}, {1, 0, 0, 0}, glm::vec3(0)}});
  model.joints.push_back({2});
  add_stud(model, {0, 1, 0}, 0.5F, 2, "puff");
  model.clips[0].channels.push_back(
      {Channel::Path::scale, 2, 3, Channel::Interpolation::linear, {0.25F, 0.5F}, {0, 0, 0, 1, 1, 1}});
  model.clips[1].channels.push_back(
      {Channel::Path::scale, 2, 3, Channel::Interpolation::linear, {0}, {1, 1, 1}});
  const vat::Bake bake = baked(model, as_bones);
  CHECK(bake.clips[0].bones.steps < 200);
  CHECK(bake.clips[0].bones.stretches());
  CHECK(!bake.clips[1].bones.stretches());
  io::Random random(1);
  check_poses(model, bake, random);
}

TEST_CASE("the automatic storage is the smaller one, and planning foretells both sizes") {
  anim::Model few_vertices = cube();
  few_vertices.clips = {{"spin", 1, {turning(0, {0, 1, 0}, {0, 1}, 1)}}};
  for (const anim::Model& model : {worm(60, 30), few_vertices}) {
    const std::uint64_t vertices = baked(model).texture_bytes();
    const std::uint64_t bones = baked(model, as_bones).texture_bytes();
    CHECK((bones < vertices) == (model.name == "worm"));
    CHECK(baked(model, {.storage = vat::Storage::automatic}).texture_bytes() == std::min(vertices, bones));
    vat::Baker baker(model);
    while (!baker.sizes()) baker.step();
    CHECK(baker.sizes().value_or(vat::StorageSizes()).bones == bones);
    CHECK(baker.sizes().value_or(vat::StorageSizes()).vertices == vertices);
  }
}

TEST_CASE("a vertex with nine joints is stored as vertices, with a warning") {
  anim::Model model = worm(3, 3);
  for (int node = 2; node < 9; ++node) {
    model.nodes.push_back({"extra", 1});
    model.joints.push_back({node});
    model.clips[0].channels.push_back(turning(node, {1, 0, 0}, {0, 1}, 1));
  }
  add_vertex(
      model, {},
      {{0, 0.2F}, {1, 0.1F}, {2, 0.1F}, {3, 0.1F}, {4, 0.1F}, {5, 0.1F}, {6, 0.1F}, {7, 0.1F}, {8, 0.1F}});
  io::Warnings warnings;
  CHECK(baked(model, as_bones, &warnings).skinning_bones.empty());
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].find("more than 8 joints") != std::string::npos);
}

TEST_CASE("hiding and attaching give the same character before a bake as after one, in both storages") {
  anim::Model model = worm(5, 4);
  model.nodes.push_back({"hand", 1, {{1, 1, 0}, glm::angleAxis(1.0F, glm::vec3(0, 0, 1)), glm::vec3(0.01F)}});
  add_stud(model, {0, 4, 0}, 0.5F, 1, "hat");
  const std::vector<std::string> hidden = {"hat"};
  anim::Model edited = model;
  anim::hide(edited, hidden);
  CHECK(edited.vertices.size() == 20);
  anim::attach(edited, "hand", cube());
  const anim::Pose rest(edited);
  CHECK(glm::distance(rest.position(20), glm::vec3(1, 3, 0)) == doctest::Approx(std::sqrt(3.0F)));

  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    vat::Bake bake = baked(model, {.storage = storage});
    vat::hide(bake, hidden);
    vat::attach(bake, "hand", cube());
    CHECK(cloud_gap(drawn_points(bake, {0, 0.3F}), drawn_points(baked(edited), {0, 0.3F})) <
          3 * bake.tolerance);
    CHECK(bake.clips[0].bounds.diagonal() ==
          doctest::Approx(baked(edited).clips[0].bounds.diagonal()).epsilon(0.01));
    check_refused([&] { vat::hide(bake, hidden); }, {"worm", "no mesh \"hat\""});
    check_refused([&] { vat::attach(bake, "foot", cube()); }, {"no joint \"foot\"", "\"hand\""});
  }
}

TEST_CASE("a bake as bones is written as version 2, and opens with its poses, joints, meshes and maps") {
  anim::Model model = worm(6, 5);
  add_stud(model, {0, 4, 0}, 0.5F, 1, "hat");
  add_morph(model);
  model.clips[1].travel = {0, 0, 2};
  model.images = {io::Image(2, 2, {128, 128, 255, 255}), io::Image(1, 1, {9, 8, 7, 255})};
  model.parts[1].material.maps = {0, 1, 1, 1, 0.5F, 0.7F, 0.2F, 0.9F, {4, 2, 0}};
  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    const vat::Bake bake = baked(model, {.storage = storage});
    vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, &model);
    const io::Inputs files = written(writer);
    io::Warnings warnings;
    const vat::Bake opened = vat::read_bake(files, warnings).value();
    const bool bones = storage == vat::Storage::bones;
    CHECK(io::parse_json(files.source->read("bake/bake.json"), "")["version"] == (bones ? 2 : 1));
    CHECK(io::Json::parse(writer.report())["within_tolerance"] == true);
    CHECK(io::Json::parse(writer.report())["max_error"] > bake.max_error() / 4);
    for (const int clip : {0, 1})
      CHECK(cloud_gap(drawn_points(opened, {clip, 0.7F}), drawn_points(bake, {clip, 0.7F})) == 0);
    CHECK(opened.clips[1].travel.z == 2);
    CHECK(opened.skeleton.joints.size() == 2);
    const anim::Part& hat = opened.levels[0].parts.at(1);
    CHECK(hat.mesh == (bones ? "hat" : "baked"));
    CHECK(hat.material.name == "hat paint");
    CHECK(hat.material.maps == model.parts[1].material.maps);
    CHECK(opened.images == model.images);
  }
}

TEST_CASE("a damaged bake of bones is refused by file and cause") {
  const anim::Model model = worm(4, 4);
  const vat::Bake bake = baked(model, as_bones);
  vat::BakeWriter writer(bake, vat::BakeFormat::zoetrope, &model);
  const auto refused = [&](const std::string& name, auto damage,
                           std::initializer_list<std::string_view> parts) {
    io::MemoryFiles files = dynamic_cast<const io::MemoryFiles&>(*written(writer).source);
    io::Bytes contents = files.read("bake/" + name);
    damage(contents);
    files.add("bake/" + name, contents);
    io::Warnings warnings;
    check_refused(
        [&] {
          vat::read_bake({std::make_shared<io::MemoryFiles>(files), {"bake"}}, warnings);
        },
        parts);
  };
  const auto setting = [](const char* key, int value) {
    return [=](io::Bytes& file) {
      io::Json manifest = io::parse_json(file, "");
      manifest[io::Json::json_pointer(key)] = value;
      file = io::to_bytes(manifest.dump());
    };
  };
  refused("bones.bin", [](io::Bytes& file) { file.pop_back(); }, {"bones.bin", "ends within clip 1"});
  refused("vertices.bin", [](io::Bytes& file) { file.resize(80); }, {"vertices.bin", "too few"});
  refused("vertices.bin", [](io::Bytes& file) { file[9] = 7; }, {"vertices.bin", "bone that is not there"});
  refused("vertices.bin", [](io::Bytes& file) { file[10] ^= 1U; }, {"vertices.bin", "sum to"});
  refused("vertices.bin", [](io::Bytes& file) { file[3] = 0; }, {"bake.json", "fewer tracks"});
  refused("bake.json", setting("/bones/1/parent", 1), {"bones[1].parent"});
  refused("bake.json", setting("/joints/0/bone", 3), {"joints[0].bone"});
  refused("bake.json", setting("/clips/1/bones/steps", 1), {"bones.bin", "but the clips need"});
  check_refused([&] { vat::BakeWriter(bake, vat::BakeFormat::openvat, &model); }, {"only vertices"});
}
