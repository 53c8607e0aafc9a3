// The binary and the text form of FBX, whole and damaged.
#include <cstring>

#include "zoetrope/io/random.hpp"

#include "support/errors.hpp"
#include "support/fbx.hpp"

using namespace zoetrope;
using namespace zoetrope::test::fbx;
using test::check_refused;

namespace {

/// Joints with pivots and curves of every kind, under a textured, skinned mesh with a blend shape.
Scene random_scene(io::Random& random) {
  const auto numbers = [&](int count, float least, float most) {
    Doubles values(count);
    for (double& value : values) value = random.uniform(least, most);
    return values;
  };
  const auto vector = [&](float most) {
    const Doubles xyz = numbers(3, -most, most);
    return glm::dvec3(xyz[0], xyz[1], xyz[2]);
  };
  const auto curve = [&](float most) {
    std::vector<Key> keys(random.integer(0, 4));
    double time_s = 0;
    for (Key& key : keys) {
      key = {time_s += random.uniform(0.1F, 0.4F),
             random.uniform(-most, most),
             std::array{0x4, held, 0x102, cubic, 0x108, 0x208, 0x6108}[random.integer(0, 6)],
             {random.uniform(), random.uniform()}};
    }
    return keys;
  };
  Scene scene;
  const Id layer = scene.take("dance", 0, 1);
  const Id body = scene.node("body");
  const Id geometry =
      scene.mesh(body, numbers(18, -1, 1), {0, 1, 2, ~3, 3, 4, ~5},
                 {{"LayerElementUV",
                   {0},
                   {{"MappingInformationType", {"ByPolygonVertex"}}, {"UV", {numbers(14, 0, 1)}}}},
                  {"LayerElementNormal",
                   {0},
                   {{"MappingInformationType", {"ByVertice"}}, {"Normals", {numbers(18, -1, 1)}}}}});
  const Id skin =
      scene.skin(geometry, {{"SkinningType", {random.uniform() < 0.5F ? "Linear" : "DualQuaternion"}}});
  Id joint = 0;
  for (int i = 0; i < 3; ++i) {
    joint = scene.node(
        "joint " + std::to_string(i), joint,
        {property("Lcl Translation", vector(1)), property("RotationPivot", vector(0.5F)),
         property("PreRotation", vector(90)), property("InheritType", {Value(random.integer(0, 2))})});
    scene.cluster(skin, joint, {0, 1, 2, 3, 4}, numbers(5, 0, 1));
    scene.animate(layer, joint, "Lcl Rotation", {curve(30), curve(30), curve(30)});
  }
  const Id shapes = scene.add("Deformer", "", "BlendShape");
  const Id channel = scene.add("Deformer", "smile", "BlendShapeChannel");
  scene.connect(shapes, geometry);
  scene.connect(channel, shapes);
  scene.connect(
      scene.add("Geometry", "", "Shape", {}, {{"Indexes", {Ints{1, 5}}}, {"Vertices", {numbers(6, -1, 1)}}}),
      channel);
  scene.animate(layer, channel, "DeformPercent", {curve(100)});

  const Id material = scene.add("Material", "paint", "");
  const Id texture = scene.add("Texture", "", "", {property("Scaling", vector(2))});
  const io::Bytes png = io::encode_png(io::Image(2, 3, {1, 2, 3, 255}));
  scene.connect(material, body);
  scene.connect(texture, material, "DiffuseColor");
  scene.connect(scene.add("Video", "", "Clip", {}, {{"Filename", {"paint.png"}}, {"Content", {png}}}),
                texture);
  return scene;
}

template <class Item>
bool same_bytes(const std::vector<Item>& a, const std::vector<Item>& b) {
  return io::as_text(io::bytes_of(a)) == io::as_text(io::bytes_of(b));
}

void check_same(const anim::Model& a, const anim::Model& b) {
  CHECK(same_bytes(a.vertices, b.vertices));
  CHECK(same_bytes(a.influences.items, b.influences.items));
  CHECK(same_bytes(a.morphs.items, b.morphs.items));
  CHECK(same_bytes(a.joints, b.joints));
  CHECK(a.indices == b.indices);
  CHECK((a.images == b.images));
  CHECK((a.parts[0].material == b.parts[0].material));
  CHECK(a.nodes.back().name == b.nodes.back().name);
  REQUIRE(a.clips[0].channels.size() == b.clips[0].channels.size());
  for (std::size_t i = 0; i < a.clips[0].channels.size(); ++i) {
    CHECK(a.clips[0].channels[i].times_s == b.clips[0].channels[i].times_s);
    CHECK(a.clips[0].channels[i].values == b.clips[0].channels[i].values);
  }
}

void open_file(const io::Bytes& file) { const Opened opened({{"a.fbx", file}}); }

}  // namespace

