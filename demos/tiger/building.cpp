// The Studio's commands that change the creature's parts.
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/atlas.hpp"
#include "zoetrope/rig/paint.hpp"

#include "editor/build.hpp"
#include "editor/sides.hpp"
#include "studio.hpp"

namespace zoetrope::rig::demo {

void Studio::adjust_part(const char* label, PartEdit change) {
  adjust(label, [change = std::move(change), symmetric = tools.symmetric](Rig& rig, Cursor& at) {
    if (at.part == none) return;
    if (const int twin = twin_of(rig, at.part); symmetric && twin != at.part) change(rig, twin, {-1, 1, 1});
    change(rig, at.part, glm::vec3(1));
  });
}

void Studio::add_part(const char* label, std::function<int(Rig&, int)> add) {
  player.rest();
  edit(label, [add = std::move(add), symmetric = tools.symmetric](Rig& rig, Cursor& at) {
    at.part = add(rig, std::max(at.part, 0));
    if (symmetric && side_of(rig, at.part) != 0) at.part = mirror_part(rig, at.part);
  });
}

void Studio::delete_part() {
  edit("deleting a part", [symmetric = tools.symmetric](Rig& rig, Cursor& at) {
    if (at.part == none) return;
    const int twin = symmetric ? twin_of(rig, at.part) : at.part;
    const int parent = rig.parts[std::min(at.part, twin)].parent;
    rig::delete_part(rig, std::max(at.part, twin));
    if (twin != at.part) rig::delete_part(rig, std::min(at.part, twin));
    at.part = parent;
  });
}

void Studio::paint(const Hit& hit, const io::FileSource& files, const std::string& path) {
  const Part& part = rig().parts[hit.part];
  const int mesh = hit.mesh == none && !part.has_box() && !part.meshes.empty() ? 0 : hit.mesh;
  if (mesh == none && !part.has_box()) throw io::Error(path, "cannot go on a part that has no box");
  const int texture = mesh == none ? none : part.meshes[mesh].picture;
  if (mesh != none && texture == none)
    throw io::Error(path, "cannot go on a mesh that has no texture coordinates");

  // On a face it is resampled to less than this, so more would only swell the file.
  constexpr int face_side = 256;
  const Picture picture =
      picture_of(std::string(io::stem(path)), io::decode_image(files.read(path), path),
                 mesh == none ? face_side : static_cast<int>(io::limits::rig_picture_side.most));
  edit("adding a picture", [=, symmetric = tools.symmetric](Rig& rig, Cursor& at) {
    at.part = hit.part;
    if (texture != none) {
      rig.pictures[texture].png_base64 = picture.png_base64;
      return check_meshes(rig, path);
    }
    const int index = add_picture(rig, picture);
    const int twin = twin_of(rig, hit.part);
    if (symmetric && (twin != hit.part || side_of(rig, twin) == 0))
      rig.parts[twin].paint[static_cast<int>(mirrored(hit.face))] = index;
    rig.parts[hit.part].paint[static_cast<int>(hit.face)] = index;
  });
  tools.face = hit.face;
}

}  // namespace zoetrope::rig::demo
