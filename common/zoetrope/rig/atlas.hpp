// A skin's one texture: a grid of painted cells for boxes and decals, and below it the meshes' textures.
#pragma once

#include <map>

#include "zoetrope/rig/skin.hpp"

namespace zoetrope::rig {

/// Hands out regions on request, and lays them out once it knows them all.
class Atlas {
 public:
  /// A picture on a colour. `ground` is clear under a decal, but has the part's colour so that filtering
  /// leaves no dark fringe.
  int cell(int picture, io::Rgba ground) { return region(cells_, picture, ground); }

  /// A picture's PNG texel for texel, or without a picture one texel of the colour.
  int texture(int picture, io::Rgba color) {
    return region(textures_, picture, picture == none ? color : io::Rgba{});
  }

  /// Sets the skin's `atlas` and `cell_side`. After it, uv() works.
  void paint(const Rig& rig, int cell_side, Skin& skin);
  glm::vec2 uv(int region, glm::vec2 within) const;

 private:
  using Key = std::array<int, 5>;  ///< The picture, then the colour's channels.

  struct Region {
    glm::ivec2 corner_px{};
    glm::ivec2 size_px{};
    float border_px = 0;
  };

  int region(std::map<Key, int>& known, int picture, io::Rgba color);
  int lay_out_cells(int side);
  void lay_out_textures(const Rig& rig);
  void paint_cells(const Rig& rig, int side, io::Image& image) const;

  std::map<Key, int> cells_;
  std::map<Key, int> textures_;
  std::vector<Region> regions_;
  glm::ivec2 size_px_{};
};

/// Throws io::Error, naming `file`, if the meshes or their textures are beyond the limits.
void check_meshes(const Rig& rig, std::string_view file);

}  // namespace zoetrope::rig
