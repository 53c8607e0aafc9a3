// A keyframed transform hierarchy
//
// An animal of rigid boxes needs no skinning. Each joint hangs from a parent and rotates
// about its pivot, so a pose is one angle for each joint and a clip is a few poses. Every
// skeletal animation system has these three steps at its core: sample, compose, draw.
//
// Diagram: `docs/images/tiger-idea.svg`
#include <array>
#include <cmath>
#include <vector>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/app/lesson.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

// 1. The hierarchy
// A joint is a parent and a pivot in that parent's space. The tiger faces +x, and y is
// up. Parents come before their children, which step 5 relies on.
enum Name { ground, body, head, tail, tail_tip, first_leg, joint_count = first_leg + 8 };

struct Joint {
  int parent;
  glm::vec3 pivot;
};
const std::array<Joint, joint_count> joints = {{
    {ground, {0, 0, 0}},            // Ground
    {ground, {0, 0.93, 0}},         // Body
    {body, {0.7, 0.15, 0}},         // Head
    {body, {-0.75, 0.15, 0}},       // Tail
    {tail, {-0.5, 0, 0}},           // Its tip
    {body, {0.5, -0.1, -0.2}},      // Left shoulder
    {first_leg, {0, -0.4, 0}},      // Left elbow
    {body, {0.5, -0.1, 0.2}},       // Right shoulder
    {first_leg + 2, {0, -0.4, 0}},  // Right elbow
    {body, {-0.55, -0.1, -0.2}},    // Left hip
    {first_leg + 4, {0, -0.4, 0}},  // Left knee
    {body, {-0.55, -0.1, 0.2}},     // Right hip
    {first_leg + 6, {0, -0.4, 0}},  // Right knee
}};

// 2. The clip
// Each joint has a track of four keys: its rotation about z, in degrees. This clip is a
// trot, in which diagonal pairs of legs move together.
constexpr int keys = 4;
constexpr float trot[joint_count][keys] = {
    {0, 0, 0, 0},          // Ground
    {1, -1, 1, -1},        // Body
    {-4, 2, -4, 2},        // Head
    {20, 10, 20, 30},      // Tail
    {-50, -35, -25, -40},  // Its tip
    {24, 0, -22, 22},      // Left shoulder
    {-4, 0, -12, -70},     // Left elbow
    {-22, 22, 24, 0},      // Right shoulder
    {-12, -70, -4, 0},     // Right elbow
    {-14, 30, 30, 8},      // Left hip
    {-22, -65, -14, -14},  // Left knee
    {30, 8, -14, 30},      // Right hip
    {-14, -14, -22, -65},  // Right knee
};
constexpr double keys_per_second = 4;
constexpr double speed_m_s = 1.35;  // As fast as a planted paw moves back

// 3. The boxes
// A box rides on one joint, and is given in that joint's space. The scenery is boxes
// too. It repeats every few metres, so that the ground can scroll for ever.
enum Paint { fur, leg_fur, orange, white, black, turf, leaves, bark };

struct Box {
  std::int32_t joint, paint;
  glm::vec3 centre, size;
};
constexpr float scenery_m = 16;

std::vector<Box> make_boxes() {
  std::vector<Box> boxes = {
      {ground, turf, {0, -0.5, 0}, {100, 1, 100}},
      {body, fur, {0.3, 0, 0}, {0.9, 0.6, 0.56}},
      {body, fur, {-0.45, 0.02, 0}, {0.7, 0.52, 0.5}},
      {body, white, {0.05, -0.24, 0}, {1.2, 0.18, 0.3}},
      {head, orange, {0.22, 0.1, 0}, {0.46, 0.46, 0.52}},
      {head, white, {0.28, -0.06, 0}, {0.26, 0.18, 0.6}},
      {head, white, {0.51, -0.02, 0}, {0.16, 0.2, 0.28}},
      {head, black, {0.57, 0.06, 0}, {0.06, 0.06, 0.12}},
      {head, black, {0.38, 0.29, 0}, {0.16, 0.1, 0.05}},
      {head, black, {0.06, 0.18, 0}, {0.05, 0.32, 0.53}},
      {head, black, {0.26, 0.11, 0}, {0.2, 0.04, 0.53}},
      {tail, fur, {-0.25, 0, 0}, {0.54, 0.11, 0.11}},
      {tail_tip, fur, {-0.2, 0, 0}, {0.44, 0.1, 0.1}},
      {tail_tip, black, {-0.46, 0, 0}, {0.14, 0.12, 0.12}},
  };
  for (const float side : {-1.0F, 1.0F}) {  // Eyes and ears
    boxes.push_back({head, white, {0.45, 0.17, 0.15 * side}, {0.01, 0.09, 0.14}});
    boxes.push_back({head, black, {0.45, 0.17, 0.12 * side}, {0.02, 0.09, 0.07}});
    boxes.push_back({head, orange, {0.2, 0.38, 0.19 * side}, {0.07, 0.14, 0.15}});
    boxes.push_back({head, white, {0.22, 0.37, 0.19 * side}, {0.04, 0.08, 0.08}});
  }
  for (int leg = first_leg; leg < joint_count; leg += 2) {
    boxes.push_back({leg, leg_fur, {0, -0.15, 0}, {0.26, 0.56, 0.2}});
    boxes.push_back({leg + 1, leg_fur, {0, -0.17, 0}, {0.18, 0.4, 0.17}});
    boxes.push_back({leg + 1, white, {0.04, -0.38, 0}, {0.27, 0.1, 0.21}});
  }
  for (int repeat = -3; repeat <= 1; ++repeat) {
    io::Random random(11);
    for (int plant = 0; plant < 160; ++plant) {
      const float x = (repeat + random.uniform()) * scenery_m;
      const float size = random.uniform(0.7F, 1.3F);
      if (plant < 12) {
        const float z = random.uniform(-16, -5);
        boxes.push_back({ground, bark, {x, size, z}, {0.3, 2 * size, 0.3}});
        boxes.push_back({ground, leaves, {x, 2.2 * size, z}, {2 * size, size, 2 * size}});
        boxes.push_back({ground, leaves, {x, 3 * size, z}, {size, 0.6 * size, size}});
      } else {
        const Paint paint = plant % 9 == 0 ? white : leaves;
        const float z = random.uniform(-7, 3);
        boxes.push_back({ground, paint, {x, 0, z}, {0.05, 0.25 * size, 0.05}});
      }
    }
  }
  return boxes;
}