TEST_CASE("a binary FBX file and its text twin give one model") {
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    const Scene scene = random_scene(random);
    const Opened text({{"a.fbx", scene.text()}});
    CHECK(text.model.indices.size() == 9);
    CHECK(text.model.images.size() == 1);
    CHECK(text.warnings.empty());
    check_same(text.model, Opened({{"a.fbx", scene.binary(7400, seed % 2 == 0)}}).model);
    check_same(text.model, Opened({{"a.fbx", scene.binary(7700, seed % 2 == 1)}}).model);
  }
}

TEST_CASE("an FBX file that is cut off anywhere is called that") {
  io::Random random(1);
  const Scene scene = random_scene(random);
  for (const io::Bytes& file : {scene.text(), scene.binary(7400), scene.binary(7500)}) {
    for (std::size_t size = 40; size + 1 < file.size(); size += random.integer(1, 30)) {
      CAPTURE(size);
      check_refused(
          [&] {
            open_file({file.begin(), file.begin() + static_cast<long>(size)});
          },
          {"a.fbx", "cut off"});
    }
  }
}

TEST_CASE("an FBX file with any byte changed opens or is refused by name") {
  io::Random random(2);
  const Scene scene = random_scene(random);
  int refusals = 0;
  for (const io::Bytes& whole : {scene.text(), scene.binary(7400, false), scene.binary(7500)}) {
    for (int round = 0; round < 300; ++round) {
      io::Bytes file = whole;
      file[random.integer(0, static_cast<int>(file.size()) - 1)] = random.integer(0, 255);
      try {
        open_file(file);
      } catch (const io::Error& error) {
        CHECK(std::string_view(error.what()).starts_with("a.fbx: "));
        ++refusals;
      }
    }
  }
  CHECK(refusals > 100);
}

TEST_CASE("an FBX array that states more numbers than it holds is refused before they take memory") {
  Scene scene;
  scene.triangle(scene.node("a"));
  for (const bool deflate : {false, true}) {
    io::Bytes file = scene.binary(7500, deflate);
    const std::uint32_t count = 4'000'000'000;
    std::memcpy(&file[io::as_text(file).find("Verticesd") + 9], &count, sizeof count);
    check_refused([&] { open_file(file); }, {"cannot hold 4000000000 numbers"});
  }
  std::string text(io::as_text(scene.text()));
  text.insert(text.find("*9") + 2, "000000000");
  check_refused([&] { open_file(io::to_bytes(text)); }, {"a.fbx: is damaged: line"});
}

TEST_CASE("FBX 6, cycles, deep nesting and other files are refused by their cause") {
  Scene scene;
  scene.triangle(scene.node("a"));
  for (const io::Bytes& old : {scene.text(6100), scene.binary(6100)})
    check_refused([&] { open_file(old); }, {"is FBX 6.1"});
  check_refused([] { open_file(io::to_bytes("<!DOCTYPE html>")); }, {"is not an FBX file"});

  Scene deep = scene;
  for (int level = 0; level < 200; ++level) deep.definitions = {{"A", {}, deep.definitions}};
  for (const io::Bytes& file : {deep.text(), deep.binary()})
    check_refused([&] { open_file(file); }, {"levels of nesting"});

  const Id first = scene.add("Model", "first", "Null");
  scene.connect(first, scene.node("second", first));
  check_refused([&] { open_file(scene.binary()); }, {"cycle"});
}

TEST_CASE("a property that an FBX object lacks comes from its template") {
  Scene scene;
  scene.definitions = {{"ObjectType",
                        {"Model"},
                        {{"PropertyTemplate",
                          {"FbxNode"},
                          {{"Properties70", {}, {property("Lcl Scaling", glm::dvec3(3))}}}}}}};
  scene.triangle(scene.node("a", scene.node("b", 0, {property("Lcl Scaling", glm::dvec3(2))})));
  CHECK(Opened(scene).at(0).x == doctest::Approx(6));
}
