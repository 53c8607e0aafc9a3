// Vertex animation textures
//
// Posing a skeleton for every character in every frame is too slow for a crowd. So pose
// it once for each step of the clip, and store the vertices in a texture. A character is
// then a static mesh and a time, and one instanced draw call animates them all.
//
// Diagram: `docs/images/crowd-idea.svg`
#include <array>
#include <cmath>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/app/lesson.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

constexpr float tau = 6.2831853F;

// 1. A mesh
// The fish is a tube of rings from nose to tail, one unit long. A tall, thin ring makes
// a fin. Any mesh will do, as long as its vertices keep their order in every pose.
struct Ring {
  float along, top, bottom, half_width;
};
constexpr std::array<Ring, 11> rings = {{
    {0.00F, 0.00F, 0.00F, 0.000F},  // Nose
    {0.05F, 0.06F, 0.05F, 0.030F},
    {0.15F, 0.12F, 0.10F, 0.055F},
    {0.28F, 0.15F, 0.13F, 0.065F},
    {0.42F, 0.16F, 0.13F, 0.060F},
    {0.56F, 0.12F, 0.11F, 0.045F},
    {0.70F, 0.06F, 0.06F, 0.028F},
    {0.78F, 0.03F, 0.03F, 0.015F},  // Tail fin
    {0.87F, 0.10F, 0.10F, 0.008F},
    {1.00F, 0.17F, 0.17F, 0.002F},
    {0.90F, 0.00F, 0.00F, 0.000F},  // Folds back, to close the tail
}};
constexpr int sides = 8;
constexpr int vertex_count = rings.size() * sides;

std::vector<std::uint16_t> make_indices() {
  std::vector<std::uint16_t> indices;
  for (int a = 0; a < vertex_count - sides; ++a) {
    const int b = a / sides * sides + (a + 1) % sides;  // The next one round the ring
    for (const int index : {a, b, a + sides, b, b + sides, a + sides})
      indices.push_back(index);
  }
  return indices;
}

// 2. The slow animation
// Each ring rides on a joint of the spine, and a wave runs down the joints. This stands
// for any work that you would rather not repeat: skinning, blend shapes, or a cloth
// simulation. `phase` goes from 0 to 1 through the clip.
std::vector<glm::vec3> pose(float phase, float effort) {
  std::vector<glm::vec3> positions;
  glm::mat4 joint = glm::translate(glm::mat4(1), {0, 0, 0.5F});
  float along = 0;
  for (const Ring& ring : rings) {
    const float length = ring.along - along;
    const float wave = std::sin(tau * (phase - 0.9F * ring.along));
    along = ring.along;
    joint = glm::rotate(joint, effort * wave * length * (1 + 5 * along), {0, 1, 0});
    joint = glm::translate(joint, {0, 0, -length});
    for (int side = 0; side < sides; ++side) {
      const float x = std::sin(tau * side / sides);
      const float y = std::cos(tau * side / sides);
      const float height = y > 0 ? ring.top : ring.bottom;
      positions.emplace_back(joint * glm::vec4(x * ring.half_width, y * height, 0, 1));
    }
  }
  return positions;
}

std::vector<glm::vec3> normals_of(const std::vector<glm::vec3>& positions,
                                  const std::vector<std::uint16_t>& indices) {
  std::vector<glm::vec3> normals(positions.size(), {0, 1e-9F, 0});
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const glm::vec3 a = positions[indices[i]];
    const glm::vec3 face =
        glm::cross(positions[indices[i + 1]] - a, positions[indices[i + 2]] - a);
    for (const std::size_t corner : {i, i + 1, i + 2}) normals[indices[corner]] += face;
  }
  for (glm::vec3& normal : normals) normal = glm::normalize(normal);
  return normals;
}

// 3. The bake
// Sample the clip at even steps. Each vertex gets a row of texels, and each step a
// column. One texture holds the offsets from the rest pose, and another the normals.
// Memory grows with vertices times steps, which is the price of the technique.
struct Bake {
  gl::Texture offsets, normals;
};

