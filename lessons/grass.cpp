// Instanced grass
//
// A meadow is one small mesh drawn tens of thousands of times. Each instance brings a
// position and a few random numbers, and the vertex shader turns, scales and bends the
// blade from those. After the upload the CPU touches no blade again.
#include <cmath>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/app/lesson.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

constexpr float tau = 6.2831853F;
constexpr float field_m = 18;  // The side of the square that holds the blades

// 1. One blade
// The blade is a triangle strip that narrows to a tip. Its x runs from -1 to 1 across
// it, and its y from 0 at the root to 1 at the tip. More segments give a smoother curve,
// and every blade in the field pays for them.
std::vector<glm::vec2> make_blade(int segments) {
  std::vector<glm::vec2> strip;
  for (int segment = 0; segment < segments; ++segment) {
    const float along = static_cast<float>(segment) / segments;
    const float half_width = 1 - along * along;
    strip.emplace_back(-half_width, along);
    strip.emplace_back(half_width, along);
  }
  strip.emplace_back(0, 1);
  return strip;
}

// 2. What differs between blades
// This is all that an instance stores. All blades have one width, and the shader adds
// the wind.
struct Blade {
  glm::vec2 root;  // Metres, on the ground
  float heading;   // Radians
  float height;    // Metres
  float lean;      // Radians, in still air
  float dryness;   // From 0 for green to 1 for straw
};

// 3. Patches
// Independent random numbers average out, and the field looks like a carpet. A smooth
// pattern makes neighbours alike, which gives tall and short, green and dry patches. Its
// waves fit the square a whole number of times, so the square tiles without a seam.
float patches(glm::vec2 root, float waves) {
  const glm::vec2 angle = root * (tau * waves / field_m);
  return 0.5F + 0.25F * std::sin(angle.x + 2 * std::sin(angle.y)) +
         0.25F * std::sin(2 * angle.y + std::sin(2 * angle.x));
}

// 4. Scatter
// Purely random roots leave clumps and holes. A jittered grid does not: each blade gets
// a cell of its own, and a random spot inside it.
std::vector<Blade> scatter(int per_side) {
  io::Random random(3);
  std::vector<Blade> blades;
  for (int row = 0; row < per_side; ++row) {
    for (int column = 0; column < per_side; ++column) {
      const glm::vec2 jitter{random.uniform(), random.uniform()};
      const glm::vec2 root = (glm::vec2(column, row) + jitter) * (field_m / per_side);
      blades.push_back({
          .root = root,
          .heading = random.uniform(0, tau),
          .height = (0.3F + 0.45F * patches(root, 5)) * random.uniform(0.6F, 1.2F),
          .lean = random.uniform(0.1F, 0.8F),
          .dryness = patches(root, 2) * random.uniform(0.3F, 1),
      });
    }
  }
  return blades;
}

// 5. Two streams
// The strip advances with each vertex. The blades advance with each instance, which is
// what `per_instance` asks for; in raw GL that is `glVertexAttribDivisor`.
struct Lesson {
  gl::Device& device;
  std::vector<glm::vec2> strip = make_blade(3);
  std::vector<Blade> blades = scatter(220);

  gl::Buffer strip_buffer{device, {.contents = io::bytes_of(strip)}};
  gl::Buffer blade_buffer{device, {.contents = io::bytes_of(blades)}};
  gl::Stream vertices{
      strip_buffer, sizeof(glm::vec2), {{.location = 0, .components = 2}}};
  gl::Stream instances{.buffer = blade_buffer,
                       .stride = sizeof(Blade),
                       .attributes = {{.location = 1, .components = 2},
                                      {.location = 2,
                                       .components = 4,
                                       .offset = offsetof(Blade, heading)}},
                       .per_instance = true};
  gl::Mesh mesh{device, {.streams = {vertices, instances}}};
  gl::Program program{device, {"lessons/grass.vert", "lessons/grass.frag"}};

  void draw(const app::Frame& frame) const;
};

// 6. An endless walk
// The camera stays at the origin and looks along -z, and the field scrolls under it. The
// shader wraps a blade that falls behind round to the far edge. Reducing the distance
// here, in double precision, keeps the shader's positions small however long the walk is.
void Lesson::draw(const app::Frame& frame) const {
  constexpr double walk_m_s = 0.4;
  const double walked_m = std::fmod(frame.time_s * walk_m_s, field_m);
  const float aspect = static_cast<float>(frame.size.x) / frame.size.y;
  const glm::mat4 view =
      glm::lookAt<float>(glm::vec3(0, 1.2F, 0), {0, 0.2F, -10}, {0, 1, 0});
  program.set("u_view_projection", glm::perspective(0.8F, aspect, 0.1F, 50.0F) * view);
  program.set("u_field", field_m);
  program.set("u_walked", static_cast<float>(walked_m));
  program.set("u_time", static_cast<float>(frame.time_s));

  // 7. One draw call
  // Blades are seen from both sides, so no faces are culled. They are opaque and use the
  // depth buffer, so they need no sorting either.
  device.draw({.program = program,
               .mesh = mesh,
               .state = {.depth = gl::Depth::test_and_write, .cull = gl::Cull::none},
               .primitive = gl::Primitive::triangle_strip,
               .count = static_cast<int>(strip.size()),
               .instances = static_cast<int>(blades.size())});
}

int main(int argc, char** argv) { return app::run_lesson<Lesson>(argc, argv, "grass"); }

// Things to try
// - Call up a gale: change `WIND = 0.7` to `WIND = 2.0`.
// - See the gusts travel: change `vec4(color, 1.0)` to `vec4(vec3(v_gust), 1.0)`.
// - Mow a path: change `height = a_blade.y` to
//   `height = a_blade.y * smoothstep(0.2, 0.7, abs(root.x))`.

// What tuned adds
// Here every blade costs the same, though a third are out of view and the far ones are
// thinner than a pixel. The demo's `tuned` mode draws only the tiles in view, and gives
// far tiles fewer, wider and simpler blades. It stores nothing for a blade: the shader
// derives each from its tile and its number. It also follows terrain, and bends where
// something walks.
//
// Diagram: `docs/images/grass-idea.svg`
//
// Read `shaders/grass/tuned.vert` and `common/zoetrope/grass/tiles.cpp`, then
// `docs/optimisations.md`.
