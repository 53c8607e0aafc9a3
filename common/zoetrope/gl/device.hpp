// The renderer's view of one GL context: its limits, its counters, and the draw call.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "zoetrope/io/image.hpp"

namespace zoetrope::gl {

class Device;
class Mesh;
class Program;

/// The one owner of a GL name. Every GL class holds its names in these, which makes it move-only.
class Object {
 public:
  enum class Kind { buffer, texture, vertex_array, program, framebuffer, renderbuffer, query };

  Object() = default;
  Object(Device& device, Kind kind);
  ~Object();
  Object(Object&& other) noexcept { swap(other); }
  Object& operator=(Object&& other) noexcept {
    Object(std::move(other)).swap(*this);
    return *this;
  }

  /// 0 if this owns nothing.
  unsigned name() const { return name_; }
  Device& device() const { return *device_; }

  /// The storage behind the name, as the device's counters include it.
  std::uint64_t bytes() const { return bytes_; }
  void set_bytes(std::uint64_t bytes);

 private:
  void swap(Object& other) noexcept;

  Device* device_ = nullptr;
  Kind kind_ = Kind::buffer;
  unsigned name_ = 0;
  std::uint64_t bytes_ = 0;
};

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
  // Ever.
  std::uint64_t programs_linked = 0;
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
  std::optional<io::Rect> scissor;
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

enum class Dialect { es300, core330 };

struct ShaderSource;

class ShaderLibrary {
 public:
  /// It starts with the .glsl files of shaders/scene, which any shader may include.
  ShaderLibrary();

  /// Adds those files that it lacks. Each of our renderers adds its own when it is made.
  void add(std::span<const io::EmbeddedFile> files);

  /// Adds a file or replaces its text. Paths are relative to shaders/.
  void set(const std::string& path, std::string text);

  /// Counts the calls to set() that changed a file.
  unsigned revision() const { return revision_; }

  /// Puts the version, high precision and `defines` ("NAME" or "NAME value") before the file, and expands
  /// each `#include "path"` once. Throws io::Error if a file is missing.
  ShaderSource assemble(const std::string& path, std::span<const std::string> defines, Dialect dialect) const;

  /// Hears of a changed shader that does not compile; its program keeps the last text that did.
  std::function<void(const std::string& message)> on_reload_error;

 private:
  void expand(const std::string& path, ShaderSource& source, std::vector<std::string>& included) const;

  std::map<std::string, std::string> files_;
  unsigned revision_ = 0;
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

  io::Rect viewport() const;

  /// In each pixel of the bound framebuffer.
  int samples() const;

  /// Part of the bound framebuffer, top row first. Waits for the GPU.
  io::Image read_pixels(const io::Rect& area);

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
