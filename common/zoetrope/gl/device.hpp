// The renderer's view of one GL context: its limits, its counters, and the draw call.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "zoetrope/gl/rect.hpp"
#include "zoetrope/gl/shader_source.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::gl {

class Mesh;
class Program;

/// The defaults are the least that ES 3.0 allows.
struct Limits {
  int texture_side = 2048;
  int array_layers = 256;
  int uniform_block_bytes = 16384;
  int samples = 4;
  float point_size = 1;
};

struct Counters {
  // Since reset_frame_counters().
  std::uint64_t draw_calls = 0;
  std::uint64_t triangles = 0;
  std::uint64_t uploaded_bytes = 0;
  // Alive now.
  std::uint64_t gpu_bytes = 0;
  std::uint64_t objects = 0;
};

enum class Primitive { triangles, triangle_strip, lines, line_strip, points };
enum class Depth { off, test, test_and_write };  ///< The test passes on less or equal.
enum class Cull { none, back, front };
enum class Blend { off, premultiplied, straight, add, multiply, maximum };

struct DrawState {
  Depth depth = Depth::off;
  Cull cull = Cull::none;
  Blend blend = Blend::off;
  std::optional<Rect> scissor;
  /// Alpha decides how many of a pixel's samples are drawn. Without `blend`, it adds to the alpha there.
  bool alpha_to_coverage = false;
};

struct Draw {
  const Program& program;
  const Mesh& mesh;
  DrawState state;
  Primitive primitive = Primitive::triangles;
  int first = 0;  ///< Counted in indices if the mesh has them, else in vertices.
  int count = 0;
  int first_instance = 0;  ///< Moves the per-instance streams; gl_InstanceID still starts at 0.
  int instances = 1;
};

struct DeviceOptions {
  /// Report no more than every ES 3.0 device has, to try the paths that small devices take.
  bool minimum_limits = false;
};

/// Make one while an ES 3.0, WebGL 2 or desktop 3.3 context is current, and keep it until every object made
/// with it is gone. Each draw sets the state that the library varies; for the rest, see HostStateGuard.
class Device {
 public:
  explicit Device(const DeviceOptions& options = {});
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const std::string& renderer() const { return renderer_; }
  Dialect dialect() const { return dialect_; }
  const Limits& limits() const { return limits_; }
  bool has_extension(std::string_view name) const;

  const Counters& counters() const { return counters_; }
  void reset_frame_counters() { counters_.draw_calls = counters_.triangles = counters_.uploaded_bytes = 0; }

  /// Draws into the bound framebuffer, with the uniforms and textures last given to the program.
  void draw(const Draw& draw);

  /// Runs the vertex shader alone over the first `vertex_count` vertices, ignoring any indices, and returns
  /// the outputs that the program captures, `floats_per_vertex` for each. Waits for the GPU.
  std::vector<float> capture(const Program& program, const Mesh& mesh, int vertex_count,
                             int floats_per_vertex);

  Rect viewport() const;

  /// In each pixel of the bound framebuffer.
  int samples() const;

  /// Part of the bound framebuffer, top row first. Waits for the GPU.
  io::Image read_pixels(const Rect& area);

  /// Returns once all drawing so far is done. Reads a pixel back, since browsers ignore glFinish.
  void finish();

  /// The name of the oldest pending GL error, or null. Clears them all.
  const char* take_error();

  /// Where programs find their text. After a change to it, each is rebuilt when it is next used.
  ShaderLibrary& shaders() { return shaders_; }

 private:
  friend class Object;
  friend class Buffer;
  friend class Texture;

  void apply(const DrawState& state);

  std::string renderer_;
  std::vector<std::string> extensions_;
  Dialect dialect_ = Dialect::es300;
  Limits limits_;
  Counters counters_;
  ShaderLibrary shaders_;
};

}  // namespace zoetrope::gl