Bake bake_clip(gl::Device& device, const std::vector<glm::vec3>& rest,
               const std::vector<std::uint16_t>& indices) {
  constexpr int steps = 16;
  io::Raster<glm::vec4> offsets(steps, vertex_count);
  io::Raster<glm::vec4> normals(steps, vertex_count);
  for (int step = 0; step < steps; ++step) {
    const std::vector<glm::vec3> posed = pose(static_cast<float>(step) / steps, 1);
    const std::vector<glm::vec3> posed_normals = normals_of(posed, indices);
    for (int vertex = 0; vertex < vertex_count; ++vertex) {
      offsets.at(step, vertex) = {posed[vertex] - rest[vertex], 0};
      normals.at(step, vertex) = {posed_normals[vertex], 0};
    }
  }
  const auto upload = [&](const io::Raster<glm::vec4>& texels) {
    return gl::Texture(device, {.width = steps,
                                .height = vertex_count,
                                .format = gl::Format::rgba16f,
                                .contents = io::bytes_of(texels.pixels)});
  };
  return {upload(offsets), upload(normals)};
}

// 4. The crowd
// A fish is five numbers, which never change. Each starts at its own phase of the clip,
// so that the school does not beat its tails in step.
struct Fish {
  float radius, height, angle;  // Its place in the circling school
  float size, phase;
};

std::vector<Fish> make_school(int count) {
  io::Random random(7);
  std::vector<Fish> school(count);
  for (Fish& fish : school) {
    fish.height = random.uniform(-5, 6);
    fish.radius = random.uniform(4, 7) + 0.3F * fish.height;
    fish.angle = random.uniform(0, tau);
    fish.size = random.uniform(0.7F, 1.1F);
    fish.phase = random.uniform();
  }
  return school;
}

// 5. Upload once
// The vertex array has two streams. The rest pose advances with each vertex, and the
// school with each instance.
struct Lesson {
  gl::Device& device;
  std::vector<glm::vec3> rest = pose(0, 0);
  std::vector<std::uint16_t> indices = make_indices();
  std::vector<Fish> school = make_school(900);
  Bake bake = bake_clip(device, rest, indices);

  gl::Buffer rest_buffer{device, {.contents = io::bytes_of(rest)}};
  gl::Buffer school_buffer{device, {.contents = io::bytes_of(school)}};
  gl::Buffer index_buffer{device, {gl::BufferKind::indices, io::bytes_of(indices)}};
  gl::Stream vertices{rest_buffer, sizeof(glm::vec3), {{.location = 0, .components = 3}}};
  gl::Stream instances{
      .buffer = school_buffer,
      .stride = sizeof(Fish),
      .attributes = {{.location = 1, .components = 3},
                     {.location = 2, .components = 2, .offset = offsetof(Fish, size)}},
      .per_instance = true};
  gl::Mesh mesh{device, {.streams = {vertices, instances}, .indices = &index_buffer}};
  gl::Program program{device, {"lessons/crowd.vert", "lessons/crowd.frag"}};

  void draw(const app::Frame& frame) const;
};

// 6. One draw call
// A frame sends the camera and the time. The CPU's work is the same for nine fish as for
// nine hundred.
void Lesson::draw(const app::Frame& frame) const {
  const glm::vec3 eye(3.5F, -1.5F, 9.5F);
  const float aspect = static_cast<float>(frame.size.x) / frame.size.y;
  const glm::mat4 view = glm::lookAt(eye, {1.5F, 0.5F, 0}, {0.15F, 1, 0});
  program.set("u_view_projection", glm::perspective(0.9F, aspect, 0.1F, 50.0F) * view);
  program.set("u_eye", eye);
  program.set("u_time", static_cast<float>(frame.time_s));
  program.set("u_offsets", bake.offsets);
  program.set("u_normals", bake.normals);
  device.draw({.program = program,
               .mesh = mesh,
               .state = {.depth = gl::Depth::test_and_write},
               .count = static_cast<int>(indices.size()),
               .instances = static_cast<int>(school.size())});
}

int main(int argc, char** argv) { return app::run_lesson<Lesson>(argc, argv, "crowd"); }

// Things to try
// - Put the whole school in step: change `+ a_fish.y` to `+ 0.0`.
// - Exaggerate the baked motion: change `a_rest + offset` to `a_rest + 3.0 * offset`.
// - See the baked normals: change `vec4(color, 1.0)` to `vec4(normal * 0.5 + 0.5, 1.0)`.

// What tuned adds
// The demo's `tuned` mode bakes any glTF or FBX model. It quantises the texels and picks
// each clip's number of steps to meet an error budget, and it stores bones in place of
// vertices where that is smaller. It draws with LODs, impostors and occlusion culling,
// and crossfades between clips.
//
// Read `shaders/crowd/tuned.vert` and `shaders/crowd/tracks.glsl`, then
// `docs/optimisations.md`.
