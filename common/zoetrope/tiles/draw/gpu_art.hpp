// The art on the GPU: the atlas, and the table that says where in it each picture is now.
#pragma once

#include <glm/vec4.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/tiles/atlas.hpp"

namespace zoetrope::tiles {

/// The atlas's mip level for texels of this size on the screen; 0 down to half a pixel.
int mip_level_for(double texel_px);

/// Equal for art that gives the same GpuArt.
std::uint64_t digest_of(const Art& art);

class GpuArt {
 public:
  /// As pictures.glsl reads it.
  struct Entry {
    glm::ivec4 source{0};
    int page = 0;
    int unused = 0;
    /// The clear margins of the source: left and right in the low and high halves, then top and bottom.
    glm::uvec2 margins{0};
    glm::ivec2 offset{0};
    glm::ivec2 drawn_size{0};
  };

  GpuArt(gl::Device& device, const Art& art, bool opaque_apart);

  /// Points the entries of animated pictures at their frames. No tile is touched.
  void animate(double seconds);

  void bind(const gl::Program& program, bool minified);

  /// Clear for a picture that the art lacks, so no such tile gets any further.
  Opacity opacity(Tile tile) const {
    return tile.picture() < opacities_.size() ? opacities_[tile.picture()] : Opacity::clear;
  }
  /// How many rows of pixels at the top of a tile are surely clear. Not for a wholly clear tile.
  int headroom_px(Tile tile) const {
    if (tile.has(Tile::flip_y) || tile.has(Tile::flip_diagonal) || !picture(tile.picture()).frames.empty())
      return 0;
    return static_cast<int>(margins_[tile.picture()].y & 0xFFFFU);
  }
  const Entry& entry(PictureId id) const { return entries_[id]; }
  const Picture& picture(PictureId id) const { return art_.pictures[id]; }

 private:
  void show(PictureId id, PictureId frame);

  Art art_;  ///< Without its sheets.
  std::vector<AtlasCell> cells_;
  std::vector<Opacity> opacities_;
  std::vector<glm::uvec2> margins_;  ///< Of each picture's own pixels. See Entry.
  std::vector<Entry> entries_;
  std::vector<std::pair<PictureId, PictureId>> animated_;  ///< Each with the frame that it shows.
  gl::Texture atlas_;
  bool shows_mip_levels_ = true;
  gl::Texture table_;
};

}  // namespace zoetrope::tiles
