// FBX's polygons, deformers and materials.
#include <algorithm>

#include <doctest/doctest.h>

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/random.hpp"

#include "support/fbx.hpp"

using namespace zoetrope;
using namespace zoetrope::test::fbx;
using namespace std::string_view_literals;
using doctest::Approx;

namespace {

using Files = std::vector<std::pair<std::string, io::Bytes>>;

template <class Number>
void append(io::Bytes& bytes, Number number, bool big_endian = false) {
  const std::array one = {number};
  const io::ByteView own = io::bytes_of(one);
  if (big_endian) bytes.insert(bytes.end(), own.rbegin(), own.rend());
  if (!big_endian) bytes.insert(bytes.end(), own.begin(), own.end());
}

/// The triangle of Scene::triangle, turned about y by a quarter turn for each frame.
std::array<float, 9> turned_triangle(int frame) {
  const float c = std::cos(1.5707963F * frame);
  const float s = std::sin(1.5707963F * frame);
  return {c, 0, -s, 0, 1, 0, s, 0, c};
}

io::Bytes maya_chunk(bool wide, std::string_view tag, const io::Bytes& data) {
  io::Bytes chunk = io::to_bytes(tag);
  if (wide) append(chunk, 0U);
  if (wide) append(chunk, std::uint64_t{data.size()}, true);
  if (!wide) append(chunk, static_cast<std::uint32_t>(data.size()), true);
  chunk.insert(chunk.end(), data.begin(), data.end());
  while (!tag.starts_with("FOR") && chunk.size() % (wide ? 8 : 4) != 0) chunk.push_back(0);
  return chunk;
}

io::Bytes maya_frame(bool wide, int frame) {
  io::Bytes time;
  io::Bytes points;
  append(time, 200 * (frame + 3), true);
  for (const float number : turned_triangle(frame)) append(points, number, true);
  io::Bytes group = io::to_bytes("MYCH");
  for (const io::Bytes& chunk :
       {maya_chunk(wide, "TIME", time), maya_chunk(wide, "CHNM", io::to_bytes("flag\0"sv)),
        maya_chunk(wide, "FVCA", points), maya_chunk(wide, "CHNM", io::to_bytes("pole\0"sv)),
        maya_chunk(wide, "FVCA", io::Bytes(12))})
    group.insert(group.end(), chunk.begin(), chunk.end());
  return maya_chunk(wide, wide ? "FOR8" : "FOR4", group);
}

Opened cached(const std::string& name, Files files) {
  Scene scene;
  const Id geometry = scene.triangle(
      scene.node("flag"), {{"LayerElementNormal",
                            {0},
                            {{"MappingInformationType", {"AllSame"}}, {"Normals", {Doubles{1, 1, 1}}}}}});
  const Id deformer =
      scene.add("Deformer", "", "VertexCacheDeformer", {property("ChannelName", {Value("flag")})});
  scene.connect(deformer, geometry);
  scene.connect(scene.add("Cache", "", "", {property("CacheFileName", {Value("a_fpc\\" + name)})}), deformer);
  files.insert(files.begin(), {"a.fbx", scene.binary()});
  return Opened(files);
}

struct Painted {
  Scene scene;
  Id material;

  explicit Painted(Records properties = {})
      : material(scene.add("Material", "paint", "", std::move(properties))) {
    const Id node = scene.node("a");
    const auto uvs = [](const char* name, const Doubles& values) {
      return Record{"LayerElementUV",
                    {0},
                    {{"Name", {name}}, {"MappingInformationType", {"ByVertice"}}, {"UV", {values}}}};
    };
    scene.triangle(node, {uvs("first", {1, 0, 0, 1, 0, 0}), uvs("second", {0.25, 0.5, 0, 1, 0, 0})});
    scene.connect(material, node);
  }

  Painted& texture(const std::string& slot, const std::string& file, Records properties = {}) {
    scene.connect(scene.add("Texture", "", "", std::move(properties), {{"RelativeFilename", {file}}}),
                  material, slot);
    return *this;
  }

  Opened open() const {
    io::Image grey(2, 1, {255, 255, 255, 255});
    grey.at(0, 0) = {0, 0, 0, 255};
    return Opened({{"a.fbx", scene.binary()},
                   {"red.png", io::encode_png(io::Image(1, 1, {200, 0, 0, 255}))},
                   {"grey.png", io::encode_png(grey)}});
  }
};

}  // namespace

