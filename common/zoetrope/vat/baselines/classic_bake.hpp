// The textbook bake: 60 steps a second, each vertex's offset as one 8-bit colour.
#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/task.hpp"

namespace zoetrope::vat {

/// Time runs along x, clip after clip, and the vertex number along y. What does not fit a page wraps to
/// others.
struct ClassicBake {
  static constexpr float steps_per_second = 60;

  struct Clip {
    int first_step = 0;
    int steps = 1;
  };

  float max_offset = 2;  ///< Offsets from minus this to plus this map to 0 to 255.
  std::vector<Clip> clips;
  std::vector<glm::vec3> rest;
  int total_steps = 0;

  glm::ivec2 page_size{};
  int pages_across = 1;  ///< Along time.
  int pages = 1;
  std::vector<glm::u8vec3> texels;

  std::uint64_t clipped = 0;  ///< Offsets that did not fit the range.
  float largest_offset = 0;   ///< The max_offset that would hold them all.

  std::size_t texel_of(int step, int vertex) const;

  /// The texture column nearest to a time within a clip.
  int step_at(int clip, float time_s) const;
};

struct ClassicOptions {
  float max_offset = 2;
  int texture_side = 2048;
  int array_layers = 256;
};

/// The model must outlive it. Throws io::Error if the bake would be too large.
class ClassicBaker final : public io::TaskOf<ClassicBake> {
 public:
  ClassicBaker(const anim::Model& model, const ClassicOptions& options);

  bool step() override;
  float progress() const override {
    return static_cast<float>(next_step_) / static_cast<float>(bake_.total_steps);
  }

 private:
  ClassicBake take() override { return std::move(bake_); }

  const anim::Model& model_;
  anim::Pose pose_;
  ClassicBake bake_;
  std::size_t clip_ = 0;
  int next_step_ = 0;
};

}  // namespace zoetrope::vat
