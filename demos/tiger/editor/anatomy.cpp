#include "anatomy.hpp"

#include <algorithm>

#include "zoetrope/io/error.hpp"
#include "zoetrope/rig/faces.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/legs.hpp"

#include "build.hpp"
#include "edit.hpp"
#include "gait.hpp"

namespace zoetrope::rig {
namespace {

/// A bare joint stands in for a small box.
anim::Box room_of(const Rig& rig, int part) {
  const anim::Box box = bounds(rig.parts[part]);
  const glm::vec3 half(0.08F * rest_bounds(rig).diagonal());
  return box.empty() ? anim::Box{-half, half} : box;
}

io::Rgba shaded(io::Rgba color, float share) {
  const glm::vec<3, std::uint8_t> bytes(glm::vec3(color.r, color.g, color.b) * share);
  return {bytes.r, bytes.g, bytes.b, 255};
}

int add_rounded(Rig& rig, Part part) {
  for (glm::vec3* lengths : {&part.pivot, &part.center, &part.size}) *lengths = tidy_lengths(*lengths);
  part.size = glm::abs(part.size);
  part.bevel = tidy_lengths(glm::vec3(0.24F * std::min({part.size.x, part.size.y, part.size.z}))).x;
  return add_part(rig, std::move(part));
}

/// From -1 at the parent's back to 1 at its front: the place that is farthest from its legs.
float free_place(const Rig& rig, int parent, const anim::Box& room) {
  std::vector<float> taken;
  for (const Leg& leg : legs_of(rig)) {
    const Part& hip = rig.parts[leg.hip()];
    if (hip.parent == parent)
      taken.push_back((hip.pivot.z - room.centre().z) / std::max(room.size().z / 2, 1e-6F) * rig.forward());
  }
  const auto clearance = [&](float place) {
    float least = 2;
    for (const float other : taken) least = std::min(least, std::abs(place - other));
    return least;
  };
  constexpr std::array places = {0.66F, -0.66F, 0.0F, 0.33F, -0.33F};
  return *std::max_element(places.begin(), places.end(),
                           [&](float a, float b) { return clearance(a) + 0.01F < clearance(b); });
}

/// Bends the leg at rest until its paw stands flat at `sole`.
void stand(Rig& rig, int paw, glm::vec3 sole) {
  for (const Leg& leg : legs_of(rig)) {
    if (leg.paw() != paw) continue;
    Posture posture(rig);
    plant(rig, leg, {.sole = sole}, rest_matrices(rig), posture);
    for (const int part : leg.parts)
      rig.parts[part].rest_deg = tidy_angles(rig.parts[part].rest_deg + posture.pose.rotations_deg[part]);
  }
}

int add_leg_at(Rig& rig, int parent, LegKind kind, float place) {
  const anim::Box room = room_of(rig, parent);
  const bool sprawls = kind == LegKind::sprawling;
  const float left = rig.forward();
  const glm::vec3 pivot =
      room.centre() + room.size() / 2.0F * glm::vec3((sprawls ? 0.9F : 0.66F) * left, -0.45F, place * left);
  const glm::vec3 hip = rest_matrices(rig)[parent] * glm::vec4(pivot, 1);
  if (hip.y < 0.05F * room.diagonal()) {
    throw io::Error(rig.name,
                    fmt::format(R"("{}" is too low for a leg: move it up first)", rig.parts[parent].name));
  }
  const float width = std::min((sprawls ? 0.11F : 0.32F) * room.size().x, 0.36F * hip.y);
  const glm::vec3 sole = hip * glm::vec3(1, 0, 1) +
                         (sprawls ? glm::vec3(0.85F * left, 0, 0.4F * place * left) * hip.y : glm::vec3(0));
  const float paw_height = 0.5F * width;
  const float span = glm::distance(hip, sole + glm::vec3(0, paw_height, 0));
  const float thigh = (sprawls ? 0.5F : 0.54F) * span;
  const float shin = (sprawls ? 1.02F : 0.54F) * span;

  // The first angles only say which way the knee bends: out and up, or toward the middle of the body.
  const glm::vec3 bend =
      sprawls ? glm::vec3(0, 0, -80 * left) : glm::vec3((place > 0 ? -40 : 40) * left, 0, 0);
  const io::Rgba color = shaded(rig.parts[parent].color, sprawls ? 0.36F : 0.92F);
  const auto bone = [&](const char* name, int above, glm::vec3 at, float length, float thickness,
                        glm::vec3 rest_deg) {
    return add_rounded(rig, {.name = name,
                             .parent = above,
                             .pivot = at,
                             .center = {0, -length / 2, 0},
                             .size = {thickness, length + 0.7F * thickness, 1.1F * thickness},
                             .color = color,
                             .rest_deg = rest_deg});
  };
  const int top = bone("left_thigh", parent, pivot, thigh, width, -bend);
  const int middle = bone("left_shin", top, {0, -thigh, 0}, shin, 0.8F * width, bend);
  const int paw = add_rounded(rig, {.name = "left_paw",
                                    .parent = middle,
                                    .pivot = {0, -shin, 0},
                                    .center = {0, -0.4F * paw_height, sprawls ? 0 : 0.15F * width * left},
                                    .size = glm::vec3(1.1F, 0.6F, 1.4F) * width,
                                    .color = shaded(color, 0.6F),
                                    .paw = true});
  stand(rig, paw, sole);
  return top;
}

struct Species {
  const char* name;
  io::Rgba coat;
  float height;  ///< Of the body's middle.
  glm::vec3 body;
  glm::vec3 neck;  ///< Where the head turns, as shares of the body's size.
  glm::vec3 head;
  Gait walk;
  Gait run;
};

Species species_of(int legs) {
  switch (legs) {
    case 2:
      return {"strider",
              {104, 190, 120, 255},
              1.05F,
              {0.66F, 0.62F, 0.86F},
              {0, 0.4F, 0.3F},
              {0.62F, 0.54F, 0.62F},
              {Footfall::walk, 0.85F, 0.14F, 1.1F},
              {Footfall::trot, 2, 0.25F, 1.7F}};
    case 4:
      return {"hound",
              {214, 150, 96, 255},
              0.84F,
              {0.6F, 0.54F, 1.2F},
              {0, 0.3F, 0.42F},
              {0.6F, 0.52F, 0.5F},
              {Footfall::walk, 0.95F, 0.14F, 1.1F},
              {Footfall::gallop, 2.5F, 0.26F, 1.8F}};
    case 6:
      return {"beetle",
              {222, 58, 48, 255},
              0.62F,
              {0.92F, 0.56F, 1.3F},
              {0, -0.2F, 0.46F},
              {0.6F, 0.42F, 0.4F},
              {Footfall::walk, 0.6F, 0.12F, 1.1F},
              {Footfall::trot, 1.1F, 0.16F, 2.4F}};
    default:
      return {.name = "creature", .coat = {120, 164, 230, 255}, .height = 0.72F, .body = {0.8F, 0.54F, 1.3F}};
  }
}

void add_head(Rig& rig, const Species& species, int legs) {
  const glm::vec3 size = species.head;
  const io::Rgba color = legs == 6 ? io::Rgba{74, 60, 72, 255} : species.coat;
  const int head = add_rounded(rig, {.name = "head",
                                     .parent = 0,
                                     .pivot = species.neck * species.body,
                                     .center = size * glm::vec3(0, 0.3F, 0.36F),
                                     .size = size,
                                     .color = color,
                                     .bob_lag = 0.1F,
                                     .look = 1});
  add_eyes(rig, head);
  if (legs != 6) {
    add_rounded(rig, {.name = "snout",
                      .parent = head,
                      .pivot = size * glm::vec3(0, 0.06F, 0.86F),
                      .center = {0, 0, 0.06F},
                      .size = size * glm::vec3(0.5F, 0.3F, 0.5F),
                      .color = {255, 238, 206, 255}});
  }
  if (legs == 2) return;
  const glm::vec3 ear = legs == 6 ? glm::vec3(0.045F, 0.44F, 0.045F) : glm::vec3(0.09F, 0.34F, 0.2F);
  mirror_part(rig, add_rounded(rig, {.name = legs == 6 ? "left_feeler" : "left_ear",
                                     .parent = head,
                                     .pivot = size * glm::vec3(legs == 6 ? 0.22F : 0.46F, 0.76F, 0.4F),
                                     .center = {0, 0.42F * ear.y, 0},
                                     .size = ear,
                                     .color = shaded(color, 0.6F),
                                     .rest_deg = legs == 6 ? glm::vec3(35, 0, -22) : glm::vec3(0, 0, -155)}));
}

/// Returns its parts, for a wave.
std::vector<int> add_tail(Rig& rig, const Species& species, int legs) {
  std::vector<int> tail;
  glm::vec3 pivot = species.body * glm::vec3(0, 0.2F, -0.44F);
  glm::vec3 size = legs == 2 ? glm::vec3(0.36F, 0.32F, 0.4F) : glm::vec3(0.14F, 0.14F, 0.26F);
  for (int link = 0; link < 3; ++link, size *= glm::vec3(0.78F, 0.78F, 0.95F)) {
    tail.push_back(add_rounded(rig, {.name = "tail",
                                     .parent = tail.empty() ? 0 : tail.back(),
                                     .pivot = pivot,
                                     .center = {0, 0, -0.35F * size.z},
                                     .size = size,
                                     .color = species.coat,
                                     .rest_deg = {legs == 2 ? 6 : 24, 0, 0}}));
    pivot = {0, 0, -0.72F * size.z};
  }
  return tail;
}

void add_spots(Rig& rig) {
  const auto spot = [](float x, float y, float across, float down) {
    return Shape{Shape::Kind::ellipse, {48, 30, 40, 255}, {x, y, across, down}};
  };
  const Shape seam{Shape::Kind::stroke, {48, 30, 40, 255}, {50, -10, 3, 50, 110, 3}};
  std::array<int, 6>& paint = rig.parts[0].paint;
  paint[static_cast<int>(Face::top)] =
      add_picture(rig, {.name = "shell",
                        .shapes = {seam, spot(27, 24, 11, 8), spot(24, 52, 9, 6), spot(30, 78, 12, 8)},
                        .symmetric = true});
  paint[static_cast<int>(Face::left)] = paint[static_cast<int>(Face::right)] =
      add_picture(rig, {.name = "flank", .shapes = {spot(33, 40, 7, 16), spot(68, 44, 6, 14)}});
}

}  // namespace

int add_box(Rig& rig, int parent, Face face) {
  const anim::Box room = room_of(rig, parent);
  const glm::vec3 out = axes_of(face).out;
  const glm::vec3 sides = room.size();
  const float side = std::max(0.7F * std::min({sides.x, sides.y, sides.z}), 0.05F * room.diagonal());
  return add_rounded(rig, {.name = "box",
                           .parent = parent,
                           .pivot = room.centre() + out * sides / 2.0F,
                           .center = out * (0.4F * side),
                           .size = glm::vec3(side),
                           .color = rig.parts[parent].color});
}

int add_leg(Rig& rig, int parent, LegKind kind) {
  return add_leg_at(rig, parent, kind, free_place(rig, parent, room_of(rig, parent)));
}

int add_eyes(Rig& rig, int parent) {
  const anim::Box room = room_of(rig, parent);
  const int eye =
      add_picture(rig, {.name = "round eye",
                        .shapes = {{Shape::Kind::ellipse, {255, 255, 255, 255}, {50, 50, 48, 48}},
                                   {Shape::Kind::ellipse, {30, 22, 28, 255}, {50, 53, 33, 35}},
                                   {Shape::Kind::ellipse, {255, 255, 255, 255}, {38, 38, 11, 11}}}});
  Part eyes{.name = "eyes",
            .parent = parent,
            .pivot = tidy_lengths(room.centre() + room.size() * glm::vec3(0, 0.1F, 0.506F * rig.forward())),
            .color = {255, 255, 255, 255},
            .blinks = true};
  const glm::vec3 sizes =
      tidy_lengths({0.19F * room.size().x, std::min(0.28F * room.size().x, 0.4F * room.size().y), 0});
  for (const float side : {1.0F, -1.0F})
    eyes.decals.push_back(
        {eye, rig.faces_back ? Face::back : Face::front, {side * sizes.x, 0, 0}, glm::vec2(sizes.y)});
  return add_part(rig, std::move(eyes));
}

Rig starting_body(int legs) {
  const Species species = species_of(legs);
  Rig rig{.name = species.name};
  add_rounded(rig,
              {.name = "body", .pivot = {0, species.height, 0}, .size = species.body, .color = species.coat});
  Clip idle{.name = "idle", .duration_s = 4, .keys = {{.pose = rig.rest_pose()}}, .blinks_s = {1, 3.2F}};
  add_clip(rig, idle);
  if (legs == 0) return rig;

  add_head(rig, species, legs);
  for (int pair = 0; pair < legs / 2; ++pair) {
    const LegKind kind = legs == 6 ? LegKind::sprawling : LegKind::upright;
    mirror_part(rig, legs == 2 ? add_leg_at(rig, 0, kind, 0) : add_leg(rig, 0, kind));
  }
  if (legs == 6) add_spots(rig);
  const Wave wave =
      legs == 6 ? Wave{{find(rig.parts, "left_feeler"), find(rig.parts, "right_feeler")}, 0, {12, 1}, 0.3F}
                : Wave{add_tail(rig, species, legs), 1, {14, 1}, 0.12F};
  rig.clips[0].waves = {wave};
  rig.clips[0].waves[0].sine.cycles = 3;
  for (const auto& [name, gait] : {std::pair("walk", species.walk), std::pair("run", species.run)}) {
    Clip clip{.name = name, .waves = {wave}};
    set_gait(rig, rig.rest_pose(), gait, clip);
    add_clip(rig, std::move(clip));
  }
  return rig;
}

}  // namespace zoetrope::rig
