// Random simulations, through vat::load, against every one of their frames.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/crowd.hpp"

using namespace zoetrope;

namespace {

using Points = std::vector<glm::vec3>;

glm::vec3 any_vector(io::Random& random) {
  return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

/// Loose tetrahedra: some tumble, of which the first also shrinks; some wobble; and one stands still.
struct Debris {
  unsigned seed;
  int rigid;
  int soft;

  Points at(int frame) const {
    Points points;
    const float time_s = static_cast<float>(frame) / 24;
    for (int shard = 0; shard <= rigid + soft; ++shard) {
      io::Random random(seed, shard);
      const float moved_s = shard < rigid + soft ? time_s : 0;
      const glm::vec3 start = 3.0F * any_vector(random);
      const glm::vec3 centre = start + any_vector(random) * moved_s;
      const glm::quat turn = glm::angleAxis(4 * moved_s, glm::normalize(any_vector(random)));
      for (int corner = 0; corner < 4; ++corner) {
        const glm::vec3 spoke = any_vector(random) * (shard == 0 && rigid > 0 ? 1 - time_s : 1.0F);
        points.push_back(centre + turn * spoke +
                         any_vector(random) * (shard < rigid ? 0 : 0.3F * std::sin(5 * moved_s)));
      }
    }
    return points;
  }

  /// Each face has points of its own, as in a PLY file with flat shading, and a normal that tells its frame.
  std::string obj(int frame) const {
    const Points points = at(frame);
    std::string text;
    for (std::size_t face = 0; face < points.size(); ++face) {
      for (std::size_t corner = 1; corner < 4; ++corner) {
        const glm::vec3 point = points[face / 4 * 4 + (face + corner) % 4];
        text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
      }
      text += fmt::format("vn {} 8 {}\nf -3//-1 -2//-1 -1//-1\n", frame, face % 2 == 0 ? frame : -frame);
    }
    return text;
  }
};

}  // namespace

TEST_CASE("rigid pieces get a bone each and the rest tracks, within the tolerance on every frame") {
  constexpr int frames = 13;
  for (unsigned seed = 0; seed < 9; ++seed) {
    CAPTURE(seed);
    const Debris debris{seed, static_cast<int>(seed % 3 * 4),
                        static_cast<int>(seed / 3 + (seed == 0 ? 1 : 0))};
    io::MemoryFiles files;
    for (int frame = 0; frame < frames; ++frame)
      files.add(fmt::format("shards/s.{:04}.obj", frame + 7), io::to_bytes(debris.obj(frame)));
    io::Warnings warnings;
    const vat::Bake bake = vat::load(files, "shards", {.warnings = &warnings});
    CHECK(warnings.empty());
    CHECK(std::ssize(bake.skinning_bones) == debris.rigid);
    CHECK(static_cast<int>(bake.position_tracks) == 4 * debris.soft);
    CHECK((bake.is_simulation && !bake.clips[0].loops && bake.clips[0].name == "s"));

    float worst = 0;
    float least_agreement = 1;
    for (int frame = 0; frame < frames; ++frame) {
      const vat::BakedPose pose(bake, {0, static_cast<float>(frame) / 24});
      const Points truth = debris.at(frame);
      for (std::size_t v = 0; v < 3 * truth.size(); ++v) {
        const std::size_t face = v / 3;
        const vat::BakedVertex& vertex = bake.vertices[bake.source_vertices[v]];
        worst = std::max(worst,
                         glm::distance(pose.position(vertex), truth[face / 4 * 4 + (face + v % 3 + 1) % 4]));
        const glm::vec3 given = glm::normalize(glm::vec3(frame, 8, face % 2 == 0 ? frame : -frame));
        if (vertex.normal_track != vat::no_track)
          least_agreement = std::min(least_agreement, glm::dot(pose.normal(vertex), given));
      }
    }
    CHECK(worst <= bake.tolerance);
    CHECK(least_agreement > 0.995F);
  }
}

TEST_CASE("a frame of over 65,535 vertices is cut into meshes that lose no triangle") {
  io::MemoryFiles files;
  for (const int side : {270, 3}) {
    std::string text;
    for (int i = 0; i < side * side; ++i) text += fmt::format("v {} {} 0\n", i % side, i / side);
    for (int i = 1; i < side * (side - 1); ++i) {
      if (i % side != 0) text += fmt::format("f {} {} {} {}\n", i, i + 1, i + side + 1, i + side);
    }
    files.add(side > 3 ? "sheet/1.obj" : "sheet/2.obj", io::to_bytes(text));
  }
  const vat::Bake bake = vat::load(files, "sheet");
  const vat::MeshFrame& frame = bake.frames.at(0);
  CHECK(frame.meshes.size() == 2);
  double area = 0;
  for (const vat::FrameMesh& mesh : frame.meshes) {
    const auto corner = [&](std::size_t i) { return frame.position(mesh.vertices.at(mesh.indices[i])); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
      area += glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)).z / 2;
    CHECK(vat::decode_normal(mesh.vertices[0].normal).z == doctest::Approx(1));
  }
  CHECK(area == doctest::Approx(269 * 269).epsilon(1e-5));
  CHECK(vat::bytes_in(frame) < 12 * bake.triangles());
  CHECK((bake.frame_at(0.02F) == 0 && bake.frame_at(0.03F) == 1 && bake.frame_at(9) == 1));
}

TEST_CASE("a point cache is read a frame at a time, in any of the 24 turns of its axes") {
  struct Watched : io::FileSource {
    io::MemoryFiles files;
    mutable std::size_t largest_read = 0;

    io::Bytes read(const std::string& path) const override {
      CHECK(path == "a.obj");
      return files.read(path);
    }
    io::OpenFile open(const std::string& path) const override {
      const io::OpenFile file = files.open(path);
      return {file.size, [file, this](std::uint64_t offset, std::size_t count) {
                largest_read = std::max(largest_read, count);
                return file.read(offset, count);
              }};
    }
    bool is_file(const std::string& path) const override { return files.is_file(path); }
    bool is_folder(const std::string& path) const override { return files.is_folder(path); }
    std::vector<std::string> list(const std::string& folder) const override { return files.list(folder); }
  };
  // It starts flat, so that a mirror fits its first frame as well as a turn does.
  const auto flag = [](int frame) {
    return Points{{0, 0, 0}, {2, 0, 0}, {2, 1, 0.1F * static_cast<float>(frame)}, {0, 1.5F, 0}};
  };
  for (int way = 0; way < 64; ++way) {
    const glm::mat3 turn =
        glm::mat3_cast(glm::quat(glm::vec3(glm::ivec3(way % 4, way / 4 % 4, way / 16)) * 1.5707963F));
    Watched source;
    source.files.add("a.obj", io::to_bytes("v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1.5 0\nf 1 2 3 4\n"));
    std::string cache = std::string("POINTCACHE2") + '\0';
    cache += io::as_text(io::bytes_of(std::array{1U, 4U, 0U, glm::floatBitsToUint(1.0F), 5U}));
    for (int frame = 0; frame < 5; ++frame) {
      for (const glm::vec3 point : flag(frame)) cache += io::as_text(io::bytes_of(std::array{turn * point}));
    }
    source.files.add("a.pc2", io::to_bytes(cache));
    const vat::Bake bake = vat::load(source, "a.pc2");
    CHECK(glm::distance(vat::BakedPose(bake, {0, 1}).position(bake.vertices[bake.source_vertices[2]]),
                        flag(4)[2]) < 0.002F);
    CHECK(source.largest_read == 4 * sizeof(glm::vec3));
  }
}
