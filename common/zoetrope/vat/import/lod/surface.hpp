// A bake's full mesh as LODs see it: joined across seams, in several poses, and scattered with samples that
// every LOD must stay near.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/bake/triangle.hpp"

namespace zoetrope::vat {

/// The places of some things in each key pose, about the pose's middle and in units of the model's size.
struct Places {
  std::size_t poses = 1;
  std::vector<glm::vec3> all;

  const glm::vec3& at(std::size_t thing, std::size_t pose) const { return all[thing * poses + pose]; }
  glm::vec3& at(std::size_t thing, std::size_t pose) { return all[thing * poses + pose]; }
  Triangle triangle(glm::uvec3 things, std::size_t pose) const {
    return {at(things.x, pose), at(things.y, pose), at(things.z, pose)};
  }
};

struct Face {
  glm::uvec3 points;
  glm::uvec3
      looks;  ///< For each corner, the vertex of the bake with its normal, texture coordinates and colour.
  std::uint32_t part = 0;
};

struct Sample {
  std::uint32_t face = 0;
  glm::vec3 barycentric{};
  /// The area that it stands for, times how much it shows from all round. 0 if it is hidden in every pose.
  float weight = 0;
  glm::vec4 color{};   ///< Linear; and the share of team colour.
  glm::vec3 facing{};  ///< Its face's normal in the first pose...
  glm::vec3 normal{};  ///< ...and the one that it is lit by.
};

struct Surface {
  /// The bake must outlive it.
  explicit Surface(const Bake& source);

  /// At a place on a face, as Sample::color.
  glm::vec4 color_of(const Face& face, glm::vec3 barycentric) const;

  /// Whether the same outfits have the face and the sample. Only then may it stand for it.
  bool is_worn_with(const Face& face, const Sample& sample) const {
    return bake.outfits.empty() || wearers[faces[sample.face].part] == wearers[face.part];
  }

  const Bake& bake;
  std::vector<Wearers> wearers;  ///< For each part.
  float size = 1;                ///< The diagonal of a pose's box.
  std::vector<BakedPose> poses;

  /// Vertices that coincide in every pose and outfit are one point. This has a vertex for each.
  std::vector<std::uint32_t> point_vertices;
  std::vector<std::uint32_t> vertex_points;
  Places points;
  std::vector<Face> faces;

  /// Its textures are only swatches and gradients, so colours at the vertices show the same at any size.
  bool has_palette = false;

  std::vector<Sample> samples;
  Places sample_places;
};

/// Multiplies each sample's weight by how much it shows, by drawing the surface into depth buffers.
void weigh_by_visibility(Surface& surface);

}  // namespace zoetrope::vat
