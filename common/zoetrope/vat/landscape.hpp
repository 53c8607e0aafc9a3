// A terrain file for a crowd to stand on and grass to grow on, drawn in its own materials.
//
//   vat::Landscape island(device, vat::load_land("island.glb"));
//   const float y = island.terrain().height_at({x, z});
//   island.draw(frame);
#pragma once

#include <memory>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/scene/terrain.hpp"

namespace zoetrope::vat {

/// A mesh in metres, and its top surface. No GL, and cheap to copy.
struct Land {
  /// Takes the model's first pose, scaled so that its longer side is `size_m`; with 0, its units are metres.
  /// Throws io::Error if it has no area when seen from above.
  explicit Land(std::shared_ptr<const anim::Model> mesh, float size_m = 0);

  std::shared_ptr<const anim::Model> model;
  float unit_m = 1;      ///< What 1 in the model stands for.
  scene::Ground ground;  ///< With its colours. Nothing grows on a slope over 42 degrees.
};

struct LandOptions {
  float size_m = 0;                  ///< As for Land.
  io::Warnings* warnings = nullptr;  ///< Without it, they go to standard error.
};

/// Reads a .glb, .gltf or .fbx. Needs Zoetrope::vat. Throws io::Error.
Land load_land(const io::FileSource& files, const std::string& path, const LandOptions& options = {});

inline Land load_land(const std::string& path, const LandOptions& options = {}) {
  return load_land(io::DiskFiles(), path, options);
}

/// Holds GL objects: after a lost context, make another.
class Landscape {
 public:
  Landscape(gl::Device& device, Land land);
  Landscape(Landscape&&) noexcept;
  Landscape& operator=(Landscape&&) noexcept;
  ~Landscape();

  /// For heights, and for grass::Blades. It need not be drawn.
  scene::Terrain& terrain();
  const scene::Terrain& terrain() const;

  /// In any kind of pass.
  void draw(const scene::Frame& frame);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::vat
