#include "zoetrope/vat/import/lod/carving.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/anim/geometry.hpp"

namespace zoetrope::vat {
namespace {

constexpr int carving_views = 32;
constexpr int carving_side_px = 96;

}  // namespace

Carving::Carving(const Bake& bake, const Level& lod, std::span<const Moment> poses) : bake_(bake) {
  std::vector<std::uint32_t> corners;
  std::vector<bool> two_sided;
  for (const anim::Part& part : lod.parts) {
    if (!part.material.is_opaque() || bake.wearers_of(part) != everyone) continue;
    const auto first = bake.indices.begin() + part.first_index;
    corners.insert(corners.end(), first, first + part.index_count);
    two_sided.resize(corners.size() / 3, part.material.double_sided);
  }
  const std::vector<std::uint32_t> vertices = anim::renumber(corners);
  std::vector<glm::vec3> places(vertices.size());
  BakedPose pose(bake);
  for (int number = 0; number < carving_views; ++number) {
    View& view = views_.emplace_back(View{poses[number % poses.size()], {}, DepthRanges(carving_side_px)});
    const glm::mat3 rotation = spread_view(number, carving_views);
    pose.set(view.pose);
    anim::Box box;
    for (std::size_t v = 0; v < places.size(); ++v)
      box.add(places[v] = rotation * pose.position(bake.vertices[vertices[v]]));
    const float unit_px = (carving_side_px - 1) / std::max({box.size().x, box.size().y, 1e-20F});
    view.pixel_from_model =
        glm::translate(glm::scale(glm::mat4(1), glm::vec3(unit_px)), -box.min) * glm::mat4(rotation);
    for (glm::vec3& place : places) place = (place - box.min) * unit_px;
    for (std::size_t i = 0; i < corners.size(); i += 3)
      view.depths.draw({places[corners[i]], places[corners[i + 1]], places[corners[i + 2]]},
                       two_sided[i / 3]);
  }
}

glm::mat4 Carving::pixel_from_bone(const View& view, std::size_t bone) const {
  const Skeleton& skeleton = bake_.skeleton;
  return view.pixel_from_model *
         bone_at(skeleton, bake_.clips[view.pose.clip], view.pose.time_s, bone).matrix(skeleton.pivot);
}

std::vector<bool> Carving::inside(std::size_t bone, std::span<const glm::vec3> points) const {
  std::vector<bool> kept(points.size(), true);
  for (const View& view : views_) {
    const glm::mat4 transform = pixel_from_bone(view, bone);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!kept[i]) continue;
      const glm::vec3 pixel = transform * glm::vec4(points[i], 1);
      const glm::vec2 range = view.depths.range_at(pixel);
      kept[i] = pixel.z >= range.x && pixel.z <= range.y;
    }
  }
  return kept;
}

// Each pixel has two rays of empty space, which end at its surfaces. In the space where the ellipsoid is the
// unit sphere, the room is the distance from its centre to the nearest ray.
float Carving::room_for(const Occluder& shape, float most) const {
  float room = most;
  for (const View& view : views_) {
    const glm::mat4 transform = pixel_from_bone(view, shape.bone);
    const glm::vec3 centre = transform * glm::vec4(shape.centre, 1);
    const glm::mat3 axes = glm::mat3(transform) * shape.axes;
    const glm::mat3 to_sphere = glm::inverse(axes);
    const glm::vec3 ray = to_sphere[2];
    const glm::mat3 rows = glm::transpose(axes);
    const glm::vec2 reach = glm::vec2(glm::length(rows[0]), glm::length(rows[1])) * room;
    if (!(glm::length(glm::vec2(centre)) + glm::length(reach) < 4 * carving_side_px)) return 0;
    const glm::ivec2 low = glm::floor(glm::vec2(centre) - reach);
    const glm::ivec2 high = glm::ceil(glm::vec2(centre) + reach);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec3 start = to_sphere * (glm::vec3(x, y, 0) - centre);
        const float closest_z = -glm::dot(start, ray) / glm::dot(ray, ray);
        const glm::vec2 range = view.depths.range_at(glm::vec2(x, y));
        const float z = closest_z <= range.x || closest_z >= range.y ? closest_z
                        : closest_z - range.x < range.y - closest_z  ? range.x
                                                                     : range.y;
        room = std::min(room, glm::length(start + z * ray));
      }
    }
  }
  return room;
}

}  // namespace zoetrope::vat
