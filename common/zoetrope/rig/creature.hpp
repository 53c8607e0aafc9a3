// The front door: a creature that a game loads, steers and draws.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/rig/walker.hpp"
#include "zoetrope/scene/frame.hpp"

namespace zoetrope::rig {

struct LoadOptions {
  io::Warnings* warnings = nullptr;  ///< Without it, they go to standard error.
};

// Zoetrope::rig_runtime reads a rig file, and Zoetrope::rig a Blockbench project too. All throw io::Error.
inline namespace ZOETROPE_RIG_LOADERS {

/// The files must outlive the task.
std::unique_ptr<io::TaskOf<Rig>> start_loading(const io::FileSource& files, const std::string& path,
                                               const LoadOptions& options = {});

inline Rig load(const io::FileSource& files, const std::string& path, const LoadOptions& options = {}) {
  return start_loading(files, path, options)->result(options.warnings);
}

inline Rig load(const std::string& path, const LoadOptions& options = {}) {
  return load(io::DiskFiles(), path, options);
}

}  // namespace ZOETROPE_RIG_LOADERS

/// How a creature stands, and where.
struct Stance {
  const Posture& posture;
  glm::mat4 placement{1};  ///< From the creature's space to the world's.
  glm::dvec2 origin_m{};   ///< The world's x and z that `placement` counts from.
};

enum class Method {
  classic,  ///< Local matrices go up, and every vertex multiplies its way to the root.
  tuned,    ///< The CPU composes each matrix once, and a vertex does one product.
};

struct DrawOptions {
  const Stance* stance = nullptr;  ///< In place of the walker's.
  Method method = Method::tuned;
  int selected = none;  ///< Parts that are lit up, strongly and faintly.
  int hovered = none;
  glm::vec4 ghost{0};  ///< With any alpha, it is drawn as a veil of this sRGB colour. Draw those last.
};

class Renderer;

/// Holds GL objects: after a lost context, make another.
class Creature {
 public:
  Creature(gl::Device& device, Rig rig, float metres_per_unit = 1);
  Creature(Creature&&) noexcept;
  Creature& operator=(Creature&&) noexcept;
  ~Creature();

  /// Another of its kind, standing at the origin. They share the rig, the skin and the shaders, so it costs
  /// almost nothing.
  Creature clone() const;

  const Rig& rig() const;
  /// After an edit. It keeps its place and heading, and stands. Its clones keep the rig that they have.
  void set_rig(Rig rig);

  /// Where it is and where it goes. Advance it once a frame.
  Walker& walker();

  /// Asks for a state by name. Throws io::Error if there is none.
  void play(std::string_view state);

  void draw(const scene::Frame& frame, const DrawOptions& options = {});

  /// For inspection. Its header is not installed.
  Renderer& renderer(Method method = Method::tuned);

 private:
  struct Parts;
  explicit Creature(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::rig
