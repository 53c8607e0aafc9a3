#include <doctest/doctest.h>

#include "zoetrope/vat/bake/triangle.hpp"

#include "support/models.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

std::vector<vat::Triangle> triangles_of(const vat::Bake& bake, const vat::Level& lod,
                                        const vat::BakedPose& pose) {
  std::vector<vat::Triangle> triangles;
  const auto at = [&](std::size_t i) { return pose.position(bake.vertices[bake.indices[i]]); };
  for (const anim::Part& part : lod.parts) {
    for (std::size_t i = part.first_index; i < part.first_index + part.index_count; i += 3)
      triangles.push_back({at(i), at(i + 1), at(i + 2)});
  }
  return triangles;
}

std::size_t triangle_count(const vat::Bake& bake, const vat::Level& lod) {
  return triangles_of(bake, lod, vat::BakedPose(bake)).size();
}

}  // namespace

TEST_CASE("an unindexed, flat-shaded mesh gets LODs, each coarser and with a larger error") {
  const anim::Model smooth = worm();
  anim::Model model{.nodes = smooth.nodes, .joints = smooth.joints, .clips = smooth.clips};
  for (std::uint32_t i = 0; i < smooth.indices.size(); ++i) {
    anim::Vertex vertex = smooth.vertices[smooth.indices[i]];
    vertex.normal = smooth.vertices[smooth.indices[i - i % 3]].normal;
    add_vertex(model, vertex,
               {smooth.influences[smooth.indices[i]][0], smooth.influences[smooth.indices[i]][1]});
    model.indices.push_back(i);
  }
  finish_part(model);
  const vat::Bake bake = baked(model);
  REQUIRE(bake.levels.size() >= 4);
  for (std::size_t i = 1; i < bake.levels.size(); ++i) {
    CHECK(bake.levels[i].parts[0].index_count < bake.levels[i - 1].parts[0].index_count);
    CHECK(bake.levels[i].error > bake.levels[i - 1].error);
  }
}

TEST_CASE("a mesh of many small parts goes down to a few dozen triangles") {
  for (const vat::Storage storage : {vat::Storage::vertices, vat::Storage::bones}) {
    const vat::Bake bake = baked(studded_worm(), {.storage = storage});
    CHECK(triangle_count(bake, bake.levels[0]) > 1400);
    CHECK(triangle_count(bake, bake.levels.back()) <= 36);
    CHECK(bake.levels.back().painted);
    CHECK(bake.levels.back().parts.size() == bake.levels[0].parts.size());
  }
}

TEST_CASE("the full mesh stays within a LOD's error of it, in poses that the simplifier never saw") {
  io::Random random(4);
  anim::Model model = worm(16, 10);
  for (anim::Vertex& vertex : model.vertices)
    vertex.position = vertex.normal * 0.3F + glm::vec3(0, vertex.position.y, 0);
  const vat::Bake bake = baked(model, {.storage = vat::Storage::bones});
  REQUIRE(bake.levels.size() > 3);
  for (const vat::Level& lod : std::span(bake.levels).subspan(1)) {
    for (int round = 0; round < 4; ++round) {
      const vat::BakedPose pose(bake, {round % 2, random.uniform()});
      const std::vector<vat::Triangle> triangles = triangles_of(bake, lod, pose);
      for (const std::uint32_t v : bake.source_vertices) {
        float gap = 1e9F;
        for (const vat::Triangle& triangle : triangles)
          gap = std::min(gap, triangle.distance_to(pose.position(bake.vertices[v])));
        REQUIRE(gap <= lod.error * 1.1F);
      }
    }
  }
}

TEST_CASE("a part that is always inside another is in no LOD, and one that comes out of it stays") {
  anim::Model model = worm();
  add_stud(model, {0, -1, 0}, 1, 0, "chest");
  add_stud(model, {0, -1, 0}, 0.3F, 0, "heart");
  const auto heart_triangles = [&] {
    const vat::Bake bake = baked(model);
    const auto& parts = bake.levels[1].parts;
    return std::find_if(parts.begin(), parts.end(),
                        [](const anim::Part& part) { return part.mesh == "heart"; })
               ->index_count /
           3;
  };
  CHECK(heart_triangles() == 0);

  model.nodes.push_back({"heart", 0});
  model.joints.push_back({2});
  for (std::size_t i = model.influences.items.size() - 24; i < model.influences.items.size(); ++i)
    model.influences.items[i].joint = 2;
  model.clips[0].channels.push_back(
      {Channel::Path::translation, 2, 3, Channel::Interpolation::linear, {0, 1}, {0, 0, 0, 3, 0, 0}});
  CHECK(heart_triangles() == 12);
}

TEST_CASE("the nearest point of a triangle is nearer than any other, and a ray meets it where it is") {
  io::Random random(9);
  const auto point = [&] {
    return glm::vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
  };
  for (int round = 0; round < 500; ++round) {
    const vat::Triangle triangle{point(), point(), point()};
    const glm::vec3 from = point();
    const glm::vec3 weights = glm::abs(point()) + 0.01F;
    const glm::vec3 inside = triangle.at(weights / (weights.x + weights.y + weights.z));
    REQUIRE(triangle.distance_to(from) <= glm::distance(from, inside) + 1e-5F);
    REQUIRE(triangle.distance_along(from, glm::normalize(inside - from)) ==
            doctest::Approx(glm::distance(from, inside)).epsilon(0.01));
    REQUIRE(triangle.distance_along(from, glm::normalize(2.0F * triangle.a - inside - from)) < 0);
  }
}

TEST_CASE("LODs take vertex colours for a texture that is a palette, and keep one that has a small detail") {
  anim::Model model = worm();
  model.parts[0].material.image = 0;
  io::Image& image = model.images.emplace_back(64, 64, io::Rgba{200, 90, 30, 255});
  for (anim::Vertex& vertex : model.vertices)
    vertex.uv = glm::vec2(vertex.position) / 4.1F + glm::vec2(0.5F, 0);
  const vat::Bake plain = baked(model);
  REQUIRE(plain.levels[1].painted);
  CHECK(plain.levels[1].error < plain.bounds().diagonal() / 1000);
  const vat::BakedVertex& corner = plain.vertices[plain.indices[plain.levels[1].parts[0].first_index]];
  CHECK(corner.paint.r == doctest::Approx(0.578 * corner.color.r).epsilon(0.01));

  image.at(33, 30) = {0, 0, 0, 255};
  CHECK(!baked(model).levels[1].painted);
}
