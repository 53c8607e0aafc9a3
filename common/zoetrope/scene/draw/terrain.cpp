#include "zoetrope/scene/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/trigonometric.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/scene/draw/grid.hpp"
#include "zoetrope/scene/draw/variants.hpp"
#include "zoetrope/scene/noise.hpp"
#include "zoetrope/scene/patches.hpp"
#include "zoetrope/scene/shadow_map.hpp"

namespace zoetrope::scene {
namespace {

constexpr glm::ivec2 patch_cells{6, 6};
constexpr std::size_t usual_patches = 1024;

Layer density_layer(const Ground& ground) {
  static const Map full(1, 1, 1);
  return {ground.densities ? *ground.densities : full, ground.densities_size_m, true};
}

gl::Texture texture_of(gl::Device& device, const Layer& layer, gl::Format format, gl::Filter filter,
                       io::ByteView contents) {
  const gl::Wrap wrap = layer.mirrored ? gl::Wrap::mirror : gl::Wrap::repeat;
  return {device,
          {.width = layer.map.width,
           .height = layer.map.height,
           .format = format,
           .sampling = {filter, filter, wrap, wrap},
           .contents = contents}};
}

/// Half floats have 11 bits. So red holds a height's first 10 and
/// green the rest; blue and alpha hold its change from one texel to the next along x and z. A hole has
/// the slope of a cliff, on which nothing grows.
gl::Texture height_texture(gl::Device& device, const Ground& ground) {
  constexpr float cliff = 60000;
  const Layer layer = ground.height_layer();
  const std::vector<bool>& holes = ground.heights->holes;
  std::vector<glm::vec4> texels;
  texels.reserve(layer.map.pixels.size());
  for (int y = 0; y < layer.map.height; ++y) {
    for (int x = 0; x < layer.map.width; ++x) {
      const float steps = layer.map.at(x, y) * 1024;
      texels.emplace_back(std::floor(steps), steps - std::floor(steps),
                          512 * (layer.texel(x + 1, y) - layer.texel(x - 1, y)),
                          512 * (layer.texel(x, y + 1) - layer.texel(x, y - 1)));
      if (!holes.empty() && holes[texels.size() - 1]) texels.back().z = cliff;
    }
  }
  return texture_of(device, layer, gl::Format::rgba16f, gl::Filter::nearest, io::bytes_of(texels));
}

gl::Texture density_texture(gl::Device& device, const Layer& layer) {
  std::vector<std::uint8_t> texels;
  texels.reserve(layer.map.pixels.size());
  for (const float density : layer.map.pixels)
    texels.push_back(static_cast<std::uint8_t>(std::lround(255 * density)));
  return texture_of(device, layer, gl::Format::r8, gl::Filter::linear, texels);
}

/// Texture coordinates at the view's origin, and their change over a metre.
glm::vec4 placement(const Layer& layer, glm::dvec2 origin_m) {
  return {layer.uv_of(origin_m), 1.0 / layer.size_m};
}

}  // namespace

/// One small grid, drawn once for each patch.
struct Terrain::Patches {
  explicit Patches(gl::Device& owner) : device(owner) {}

  gl::Device& device;
  gl::Buffer vertices = grid_vertices(device, patch_cells);
  gl::Buffer indices = grid_indices(device, patch_cells);
  gl::Buffer instances{device, {.bytes = usual_patches * sizeof(Square), .dynamic = true}};
  gl::Mesh mesh{device,
                {.streams = {{vertices, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}},
                             {instances, sizeof(Square), {{1, gl::Scalar::f32, 3}}, true}},
                 .indices = &indices}};
  Variants by_vertex{device, {"scene/terrain.vert", "scene/color.frag", {"BY_VERTEX"}}};
  Variants by_pixel{device, {"scene/terrain.vert", "scene/terrain.frag"}};
  std::vector<Square> chosen = std::vector<Square>(usual_patches);
};

Terrain::Terrain(gl::Device& device, const Ground& ground) : device_(device) { set_ground(ground); }
Terrain::~Terrain() = default;

void Terrain::set_ground(const Ground& ground) {
  const bool first = heights_.name() == 0;
  if (first || ground.heights != ground_.heights || ground.edge != ground_.edge)
    heights_ = height_texture(device_, ground);
  if (first || ground.densities != ground_.densities)
    densities_ = density_texture(device_, density_layer(ground));
  if (ground.colors && (ground.colors != ground_.colors || ground.edge != ground_.edge)) {
    const gl::Wrap wrap = ground.height_layer().mirrored ? gl::Wrap::mirror : gl::Wrap::repeat;
    colors_ = {device_,
               {.width = ground.colors->width,
                .height = ground.colors->height,
                .format = gl::Format::srgb8_alpha8,
                .sampling = {gl::Filter::linear, gl::Filter::linear, wrap, wrap},
                .contents = io::bytes_of(ground.colors->pixels)}};
  }
  ground_ = ground;
}

