// A vertex and a fragment shader, linked, with their uniforms set by name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/fwd.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/bytes.hpp"

namespace zoetrope::gl {

class Buffer;
class Texture;

struct ProgramOptions {
  std::string vertex;  ///< A path in the device's ShaderLibrary, such as "crowd/tuned.vert".
  std::string fragment;
  std::vector<std::string> defines;
  std::vector<std::string> captured;  ///< Vertex outputs for Device::capture.
  /// The constructor does not wait for the driver. The first use does, and throws any error.
  bool in_background = false;
};

/// Set uniforms and textures just before each draw: a reloaded shader forgets the former, and all programs
/// share the texture units. A name that the shaders do not use is ignored, since compilers drop unused
/// uniforms.
class Program {
 public:
  Program() = default;

  /// Throws io::Error naming the shader's file and line.
  Program(Device& device, ProgramOptions options);

  void set(std::string_view name, bool value) const { set(name, int{value}); }
  void set(std::string_view name, int value) const;
  void set(std::string_view name, unsigned value) const;
  void set(std::string_view name, float value) const;
  void set(std::string_view name, const glm::vec2& value) const;
  void set(std::string_view name, const glm::vec3& value) const;
  void set(std::string_view name, const glm::vec4& value) const;
  void set(std::string_view name, const glm::ivec2& value) const;
  void set(std::string_view name, const glm::ivec3& value) const;
  void set(std::string_view name, const glm::ivec4& value) const;
  void set(std::string_view name, const glm::mat2& value) const;
  void set(std::string_view name, const glm::mat3& value) const;
  void set(std::string_view name, const glm::mat4& value) const;
  void set(std::string_view name, std::span<const glm::vec4> values) const;
  void set(std::string_view name, const Texture& texture) const;
  void set(std::string_view block_name, const Buffer& uniforms) const;

  /// Gives one uniform block a buffer of the program's own. Like a plain uniform, it keeps its value while
  /// other programs draw.
  void keep_block(std::string_view block_name, io::ByteView contents) const;

 private:
  friend class Device;

  struct Input {
    std::string name;
    int slot;  ///< A uniform's location, a sampler's texture unit or a block's binding.
  };
  struct Linked {
    Object object;
    std::vector<Input> inputs{};
    bool finished = false;
  };
  struct KeptBlock {
    std::string name;
    io::Bytes contents;
    Object buffer;
  };

  void finish(Linked& linked) const;
  static std::vector<Input> assign_inputs(unsigned program);
  void use() const;

  /// Makes the program current, with its kept block.
  void bind() const;

  /// Makes the program current. Returns -1, which GL ignores, for a name that it lacks.
  int slot(std::string_view name) const;

  ProgramOptions options_;
  mutable Linked linked_;
  mutable KeptBlock kept_;
  mutable unsigned revision_ = 0;
};

}  // namespace zoetrope::gl
