#include "zoetrope/rig/import/authoring.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/text/base64.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {

namespace {

/// Whether the states are just those that the reader makes for a file that lists none.
bool has_a_state_for_each_clip(const Rig& rig) {
  const auto is_its_clip = [&](const State& state) { return state.name == rig.clips[state.clip].name; };
  return rig.states.size() == rig.clips.size() &&
         std::all_of(rig.states.begin(), rig.states.end(), is_its_clip);
}

glm::vec3 rounded(glm::vec3 values, double steps, float largest) {
  const glm::vec3 near = glm::round(glm::dvec3(values) * steps) / steps + 0.0;
  return glm::clamp(glm::mix(near, glm::vec3(0), glm::isnan(near)), -largest, largest);
}

}  // namespace

glm::vec3 tidy_lengths(glm::vec3 lengths) { return rounded(lengths, 1e5, longest_length); }

glm::vec3 tidy_angles(glm::vec3 angles_deg) { return rounded(angles_deg, 100, largest_angle_deg); }

glm::vec3 tidy_scales(glm::vec3 scales) { return rounded(scales, 1e4, largest_scale); }

std::vector<Pose> handles_through(const std::array<Pose, 4>& poses) {
  std::vector<Pose> handles(2, {.rotations_deg = poses[0].rotations_deg});
  for (const int side : {0, 1}) {
    // The control point of a cubic through four evenly spaced values, less the value at its own end.
    const auto handle = [&](auto pick) {
      const auto from_end = [&](int i) {
        return pick(poses[side == 0 ? i : 3 - i]) - pick(poses[side == 0 ? 0 : 3]);
      };
      return 3.0F * from_end(1) - 1.5F * from_end(2) + from_end(3) / 3.0F;
    };
    Pose& own = handles[side];
    own.shift = tidy_lengths(handle([](const Pose& of) { return of.shift; }));
    for (int part = 0; part < count(own.rotations_deg); ++part) {
      own.rotations_deg[part] = tidy_angles(handle([&](const Pose& of) { return of.rotations_deg[part]; }));
      own.set_translation(part, tidy_lengths(handle([&](const Pose& of) { return of.translation(part); })));
      own.set_scale(part, tidy_scales(1.0F + handle([&](const Pose& of) { return of.scale(part); })));
    }
  }
  return handles;
}

void check_room_for_keys(const Rig& rig, std::size_t more) {
  for (const Clip& clip : rig.clips) more += clip.keys.size();
  check_key_count(more, rig, rig.name);
}

int add_clip(Rig& rig, Clip clip) {
  io::limits::model_clips.check(rig.clips.size() + 1, rig.name);
  check_room_for_keys(rig, clip.keys.size());
  clip.name = unused_name(rig.clips, clip.name);
  if (has_a_state_for_each_clip(rig)) rig.states.push_back({clip.name, count(rig.clips)});
  rig.clips.push_back(std::move(clip));
  return count(rig.clips) - 1;
}

Picture picture_of(std::string name, io::Image image, int longest_side) {
  if (std::max(image.width, image.height) > longest_side) {
    io::premultiply(image);
    while (std::max(image.width, image.height) > longest_side) image = io::halve(image);
    io::unpremultiply(image);
  }
  return {.name = std::move(name), .png_base64 = io::encode_base64(io::encode_png(image))};
}

Picture blank_picture(std::string name) {
  return picture_of(std::move(name), io::Image(1, 1, Part().color), 1);
}

int add_picture(Rig& rig, Picture picture) {
  const std::string stem = picture.name.empty() ? "picture" : picture.name;
  for (int index = 0; index < count(rig.pictures); ++index) {
    picture.name = rig.pictures[index].name;
    if (picture == rig.pictures[index]) return index;
  }
  io::limits::rig_list.check(rig.pictures.size() + 1, rig.name);
  picture.name = unused_name(rig.pictures, stem);
  rig.pictures.push_back(std::move(picture));
  return count(rig.pictures) - 1;
}

void drop_unused_pictures(Rig& rig) {
  std::vector<int*> uses;
  for (Part& part : rig.parts) {
    for (int& picture : part.paint) uses.push_back(&picture);
    for (Decal& decal : part.decals) uses.push_back(&decal.picture);
    for (Mesh& mesh : part.meshes) uses.push_back(&mesh.picture);
  }
  for (int picture = count(rig.pictures) - 1; picture >= 0; --picture) {
    if (std::any_of(uses.begin(), uses.end(), [&](const int* use) { return *use == picture; })) continue;
    rig.pictures.erase(rig.pictures.begin() + picture);
    for (int* use : uses) *use -= int{*use > picture};
  }
}

}  // namespace zoetrope::rig
