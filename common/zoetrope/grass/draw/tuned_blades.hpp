// Grass with no data for any blade: each instance is a batch of consecutive blades of one tile.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/draw/field.hpp"
#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

/// An instance, as shaders/grass/plant.glsl reads it.
struct Batch {
  glm::vec2 corner_m;
  glm::ivec2 tile;
  int first_blade;
};

/// A vertex, as shaders/grass/tuned.vert reads it. Heights are shares of the blade's length.
struct BladeVertex {
  float blade;  ///< Within its batch.
  float side;   ///< -1 or 1, and 0 at the tip.
  float height;
  float coarse_height;  ///< Where it slides to, to give the next level's shape.
};

inline constexpr int batch_blades = 16;

/// One batch of a level: each blade's vertices, in pairs from its root, then its tip.
std::vector<BladeVertex> batch_vertices(int level);

gl::MeshOptions batch_layout(const gl::Buffer& vertices, const gl::Buffer& batches,
                             const gl::Buffer* indices);

/// Sets all that shaders/grass/tuned.vert reads.
void set_blade_uniforms(const gl::Program& program, const Field& field, int level);

class TunedBlades {
 public:
  explicit TunedBlades(gl::Device& device);
  Drawn draw(const Field& field);

 private:
  struct Shape {
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Buffer batches;
    gl::Mesh mesh;
    int indices_per_plant = 0;
  };

  Shape shape_of(io::ByteView vertices, const std::vector<std::uint16_t>& indices, int plants);
  void add(const Batch& batch, const gl::Program& program, Shape& shape, int plants);
  void flush(const gl::Program& program, Shape& shape, int plants);

  gl::Device& device_;
  gl::Program blade_program_;
  std::array<Shape, levels.size()> blades_;
  std::vector<Tile> tiles_;
  std::vector<Batch> batches_;
};

}  // namespace zoetrope::grass
