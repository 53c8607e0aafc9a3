// A game's own world: its mesh, its sky and its shaders, with our blades and crowd on it and one shadow map
// for all. Usage: island MODEL.glb PICTURE.png. It prints what each step of the frame changed, in pixels.
#include <cmath>
#include <cstdio>
#include <utility>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/grass/blades.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/scene/shadow_map.hpp"
#include "zoetrope/vat/crowd.hpp"

#include "own_state.hpp"

using namespace zoetrope;

namespace {

constexpr int picture_side = 512;

constexpr const char* rock_vertex = R"(
#include "scene/frame.glsl"
layout(location = 0) in vec3 a_position;
out vec3 v_position;
void main() {
  v_position = a_position;
  gl_Position = to_clip(a_position);
})";

constexpr const char* rock_fragment = R"(
#include "scene/frame.glsl"
in vec3 v_position;
out vec4 o_color;
void main() {
  vec3 normal = normalize(cross(dFdx(v_position), dFdy(v_position)));
  vec3 albedo = normal.y > 0.8 ? vec3(0.06, 0.11, 0.03) : vec3(0.3, 0.24, 0.2);
  o_color = vec4(seen(albedo * light_on(normal, sunlight_at(v_position, normal)), v_position), 1.0);
})";

/// A round plateau with a peak on it, as triangles.
struct Island {
  Island() {
    constexpr std::uint32_t points = 41;
    for (std::uint32_t i = 0; i < points * points; ++i) {
      const glm::vec2 at = 0.5F * glm::vec2(i % points, i / points) - 10.0F;
      const float cliff = std::max(glm::length(at) - 8, 0.0F);
      const float peak = std::max(4 - 2 * glm::distance(at, {3, -3}), 0.0F);
      positions.emplace_back(at.x, peak + 0.3F * std::sin(at.x / 2) - 3 * cliff, at.y);
      if (i % points > 0 && i > points)
        indices.insert(indices.end(), {i, i - points, i - 1, i - 1, i - points, i - points - 1});
    }
  }

  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> indices;
};

void line_up(vat::Crowd& crowd, const scene::Terrain& terrain) {
  for (int i = 0; i < 12; ++i) {
    const glm::vec2 at = glm::vec2(i % 4, i / 4) * 2.4F + glm::vec2(-5, -1);
    crowd.spawn({.position = {at.x, terrain.height_at(at), at.y}, .heading_rad = 0.9F});
  }
}

void draw_island(const std::string& model_path, const std::string& picture_path) {
  open_context(picture_side);
  gl::Device device;

  const Island island;
  const gl::Buffer vertices(device, {.contents = io::bytes_of(island.positions)});
  const gl::Buffer indices(device,
                           {.kind = gl::BufferKind::indices, .contents = io::bytes_of(island.indices)});
  const gl::Mesh mesh(
      device, {{{vertices, sizeof(glm::vec3), {{0, gl::Scalar::f32, 3}}}}, &indices, gl::IndexType::u32});
  device.shaders().set("rock.vert", rock_vertex);
  device.shaders().set("rock.frag", rock_fragment);
  const gl::Program lit(device, {"rock.vert", "rock.frag", {"SHADOW"}});
  const gl::Program caster(device, {"rock.vert", "rock.frag", {"DEPTH_ONLY"}});
  const auto draw_rock = [&](const scene::Frame& pass) {
    const gl::Program& program = pass.pass == scene::Pass::color ? lit : caster;
    pass.set_uniforms(program);
    device.draw({.program = program,
                 .mesh = mesh,
                 .state = {.depth = gl::Depth::test_and_write},
                 .count = static_cast<int>(island.indices.size())});
  };

  scene::Ground ground = scene::ground_from_mesh(island.positions, island.indices);
  ground.slope_limit_deg = 35;
  const scene::Terrain terrain(device, ground);  // Never drawn: the blades find their roots in it.
  grass::Blades blades(device);
  vat::Crowd crowd(device, vat::load(model_path));
  line_up(crowd, terrain);
  scene::ShadowMap shadows(device);

  scene::Frame frame{scene::make_view(glm::lookAt(glm::vec3(-2, 6, 14), glm::vec3(0), glm::vec3(0, 1, 0)),
                                      glm::perspective(0.9F, 1.0F, 0.1F, 100.0F), glm::vec2(picture_side))};
  frame.environment.lighting.toward_sun = scene::toward_sky(75, 30);
  frame.shadows = &shadows;
  io::Image picture(picture_side, picture_side);
  const auto report = [&](const char* step) {
    const io::Image before = std::exchange(picture, device.read_pixels(device.viewport()));
    int changed = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i)
      changed += int{picture.pixels[i] != before.pixels[i]};
    std::printf("%s %d\n", step, changed);
  };
  const auto draw_scene = [&](bool with_crowd, bool with_blades) {
    const gl::Pass pass(device, {.clear_color = glm::vec4(0.9F, 0.6F, 0.7F, 1), .clear_depth = true});
    draw_rock(frame);
    if (with_crowd) crowd.draw(frame);
    if (with_blades) blades.draw(frame, terrain, {.height_m = 0.35F});
  };

  draw_scene(false, false);
  report("rock");
  shadows.draw(frame, {}, 14, [&](const scene::Frame& pass) { crowd.draw(pass); });
  draw_scene(false, false);
  report("crowd's-shadow");
  draw_scene(true, false);
  report("crowd");
  draw_scene(true, true);
  report("blades");
  shadows.draw(frame, {}, 14, [&](const scene::Frame& pass) {
    crowd.draw(pass);
    draw_rock(pass);
  });
  draw_scene(true, true);
  report("rock's-shadow");
  io::write_file(picture_path, io::encode_png(picture));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw io::Error("island", "needs a model to read and a picture to write");
    draw_island(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