TEST_CASE("a concave FBX polygon is covered once, by triangles that wind as it does") {
  for (int seed = 0; seed < 100; ++seed) {
    io::Random random(seed);
    const int count = random.integer(4, 40);
    Doubles points;
    Ints corners;
    for (int i = 0; i < count; ++i) {
      const double radius = random.uniform(0.1F, 1);
      points.insert(points.end(),
                    {radius * std::cos(6.2831853 * i / count), radius * std::sin(6.2831853 * i / count), 0});
      corners.push_back(i + 1 < count ? i : ~i);
    }
    double area = 0;
    for (int i = 0, j = count - 1; i < count; j = i++)
      area += points[3 * j] * points[3 * i + 1] - points[3 * i] * points[3 * j + 1];
    Scene scene;
    scene.mesh(scene.node("star"), points, corners);
    const anim::Model model = Opened(scene).model;
    REQUIRE(model.indices.size() == 3 * (count - 2));
    double covered = 0;
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
      const auto at = [&](std::size_t corner) { return model.vertices[model.indices[i + corner]].position; };
      const float own = glm::cross(at(1) - at(0), at(2) - at(0)).z;
      CHECK(own > -1e-6F);
      covered += own;
    }
    CHECK(covered == Approx(area));
  }
}

TEST_CASE("all of an FBX vertex's weights count, and one with none follows its node") {
  Scene scene;
  const Id skin =
      scene.skin(scene.triangle(scene.node("body", 0, {property("Lcl Translation", glm::dvec3(0, 0, 7))})));
  for (int bone = 1; bone <= 12; ++bone)
    scene.cluster(skin, scene.node("bone", 0, {property("Lcl Translation", glm::dvec3(0, bone, 0))}), {0},
                  {0.5});
  const Opened opened(scene);
  CHECK(opened.at(0).y == Approx(6.5));
  CHECK(opened.at(0, 1).z == Approx(7));
}

TEST_CASE("a dual quaternion skin keeps its girth through a half turn, in a clip from another file") {
  const auto file = [](bool is_clip) {
    Scene scene;
    const Id arm = scene.node("arm");
    const Id hand = scene.node("hand", arm);
    if (is_clip) {
      scene.animate(scene.take("twist", 0, 2), hand, "Lcl Rotation",
                    {{}, {{0, 0}, {1, 178, held}, {1.5, 60}}, {}});
    } else {
      const Id skin = scene.skin(scene.triangle(scene.node("body")), {{"SkinningType", {"DualQuaternion"}}});
      for (const Id bone : {arm, hand}) scene.cluster(skin, bone, {0, 1, 2}, {0.5, 0.5, 0.5});
    }
    return scene.binary();
  };
  const Opened opened({{"a.fbx", file(false)}, {"b.fbx", file(true)}});
  for (float time_s = 0; time_s < 2; time_s += 0.0137F) {
    const float half = glm::radians(time_s < 1.5F ? 178 * std::min(time_s, 1.0F) : 60) / 2;
    CHECK(glm::distance(opened.at(time_s), {std::cos(half), 0, -std::sin(half)}) < 2e-4F);
  }
}

TEST_CASE("an FBX slider passes through its in-between shapes, and goes on beyond its ends") {
  Scene scene;
  const Id shapes = scene.add("Deformer", "", "BlendShape");
  const Id channel =
      scene.add("Deformer", "", "BlendShapeChannel", {}, {{"FullWeights", {Doubles{20, 21, 100}}}});
  scene.connect(shapes, scene.triangle(scene.node("face")));
  scene.connect(channel, shapes);
  for (const double lift : {2, 0, 79})
    scene.connect(
        scene.add("Geometry", "", "Shape", {}, {{"Indexes", {Ints{0}}}, {"Vertices", {Doubles{0, lift, 0}}}}),
        channel);
  scene.animate(scene.take("open", 0, 2), channel, "DeformPercent", {{{0, -50}, {2, 150}}});
  const Opened opened(scene);
  CHECK(opened.model.morphs.items.size() == 2);
  for (const auto& [percent, lift] : {std::pair(-30.0F, -3.0F), {10, 1}, {20.5F, 1}, {31, 10}, {121, 100}})
    CHECK(std::abs(opened.at((percent + 50) / 100).y - lift) < 0.005F);
}

