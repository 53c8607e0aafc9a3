#include <array>

#include <glm/vec4.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/shader_source.hpp"

#include "support/errors.hpp"
#include "support/gpu.hpp"

using namespace zoetrope;

namespace {

gl::Program tinted(gl::Device& device, const std::string& tint) {
  device.shaders().set("test/screen.vert",
                       "layout(location = 0) in vec2 a_corner;\n"
                       "void main() { gl_Position = vec4(2.0 * a_corner - 1.0, 0.0, 1.0); }\n");
  device.shaders().set("test/tint.glsl", "// The colour.\nvec4 tint() { return " + tint + "; }\n");
  device.shaders().set(
      "test/a.frag",
      "#include \"test/tint.glsl\"\n#include \"test/tint.glsl\"\nout vec4 o;\nvoid main() { o = tint(); }\n");
  return {device, {"test/screen.vert", "test/a.frag"}};
}

io::Image fill(test::Gpu& gpu, const gl::Program& program, const gl::DrawState& state = {}) {
  const gl::Quad quad(gpu.device);
  return gpu.render(4, 4, [&] {
    gpu.device.draw({program, quad.mesh(), state, gl::Primitive::triangle_strip, 0, gl::Quad::count});
  });
}

}  // namespace

static_assert(!std::is_copy_constructible_v<gl::Buffer> && !std::is_copy_constructible_v<gl::Texture> &&
              !std::is_copy_constructible_v<gl::Program> && !std::is_copy_constructible_v<gl::Mesh>);

TEST_CASE("the counters follow draws and objects, also when those are moved") {
  test::Gpu gpu;
  gl::Texture texture(gpu.device, {.width = 4, .height = 2, .levels = gl::TextureOptions::all_levels});
  CHECK(gpu.device.counters().gpu_bytes == 4 * (8 + 2 + 1));
  texture = gl::Texture(gpu.device, {.width = 3, .layers = 5, .format = gl::Format::rg8});
  CHECK(gpu.device.counters().gpu_bytes == 30);
  CHECK(gpu.device.counters().objects == 1);

  fill(gpu, tinted(gpu.device, "vec4(1.0)"));
  CHECK(gpu.device.counters().draw_calls == 1);
  CHECK(gpu.device.counters().triangles == 2);
}

TEST_CASE("a picture comes back top row first") {
  test::Gpu gpu;
  const io::Image picture = fill(gpu, tinted(gpu.device, "vec4(1.0)"), {.scissor = io::Rect{0, 0, 4, 1}});
  CHECK(picture.at(0, 3).r == 255);
  CHECK(picture.at(0, 0).r == 0);
}

TEST_CASE("a compile error names the included file and its line") {
  test::Gpu gpu;
  test::check_refused([&] { tinted(gpu.device, "oops"); }, {"test/tint.glsl:2: ", "oops"});
  gpu.device.shaders().set("test/b.frag", "\n\n#include \"test/none.glsl\"\n");
  test::check_refused(
      [&] {
        gl::Program(gpu.device, {"test/screen.vert", "test/b.frag"});
      },
      {"test/b.frag:3", "none.glsl"});
}

TEST_CASE("the logs of other drivers are understood") {
  const gl::ShaderSource source{"", {{"a.frag", 1}, {"b.glsl", 7}}};
  CHECK(source.locate("WARNING: 0:1: hm\nERROR: 0:2: 'x' : undeclared").first == "b.glsl:7");
  CHECK(source.locate("0(2) : error C1008: undefined").second == "C1008: undefined");
}

TEST_CASE("a changed shader is used at once, and a broken one leaves the last good one") {
  test::Gpu gpu;
  std::string heard;
  gpu.device.shaders().on_reload_error = [&](const std::string& message) { heard = message; };
  const gl::Program program = tinted(gpu.device, "vec4(1.0)");
  gpu.device.shaders().set("test/tint.glsl", "vec4 tint() { return vec4(0.2); }");
  CHECK(fill(gpu, program).at(0, 0).r == 51);
  gpu.device.shaders().set("test/tint.glsl", "\n\nbroken");
  CHECK(fill(gpu, program).at(0, 0).r == 51);
  CHECK(heard.starts_with("test/"));
}

TEST_CASE("passes nest, and multisampling smooths an edge") {
  test::Gpu gpu;
  const gl::Buffer corners(gpu.device, {.contents = io::bytes_of(std::array<float, 6>{0, 0, 1, 0, 0, 1})});
  const gl::Mesh triangle(gpu.device, {{{corners, 8, {{0, gl::Scalar::f32, 2}}}}});
  const gl::Program white = tinted(gpu.device, "vec4(1.0)");
  const gl::Target inner(gpu.device, {.width = 8, .height = 8, .samples = 4});
  const io::Image outer = gpu.render(2, 2, [&] {
    {
      const gl::Pass pass(gpu.device, {.target = &inner, .clear_color = glm::vec4(0)});
      gpu.device.draw({.program = white, .mesh = triangle, .count = 3});
    }
    CHECK(gpu.device.viewport().width == 2);
  });
  CHECK(outer.at(0, 1).r == 0);
  CHECK(inner.read().at(3, 3).r == doctest::Approx(128).epsilon(0.02));
}

TEST_CASE("a texture beyond the limits is refused") {
  test::Gpu gpu({.minimum_limits = true});
  test::check_refused([&] { gl::Texture(gpu.device, {.width = 2049}); }, {"2049", "2048"});
}