void Terrain::set_uniforms(const gl::Program& program, const Frame& frame, const Turf& turf) const {
  constexpr float thinning_deg = 6;  // Plants thin out over this much slope below the limit.
  const glm::dvec2 from_centre_m = frame.origin_m - ground_.centre_m;
  const Layer heights = ground_.height_layer();
  const float step_m = ground_.relief_m / 1024;
  const float limit_deg = std::clamp(ground_.slope_limit_deg, 1.0F, 88.0F);
  program.set("u_heights", heights_);
  program.set("u_height_place", placement(heights, from_centre_m));
  program.set("u_height_scale",
              glm::vec3(step_m, step_m * heights.map.width / heights.size_m.x, ground_.base_m));
  program.set("u_heights_mirrored", heights.mirrored);
  program.set("u_extent", ground_.extent(frame.origin_m));
  program.set("u_densities", densities_);
  program.set("u_density_place", placement(density_layer(ground_), from_centre_m));
  program.set("u_slope_limit",
              glm::cos(glm::radians(glm::vec2(limit_deg, std::max(limit_deg - thinning_deg, 0.0F)))));

  program.set("u_patch_place", noise_place(frame.origin_m, 7));
  program.set("u_region_place", noise_place(frame.origin_m, 47));
  program.set("u_lush", turf.lush);
  program.set("u_dry", turf.dry);
  if (ground_.colors) program.set("u_ground_colors", colors_);
  program.set("u_ground_share", turf.ground_color);
  program.set("u_blades_centre", turf.centre);
  program.set("u_reach", turf.reach_m);
}

void Terrain::draw(const Frame& frame, const Turf& turf) {
  if (!patches_) patches_ = std::make_unique<Patches>(device_);
  std::vector<Square>& chosen = patches_->chosen;
  const View& camera = frame.camera != nullptr ? *frame.camera : frame.view;
  // Where blades reach far, the patches under them are finer, or roots would float and sink.
  const PatchLod lod{ground_.lod_centre(camera, frame.origin_m), range_m,
                     std::clamp(turf.reach_m / 45, 2.0F, 6.0F)};
  choose_patches(frame, ground_, lod, chosen);

  // Patches go in three groups, each with a costlier shader than the last: ground that shows only in dark
  // gaps between blades and is shaded for each vertex, open ground, and ground that a shadow can fall on.
  const auto is_unshadowed = [&](const Square& patch) {
    if (frame.pass != Pass::color || frame.shadows == nullptr) return true;
    const io::Box3 box = patch.box(ground_, frame.origin_m);
    return !frame.shadows->reaches(box.centre(), box.diagonal() / 2, frame.origin_m);
  };
  const bool evenly_covered = turf.cover == 1 && ground_.grows_everywhere();
  const auto is_covered = [&](const Square& patch) {
    if (frame.pass != Pass::color) return true;
    const glm::vec2 middle = patch.corner_m + patch.size_m / 2;
    const glm::vec3 point(middle.x, height_at(frame.origin_m + glm::dvec2(middle)), middle.y);
    return evenly_covered && glm::distance(turf.centre, point) + 0.7F * patch.size_m < 0.55F * turf.reach_m;
  };
  const auto first_shadowed = std::partition(chosen.begin(), chosen.end(), is_unshadowed);
  const auto first_open = std::partition(chosen.begin(), first_shadowed, is_covered);
  patches_->instances.replace(io::bytes_of(chosen));

  // Only slopes that face away from the sun cast, so a sunlit slope never shadows itself.
  const gl::Cull cull = frame.pass == Pass::shadow ? gl::Cull::front : gl::Cull::back;
  const auto draw_patches = [&](Variants& programs, const Frame& lit, auto first, auto last) {
    const gl::Program& program =
        programs.link(lit, {{"SPARSE", !ground_.grows_everywhere()},
                            {"UNDER_GRASS", evenly_covered},
                            {"GROUND_COLOR", turf.ground_color > 0 && ground_.colors}});
    if (first == last) return;  // After the link, so that no later frame stalls on it.
    lit.set_uniforms(program);
    set_uniforms(program, frame, turf);
    program.set("u_cells", static_cast<float>(patch_cells.x));
    program.set("u_lod", glm::vec4(lod.centre, lod.split_sizes));
    program.set("u_range", range_m);
    program.set("u_cover", turf.cover);
    program.set("u_grain_origin", glm::vec2(noise_place(frame.origin_m, 1)));
    device_.draw({.program = program,
                  .mesh = patches_->mesh,
                  .state = opaque_state(frame, cull),
                  .count = 6 * patch_cells.x * patch_cells.y,
                  .first_instance = static_cast<int>(first - chosen.begin()),
                  .instances = static_cast<int>(last - first)});
  };
  Frame unshadowed = frame;
  unshadowed.shadows = nullptr;
  draw_patches(patches_->by_vertex, unshadowed, chosen.begin(), first_open);
  draw_patches(patches_->by_pixel, frame, first_shadowed, chosen.end());
  draw_patches(patches_->by_pixel, unshadowed, first_open, first_shadowed);
}

}  // namespace zoetrope::scene