TEST_CASE("a vertex cache of each kind moves an FBX mesh and turns its normals") {
  io::Bytes pc2 = io::to_bytes("POINTCACHE2\0"sv);
  for (const int number : {1, 3}) append(pc2, number);
  for (const float number : {3.0F, 1.0F}) append(pc2, number);
  append(pc2, 3);
  Files each_frame;
  io::Bytes wide;
  for (int frame = 0; frame < 3; ++frame) {
    for (const float number : turned_triangle(frame)) append(pc2, number);
    each_frame.emplace_back("a_fpc/flagFrame" + std::to_string(frame) + ".mc", maya_frame(false, frame));
    for (const std::uint8_t byte : maya_frame(true, frame)) wide.push_back(byte);
  }
  for (const Opened& opened : {cached("flag.pc2", {{"a_fpc/flag.pc2", pc2}}), cached("flag.xml", each_frame),
                               cached("flag.xml", {{"a_fpc/flag.mcx", wide}})}) {
    CHECK(opened.warnings.empty());
    CHECK(opened.model.clips[0].duration_s == Approx(2.0 / 30));
    CHECK(glm::distance(opened.at(1.5F / 30), {-0.5F, 0, -0.5F}) < 1e-5F);
    anim::Pose pose(opened.model);
    pose.set(opened.model.clips[0], 1.0F / 30);
    CHECK(glm::distance(pose.normal(0), glm::normalize(glm::vec3(1, 1, -1))) < 1e-5F);
    // A crossfade blends the two frames, and does not pass through those between them.
    pose.set_blend(opened.model.clips[0], 0, opened.model.clips[0], 2.0F / 30, 0.5F);
    CHECK(glm::length(pose.position(0)) < 1e-5F);
  }

  CHECK(cached("flag.pc2", {}).warned("flag.pc2: is not among the files given"));
  CHECK(cached("flag.abc", {}).warned("flag.abc: is neither"));
  CHECK(cached("flag.pc2", {{"flag.pc2", {pc2.begin(), pc2.end() - 1}}}).warned("flag.pc2: is cut off"));
  pc2[16] = 2;
  CHECK(cached("flag.pc2", {{"flag.pc2", pc2}}).warned("has 2 points, and its mesh has 3"));
}

TEST_CASE("an FBX material has its colours, and a texture its place and its UV set") {
  const anim::Material plain =
      Painted({property("DiffuseColor", glm::dvec3(1, 0.5, 0)), property("DiffuseFactor", {Value(0.5)}),
               property("EmissiveColor", glm::dvec3(0, 1, 0.5)), property("EmissiveFactor", {Value(2.0)})})
          .open()
          .model.parts[0]
          .material;
  CHECK((plain.color == glm::vec4(0.5, 0.25, 0, 1)));
  CHECK((plain.maps.emission_color == glm::vec3(0, 2, 1)));

  const auto uv = [](Records properties) {
    return Painted().texture("DiffuseColor", "red.png", std::move(properties)).open().model.vertices[0].uv;
  };
  CHECK((uv({}) == glm::vec2(1, 1)));
  CHECK((uv({property("UVSet", {Value("second")})}) == glm::vec2(0.25, 0.5)));
  CHECK((uv({property("UVSwap", {Value(1)})}) == glm::vec2(0, 0)));
  CHECK(glm::distance(uv({property("Scaling", glm::dvec3(2)), property("Rotation", glm::dvec3(0, 0, 90)),
                          property("Translation", glm::dvec3(0.5, 0, 0))}),
                      {0.5F, -1}) < 1e-6F);

  // Naming the first set is the same as naming none.
  const auto with_normal_map = [](const char* uv_set) {
    return Painted()
        .texture("DiffuseColor", "red.png")
        .texture("NormalMap", "grey.png", {property("UVSet", {Value(uv_set)})})
        .open();
  };
  CHECK(with_normal_map("first").model.parts[0].material.maps.normal == 1);
  CHECK(with_normal_map("second").warned("the normal map of \"paint\" is left out"));
  CHECK(Painted().texture("SpecularColor", "grey.png").open().warned("specular"));
  CHECK(Painted().texture("Maya|baseColor", "grey.png").open().model.images.at(0).width == 2);
}

TEST_CASE("an FBX opacity map becomes the alpha of the colour, wherever it is placed") {
  const auto alphas = [](const Painted& painted) {
    const anim::Model model = painted.open().model;
    REQUIRE(model.images.size() == 1);
    CHECK(model.parts[0].material.alpha_cutoff == 0.5F);
    return std::pair<int, int>(model.images[0].pixels.front().a, model.images[0].pixels.back().a);
  };
  const Records shifted = {property("Translation", glm::dvec3(0.5, 0, 0))};
  CHECK(alphas(Painted().texture("TransparentColor", "grey.png")) == std::pair(0, 255));
  CHECK(
      alphas(Painted().texture("DiffuseColor", "red.png").texture("TransparentColor", "grey.png", shifted)) ==
      std::pair(255, 0));
  // Maya links a colour texture to both, whether or not it has alpha.
  CHECK(alphas(Painted().texture("DiffuseColor", "grey.png").texture("TransparentColor", "grey.png")) ==
        std::pair(255, 255));
}

TEST_CASE("an FBX texture is found in an asset pack's folders, as the export of its painting") {
  io::Warnings warnings;
  const auto files = std::make_shared<io::MemoryFiles>();
  files->add("pack/Models/Props/a.fbx", Painted().texture("DiffuseColor", "D:\\art\\red.psd").scene.binary());
  files->add("pack/Textures/Town/red.png", io::encode_png(io::Image(5, 1)));
  CHECK(anim::read_model(*files, "pack/Models/Props/a.fbx", warnings).images.at(0).width == 5);
}