// 4. Sample
// Find the keys before and after the time, and blend their angles. That is enough for
// hinges. A joint that rotates about all three axes would blend quaternions.
using Pose = std::array<float, joint_count>;

Pose sample(double time_s) {
  const double place = std::fmod(time_s * keys_per_second, keys);
  const int before = static_cast<int>(place);
  const int after = (before + 1) % keys;
  Pose pose{};
  for (int joint = 0; joint < joint_count; ++joint)
    pose[joint] = glm::mix(trot[joint][before], trot[joint][after], place - before);
  return pose;
}

// 5. Compose
// A joint's matrix in the world is its parent's times its own. Since parents come first,
// one pass through the list does the whole tree.
using Matrices = std::array<glm::mat4, joint_count>;

Matrices compose(const Pose& pose) {
  Matrices world{};
  world[ground] = glm::mat4(1);
  for (int joint = body; joint < joint_count; ++joint) {
    const glm::mat4 at_pivot =
        glm::translate(world[joints[joint].parent], joints[joint].pivot);
    world[joint] = glm::rotate(at_pivot, glm::radians(pose[joint]), {0, 0, 1});
  }
  return world;
}

// 6. One cube, many instances
// The only mesh is a unit cube, with a position and a normal at each corner of each
// face. Each box is an instance of it.
std::vector<glm::vec3> make_cube() {
  std::vector<glm::vec3> vertices;
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0);
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      glm::vec3 position = normal / 2.0F;
      position[(face / 2 + 1) % 3] = corner % 2 == 0 ? -0.5F : 0.5F;
      position[(face / 2 + 2) % 3] = corner < 2 ? -0.5F : 0.5F;
      vertices.insert(vertices.end(), {position, normal});
    }
  }
  return vertices;
}

struct Lesson {
  gl::Device& device;
  std::vector<Box> boxes = make_boxes();
  gl::Buffer cube_buffer{device, {.contents = io::bytes_of(make_cube())}};
  gl::Buffer box_buffer{device, {.contents = io::bytes_of(boxes)}};
  gl::Stream vertices{
      cube_buffer,
      2 * sizeof(glm::vec3),
      {{0, gl::Scalar::f32, 3}, {1, gl::Scalar::f32, 3, sizeof(glm::vec3)}}};
  gl::Stream instances{.buffer = box_buffer,
                       .stride = sizeof(Box),
                       .attributes = {{2, gl::Scalar::i32, 2},
                                      {3, gl::Scalar::f32, 3, offsetof(Box, centre)},
                                      {4, gl::Scalar::f32, 3, offsetof(Box, size)}},
                       .per_instance = true};
  gl::Mesh mesh{device, {.streams = {vertices, instances}}};
  gl::Program program{device, {"lessons/tiger.vert", "lessons/tiger.frag"}};

  void draw(const app::Frame& frame) const;
};

// 7. Draw
// A frame uploads 13 matrices. The tiger trots on the spot while the ground slides back.
// A second draw flattens every box but the ground into a shadow.
void Lesson::draw(const app::Frame& frame) const {
  Matrices world = compose(sample(frame.time_s));
  world[ground][3].x =
      -static_cast<float>(std::fmod(frame.time_s * speed_m_s, scenery_m));
  program.keep_block("Joints", io::bytes_of(world));

  const float aspect = static_cast<float>(frame.size.x) / frame.size.y;
  const glm::mat4 view =
      glm::lookAt<float>(glm::vec3(2.7F, 1.3F, 2.9F), {0, 0.9F, 0}, {0, 1, 0});
  program.set("u_view_projection", glm::perspective(0.7F, aspect, 0.5F, 60.0F) * view);
  for (const int shadow : {0, 1}) {
    program.set("u_shadow", shadow);
    device.draw({.program = program,
                 .mesh = mesh,
                 .state = {.depth = gl::Depth::test_and_write},
                 .count = 36,
                 .first_instance = shadow,
                 .instances = static_cast<int>(boxes.size()) - shadow});
  }
}

int main(int argc, char** argv) { return app::run_lesson<Lesson>(argc, argv, "tiger"); }

// Things to try
// - Shrink the boxes to see them turn on their joints: change `a_corner * a_size` to
//   `a_corner * a_size * (a_box.x > 0 ? 0.5 : 1.0)`.
// - Give each joint a colour: change `v_paint = a_box.y;` to
//   `v_paint = a_box.x > 0 ? a_box.x % 6 + 2 : a_box.y;`.
// - Make it a white tiger: change `vec3(1.0, 0.55, 0.1)` to `vec3(0.9, 0.92, 0.95)`.

// What tuned adds
// In the demo's `tuned` mode, joints rotate about three axes and keys have easing curves.
// A state machine crossfades between clips, and inverse kinematics keeps the paws on
// uneven ground. The demo also has an editor, opens Blockbench projects, and exports
// glTF.
//
// Read `shaders/tiger/tuned.vert` and `common/zoetrope/rig/creature.hpp`, then
// `docs/tiger.md`.
