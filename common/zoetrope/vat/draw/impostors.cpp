#include "zoetrope/vat/draw/impostors.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "zoetrope/gl/target.hpp"

namespace zoetrope::vat {
namespace {

constexpr int headings = 16;
constexpr int elevations = 7;
constexpr float view_step_rad = 6.2831853F / headings;
constexpr float lowest_elevation_rad = -2 * view_step_rad;
constexpr int rows_at_once = 6;  ///< Of blocks, in the multisampled target.
constexpr int mip_levels = 4;

/// How far, in the mean, a key pose may be from the true one, as a share of the pixel error.
constexpr float pose_error_share = 1;

Sphere sphere_round(const BakedPose& pose, std::span<const BakedVertex> vertices) {
  anim::Box box;
  for (const BakedVertex& vertex : vertices) box.add(pose.position(vertex));
  Sphere sphere{box.centre(), 1e-20F};
  for (const BakedVertex& vertex : vertices)
    sphere.radius = std::max(sphere.radius, glm::distance(pose.position(vertex), sphere.centre));
  return sphere;
}

/// Puts a pose in each of its pictures, two units apart, turned so that a camera looking down -z sees that
/// view.
std::vector<anim::Transform> views_of(glm::ivec2 block, const Sphere& sphere) {
  std::vector<anim::Transform> views;
  for (int elevation = 0; elevation < elevations; ++elevation) {
    for (int heading = 0; heading < headings; ++heading) {
      const glm::ivec2 cell(block.x * headings + heading, block.y * elevations + elevation);
      const glm::quat facing =
          glm::angleAxis(lowest_elevation_rad + static_cast<float>(elevation) * view_step_rad,
                         glm::vec3(1, 0, 0)) *
          glm::angleAxis(static_cast<float>(-heading) * view_step_rad, glm::vec3(0, 1, 0));
      views.push_back({glm::vec3(2 * cell + 1, 0) - facing * sphere.centre / sphere.radius, facing,
                       glm::vec3(1 / sphere.radius)});
    }
  }
  return views;
}

/// Copies a strip of an atlas, from row `first_px` on, with its mip levels. The atlas has those in its one
/// level, the smaller ones in a row above the first: choosing a level costs a software renderer more than
/// filtering does, and an impostor has one for all its pixels.
void copy_levels(gl::Device& device, const gl::Program& program, const gl::Texture& strip, int first_px,
                 int steps, const gl::Target& atlas) {
  const gl::Quad quad(device);
  for (int level = 0; level < mip_levels; ++level) {
    const int width = strip.width() >> level;
    const io::Rect area{level == 0 ? 0 : strip.width() - 2 * width,
                        (level == 0 ? 0 : atlas.height() * 2 / 3) + (first_px >> level), width,
                        strip.height() >> level};
    const gl::Pass pass(device, {.target = &atlas, .viewport = area});
    program.set("u_texture", strip);
    program.set("u_level", static_cast<float>(level));
    program.set("u_steps", static_cast<float>(steps));
    device.draw({.program = program,
                 .mesh = quad.mesh(),
                 .primitive = gl::Primitive::triangle_strip,
                 .count = gl::Quad::count});
  }
}

}  // namespace

Impostors::Impostors(gl::Device& device, const GpuBake& model)
    : device_(device),
      model_(model),
      keys_(model.key_poses()),
      programs_(device, {"crowd/impostor.vert", "crowd/impostor.frag"}),
      copy_level_(
          device,
          {.vertex = "scene/screen.vert", .fragment = "crowd/mip_level.frag", .in_background = true}) {
  for (std::size_t outfit = 0; outfit < model.meshes().size(); ++outfit) {
    const std::vector<BakedVertex> outline = outline_vertices(model.bake(), 1U << outfit);
    for (const Moment moment : keys_.poses) {
      blocks_.push_back({outfit, moment, sphere_round(BakedPose(model.bake(), moment), outline)});
      largest_radius_ = std::max(largest_radius_, blocks_.back().sphere.radius);
    }
  }
}

std::vector<ClipExtent> Impostors::clip_extents() const {
  std::vector<ClipExtent> extents;
  for (std::size_t clip = 0; clip < keys_.errors.size(); ++clip) {
    for (std::size_t first = 0; first < blocks_.size(); first += keys_.poses.size()) {
      float radius = 0;
      for (const KeyPoses::Slice& slice :
           std::span(keys_.nearest).subspan(clip * KeyPoses::slices, KeyPoses::slices))
        radius = std::max(radius, blocks_[first + slice.pose].sphere.radius);
      extents.push_back(
          {model_.sphere(clip), 1 / std::max(2 * radius / side_px, keys_.errors[clip] / pose_error_share)});
    }
  }
  return extents;
}

std::size_t Impostors::lod_for(const Block& block) const {
  constexpr float allowed_error_texels = 0.35F;
  const std::vector<Level>& lods = model_.bake().levels;
  std::size_t lod = lods.size() - 1;
  while (lod > 0 && lods[lod].error > allowed_error_texels * 2 * block.sphere.radius / side_px) --lod;
  return lod;
}

const gl::Program& Impostors::link(const scene::Frame& frame, bool blends_views) {
  return programs_.link(frame, {{"BLEND_VIEWS", blends_views},
                                {"TEAM", model_.bake().has_team_parts()},
                                {"MULTISAMPLED", device_.samples() > 1}});
}

void Impostors::link_all(const scene::Frame& frame, Meshes& meshes) {
  for (const bool blends_views : {false, true}) link(frame, blends_views);
  for (const Block& block : blocks_) {
    for (const unsigned variant : {Surfaces::impostor_color, Surfaces::impostor_normal})
      meshes.link_views(block.outfit, lod_for(block), variant, block.pose.clip);
  }
}

/// Multisampling leaves each texel multiplied by the share of it that is covered, which is what filtering
/// needs.
gl::Texture Impostors::draw_atlas(Meshes& meshes, Surfaces::Variant variant) const {
  const auto count = static_cast<int>(blocks_.size());
  const int rows = io::divide_up(count, blocks_across());
  const glm::ivec2 block_px(headings * side_px, elevations * side_px);
  const bool is_coarse = blocks_.size() > most_key_poses;
  gl::Target atlas(device_, {.width = blocks_across() * block_px.x,
                             .height = rows * block_px.y * 3 / 2,
                             .format = is_coarse ? gl::Format::rgba4 : gl::Format::rgba8});
  for (int first_row = 0; first_row < rows; first_row += rows_at_once) {
    gl::Target strip(device_, {.width = atlas.width(),
                               .height = std::min(rows - first_row, rows_at_once) * block_px.y,
                               .levels = mip_levels,
                               .depth = true,
                               .samples = 4});
    {
      const gl::Pass pass(device_, {.target = &strip, .clear_color = glm::vec4(0), .clear_depth = true});
      const glm::vec2 size = glm::vec2(strip.width(), strip.height()) * (2.0F / side_px);
      scene::Frame frame;
      frame.view.clip_from_world = glm::ortho(0.0F, size.x, 0.0F, size.y, -2.0F, 2.0F);
      for (int number = first_row * blocks_across();
           number < std::min(count, (first_row + rows_at_once) * blocks_across()); ++number) {
        const Block& block = blocks_[number];
        meshes.draw_views(
            frame, block.outfit, lod_for(block), variant, block.pose,
            views_of({number % blocks_across(), number / blocks_across() - first_row}, block.sphere));
      }
    }
    strip.texture().generate_levels();
    copy_levels(device_, copy_level_, strip.texture(), first_row * block_px.y, is_coarse ? 15 : 255, atlas);
  }
  return std::move(atlas.texture());
}

void Impostors::prepare(Meshes& meshes) {
  colors_ = draw_atlas(meshes, Surfaces::impostor_color);
  normals_ = draw_atlas(meshes, Surfaces::impostor_normal);
  std::vector<glm::vec4> slices;
  for (const KeyPoses::Slice& slice : keys_.nearest) {
    for (std::size_t block = slice.pose; block < blocks_.size(); block += keys_.poses.size()) {
      const Sphere& sphere = blocks_[block].sphere;
      slices.emplace_back(sphere.centre + slice.shift,
                          static_cast<float>(block) + sphere.radius / (2 * largest_radius_));
    }
  }
  slices_ = gl::Texture(device_, {.width = KeyPoses::slices * static_cast<int>(model_.meshes().size()),
                                  .height = static_cast<int>(keys_.errors.size()),
                                  .format = gl::Format::rgba32f,
                                  .contents = io::bytes_of(slices)});
  characters_ = gl::Buffer(device_, {.dynamic = true});
  chosen_ = gl::Buffer(device_, {.kind = gl::BufferKind::indices, .dynamic = true});
  all_points_ = gl::Mesh(device_, {{PackedCharacter::stream(characters_)}});
  chosen_points_ = gl::Mesh(device_, {{PackedCharacter::stream(characters_)}, &chosen_, gl::IndexType::u32});
}

const gl::Program& Impostors::program_for(const scene::Frame& frame, bool blends_views, glm::vec4 paint) {
  const int samples = device_.samples();
  const gl::Program& program = link(frame, blends_views);
  frame.set_uniforms(program);
  const io::Rect viewport = device_.viewport();
  Clock(frame.time_s).set_uniforms(program);
  model_.set_uniforms(program);
  program.set("u_colors", colors_);
  program.set("u_impostor_normals", normals_);
  program.set("u_slices", slices_);
  program.set("u_cell_size", float{side_px} / glm::vec2(colors_.width(), colors_.height()));
  program.set("u_blocks_across", blocks_across());
  program.set("u_outfits", static_cast<int>(model_.meshes().size()));
  program.set("u_radius_unit", 2 * largest_radius_);
  program.set("u_view_from_world", glm::mat3(frame.view.view_from_world));
  program.set("u_focal_px", frame.view.pixels_per_unit(1));
  program.set("u_viewport", glm::vec4(viewport.x, viewport.y, viewport.width, viewport.height));
  program.set("u_setback", frame.pass == scene::Pass::shadow ? 0.5F : 0.0F);
  program.set("u_samples", static_cast<float>(samples));
  program.set("u_paint", paint);
  return program;
}

void Impostors::draw(const scene::Frame& frame, Binning& binning, Meshes& meshes, glm::vec4 paint) {
  const Bins& bins = binning.bins();
  if (bins.near_impostors.empty() && bins.far_impostors.empty() && bins.far_blocks.empty()) return;
  if (colors_.width() == 0) prepare(meshes);
  binning.upload(characters_);
  const io::ByteView near_indices = io::bytes_of(bins.near_impostors);
  const io::ByteView far_indices = io::bytes_of(bins.far_impostors);
  chosen_.resize(std::max(chosen_.bytes(), near_indices.size() + far_indices.size()));
  chosen_.write(0, near_indices);
  chosen_.write(near_indices.size(), far_indices);

  gl::DrawState state = scene::opaque_state(frame);
  state.alpha_to_coverage = device_.samples() > 1;
  const auto draw_points = [&](const gl::Program& program, const gl::Mesh& points, std::size_t first,
                               std::size_t count) {
    device_.draw(
        {program, points, state, gl::Primitive::points, static_cast<int>(first), static_cast<int>(count)});
  };
  if (!near_indices.empty())
    draw_points(program_for(frame, true, paint), chosen_points_, 0, bins.near_impostors.size());
  if (far_indices.empty() && bins.far_blocks.empty()) return;
  const gl::Program& program = program_for(frame, false, paint);
  draw_points(program, chosen_points_, bins.near_impostors.size(), bins.far_impostors.size());
  for (const Run& run : bins.far_blocks) draw_points(program, all_points_, run.first, run.count);
}

}  // namespace zoetrope::vat
