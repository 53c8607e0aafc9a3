#include "zoetrope/gl/program.hpp"

#include <algorithm>
#include <array>

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/shader_source.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::gl {
namespace {

using Text = std::array<char, 4096>;

GLuint compile(GLenum stage, const ShaderSource& source) {
  const char* text = source.text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  return shader;
}

template <class Visit>
void each_stage(Device& device, const ProgramOptions& options, Visit visit) {
  visit(GL_VERTEX_SHADER, device.shaders().assemble(options.vertex, options.defines, device.dialect()));
  visit(GL_FRAGMENT_SHADER, device.shaders().assemble(options.fragment, options.defines, device.dialect()));
}

/// It asks for no result, so a driver may go on with the work on other threads.
Object start_linking(Device& device, const ProgramOptions& options) {
  Object program(device, Object::Kind::program);
  each_stage(device, options, [&](GLenum stage, const ShaderSource& source) {
    const GLuint shader = compile(stage, source);
    glAttachShader(program.name(), shader);
    glDeleteShader(shader);  // It lives on until the program goes.
  });
  std::vector<const char*> captured(options.captured.size());
  std::transform(options.captured.begin(), options.captured.end(), captured.begin(),
                 [](const std::string& name) { return name.c_str(); });
  if (!captured.empty()) {
    glTransformFeedbackVaryings(program.name(), static_cast<GLsizei>(captured.size()), captured.data(),
                                GL_INTERLEAVED_ATTRIBS);
  }
  glLinkProgram(program.name());
  return program;
}

/// Compiles the stages again, to find the file and line.
[[noreturn]] void throw_link_error(const Object& program, const ProgramOptions& options) {
  Text log{};
  each_stage(program.device(), options, [&](GLenum stage, const ShaderSource& source) {
    const GLuint shader = compile(stage, source);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    if (compiled != GL_FALSE) return;
    const auto [place, cause] = source.locate(log.data());
    throw io::Error(place, cause);
  });
  glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
  throw io::Error(options.vertex + " with " + options.fragment, log.data());
}

bool is_sampler(GLenum type) {
  constexpr std::array<GLenum, 6> samplers = {
      GL_SAMPLER_2D,     GL_SAMPLER_2D_SHADOW,       GL_SAMPLER_2D_ARRAY,
      GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY};
  return std::find(samplers.begin(), samplers.end(), type) != samplers.end();
}

int parameter(GLuint program, GLenum name) {
  GLint value = 0;
  glGetProgramiv(program, name, &value);
  return value;
}

}  // namespace

Program::Program(Device& device, ProgramOptions options)
    : options_(std::move(options)),
      linked_{start_linking(device, options_)},
      revision_(device.shaders().revision()) {
  if (!options_.in_background) finish(linked_);
}

void Program::finish(Linked& linked) const {
  if (parameter(linked.object.name(), GL_LINK_STATUS) == GL_FALSE) throw_link_error(linked.object, options_);
  linked.inputs = assign_inputs(linked.object.name());
  linked.finished = true;
}

std::vector<Program::Input> Program::assign_inputs(unsigned program) {
  std::vector<Input> inputs;
  Text name{};
  glUseProgram(program);
  for (int i = 0, units = 0, count = parameter(program, GL_ACTIVE_UNIFORMS); i < count; ++i) {
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(program, i, name.size(), nullptr, &size, &type, name.data());
    int slot = glGetUniformLocation(program, name.data());
    if (is_sampler(type)) {
      glUniform1i(slot, units);
      slot = units++;
    }
    std::string_view bare = name.data();
    if (bare.ends_with("[0]")) bare.remove_suffix(3);
    inputs.push_back({std::string(bare), slot});
  }
  for (int i = parameter(program, GL_ACTIVE_UNIFORM_BLOCKS); i-- > 0;) {
    glGetActiveUniformBlockName(program, i, name.size(), nullptr, name.data());
    glUniformBlockBinding(program, i, i);
    inputs.push_back({name.data(), i});
  }
  return inputs;
}

void Program::use() const {
  Device& device = linked_.object.device();
  if (const ShaderLibrary& shaders = device.shaders(); revision_ != shaders.revision()) {
    revision_ = shaders.revision();
    try {
      Linked fresh{start_linking(device, options_)};
      finish(fresh);
      linked_ = std::move(fresh);
    } catch (const io::Error& error) {
      if (shaders.on_reload_error) shaders.on_reload_error(error.what());
    }
  }
  if (!linked_.finished) finish(linked_);
  glUseProgram(linked_.object.name());
}

int Program::slot(std::string_view name) const {
  use();
  for (const Input& input : linked_.inputs) {
    if (input.name == name) return input.slot;
  }
  return -1;
}

void Program::set(std::string_view name, int value) const { glUniform1i(slot(name), value); }
void Program::set(std::string_view name, unsigned value) const { glUniform1ui(slot(name), value); }
void Program::set(std::string_view name, float value) const { glUniform1f(slot(name), value); }
void Program::set(std::string_view name, const glm::vec2& value) const {
  glUniform2fv(slot(name), 1, &value[0]);
}
void Program::set(std::string_view name, const glm::vec3& value) const {
  glUniform3fv(slot(name), 1, &value[0]);
}
void Program::set(std::string_view name, const glm::vec4& value) const {
  glUniform4fv(slot(name), 1, &value[0]);
}
void Program::set(std::string_view name, const glm::ivec2& value) const {
  glUniform2iv(slot(name), 1, &value[0]);
}
void Program::set(std::string_view name, const glm::ivec3& value) const {
  glUniform3iv(slot(name), 1, &value[0]);
}
void Program::set(std::string_view name, const glm::ivec4& value) const {
  glUniform4iv(slot(name), 1, &value[0]);
}

void Program::set(std::string_view name, const glm::mat2& value) const {
  glUniformMatrix2fv(slot(name), 1, GL_FALSE, &value[0][0]);
}

void Program::set(std::string_view name, const glm::mat3& value) const {
  glUniformMatrix3fv(slot(name), 1, GL_FALSE, &value[0][0]);
}

void Program::set(std::string_view name, const glm::mat4& value) const {
  glUniformMatrix4fv(slot(name), 1, GL_FALSE, &value[0][0]);
}

void Program::set(std::string_view name, std::span<const glm::vec4> values) const {
  if (!values.empty()) glUniform4fv(slot(name), static_cast<GLsizei>(values.size()), &values[0][0]);
}

void Program::set(std::string_view name, const Texture& texture) const {
  if (const int unit = slot(name); unit >= 0) texture.bind(unit);
}

void Program::set(std::string_view block_name, const Buffer& uniforms) const {
  if (const int binding = slot(block_name); binding >= 0)
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, uniforms.name());
}

void Program::keep_block(std::string_view block_name, io::ByteView contents) const {
  if (kept_.buffer.name() == 0) kept_.buffer = Object(linked_.object.device(), Object::Kind::buffer);
  kept_.name = block_name;
  if (std::equal(contents.begin(), contents.end(), kept_.contents.begin(), kept_.contents.end())) return;
  kept_.contents.assign(contents.begin(), contents.end());
  kept_.buffer.set_bytes(contents.size());
  glBindBuffer(GL_UNIFORM_BUFFER, kept_.buffer.name());
  glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(contents.size()), contents.data(), GL_DYNAMIC_DRAW);
}

void Program::bind() const {
  if (const int binding = slot(kept_.name); binding >= 0)
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, kept_.buffer.name());
}

}  // namespace zoetrope::gl
