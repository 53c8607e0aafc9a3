#include "zoetrope/vat/draw/impostors.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "zoetrope/gl/target.hpp"

namespace zoetrope::vat {
namespace {

constexpr int headings = 20;
constexpr int elevations = 8;
constexpr int moments = 12;
constexpr int columns = 2 * headings;
constexpr int rows = headings * elevations * moments / columns;
constexpr float view_step_rad = 6.2831853F / headings;
constexpr float lowest_elevation_rad = -2.5F * view_step_rad;

/// One character for each impostor, two units apart, each turned so that a camera looking down -z sees its
/// view.
std::vector<PackedCharacter> view_instances(const GpuBake& model, std::size_t clip) {
  const Sphere& sphere = model.sphere(clip);
  std::vector<PackedCharacter> packed;
  for (int cell = 0; cell < columns * rows; ++cell) {
    const auto heading = static_cast<float>(cell % headings);
    const auto elevation = static_cast<float>(cell / headings % elevations);
    const int moment = cell / (headings * elevations);
    const glm::ivec2 place(cell % columns, cell / columns);

    Character character{.scale = 1 / sphere.radius};
    const glm::quat facing =
        glm::angleAxis(lowest_elevation_rad + elevation * view_step_rad, glm::vec3(1, 0, 0)) *
        glm::angleAxis(-heading * view_step_rad, glm::vec3(0, 1, 0));
    character.stand(glm::vec3(2 * place + 1, 0) - facing * sphere.centre * character.scale);
    character.facing_from = character.facing_to = facing;
    character.playing = {static_cast<int>(clip),
                         (static_cast<float>(moment) + 0.5F) / moments * model.bake().clips[clip].duration_s};
    packed.emplace_back(character, model.bake());
  }
  return packed;
}

}  // namespace

bool Impostors::suit(const gl::Device& device, const Bake& bake) {
  constexpr std::size_t most_clips = 24;
  return device.limits().point_size >= 2 * side_px && bake.clips.size() <= most_clips;
}

Impostors::Impostors(gl::Device& device, GpuBake& model, const gl::Buffer& characters)
    : device_(device),
      model_(model),
      atlas_(device, {.width = columns * side_px,
                      .height = rows * side_px,
                      .layers = static_cast<int>(model.bake().clips.size())}),
      prepared_(model.bake().clips.size()),
      programs_(device, {"crowd/impostor.vert", "crowd/impostor.frag"}),
      points_(device, {{PackedCharacter::stream(characters, false)}}) {}

void Impostors::prepare(std::size_t clip) {
  if (prepared_[clip]) return;
  prepared_[clip] = true;

  // The coarsest LOD that is still true to a fraction of an impostor's pixel.
  const float allowed_error = 0.2F * 2 * model_.sphere(clip).radius / side_px;
  const Level* lod = model_.bake().levels.data();
  for (const Level& candidate : model_.bake().levels)
    lod = candidate.error <= allowed_error ? &candidate : lod;

  const gl::Buffer characters(device_, {.contents = io::bytes_of(view_instances(model_, clip))});
  const gl::Mesh mesh = model_.mesh_with(characters);
  const gl::Target target(device_, {.width = atlas_.width(), .height = atlas_.height(), .depth = true});
  const gl::Pass pass(device_, {.target = &target, .clear_color = glm::vec4(0), .clear_depth = true});
  scene::Frame frame;
  frame.view.clip_from_world = glm::ortho(0.0F, 2.0F * columns, 0.0F, 2.0F * rows, -2.0F, 2.0F);
  for (const anim::Part& part : lod->parts) {
    const gl::Program& program = model_.surfaces().prepare(part, frame, Surfaces::impostor);
    model_.set_uniforms(program, 0);
    gl::Draw draw = Surfaces::draw_of(frame, part, program, mesh);
    draw.instances = columns * rows;
    device_.draw(draw);
  }
  atlas_.copy_from_framebuffer(static_cast<int>(clip));
}

const gl::Program& Impostors::begin(const scene::Frame& frame) {
  const gl::Rect viewport = device_.viewport();
  const gl::Program& program = programs_.prepare(frame);
  program_ = &program;
  state_ = scene::opaque_state(frame);
  model_.set_uniforms(program, frame.time_s);
  program.set("u_atlas", atlas_);
  program.set("u_view_from_world", glm::mat3(frame.view.view_from_world));
  program.set("u_focal_px", frame.view.pixels_per_unit(1));
  program.set("u_viewport", glm::vec4(viewport.x, viewport.y, viewport.width, viewport.height));
  program.set("u_setback", frame.pass == scene::Pass::shadow ? 0.5F : 0.0F);
  return program;
}

void Impostors::draw(int first_character, int count) {
  device_.draw({.program = *program_,
                .mesh = points_,
                .state = state_,
                .primitive = gl::Primitive::points,
                .first = first_character,
                .count = count});
}

}  // namespace zoetrope::vat
