#include "zoetrope/anim/import/fbx/reader.hpp"

#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {

bool is_fbx(io::ByteView file, std::string_view path) {
  const std::string_view start = io::as_text(file).substr(0, 32);
  return start.starts_with("Kaydara FBX") || start.find("; FBX") != std::string_view::npos ||
         (io::extension(path) == ".fbx" && !start.starts_with("glTF"));
}

Draft read_fbx(const io::FileSource& files, const std::string& path, io::ByteView file,
               io::Warnings& warnings, Wanted wanted) {
  return fbx::Reader(files, path, file, warnings, wanted).read();
}

namespace fbx {

Reader::Reader(const io::FileSource& files, const std::string& path, io::ByteView file,
               io::Warnings& warnings, Wanted wanted)
    : files_(files),
      warnings_(warnings),
      wanted_(wanted),
      document_(file, path),
      textures_(document_, files, warnings) {
  model_.name = path;
}

Draft Reader::read() && {
  for (const Object& object : document_.objects()) {
    if (object.kind == "AnimationStack") stacks_.push_back(&object);
  }
  io::limits::fbx_takes.check(stacks_.size(), document_.path());
  for (const Object* stack : stacks_) takes_.emplace_back(document_, *stack);

  read_nodes();
  document_.tree().count_numbers(std::uint64_t{takes_.size()} * node_objects_.size());
  find_instances();
  for (Instance& instance : instances_) read_mesh(instance);
  std::move(textures_).give_to(model_);
  for (std::size_t take = 0; take < takes_.size(); ++take) read_clip(take);
  join_clips();
  io::limits::model_clips.check(model_.clips.size(), document_.path());
  if (model_.clips.empty()) add_clip_for_caches();
  warn_of_what_is_left_out();
  return std::move(draft_);
}

void Reader::warn_of_what_is_left_out() {
  for (const Object& object : document_.objects()) {
    const std::string_view type = object.subtype;
    if (object.kind == "Constraint" && object.property("Active").integer_or(1) != 0)
      warn("constraints are not played; bake the animation when you export");
    if (object.kind == "Geometry" && wanted_ != Wanted::clips &&
        (type == "Nurbs" || type == "Nurb" || type == "Patch" || type == "Subdiv" ||
         type.ends_with("NurbsSurface")))
      warn("NURBS, patches and subdivision surfaces are left out; convert them to polygons");
    // Cameras and lights have targets too.
    const auto aims = [](const Connection& source) { return source.property == "LookAtProperty"; };
    if (object.kind == "Model" && type != "Camera" && type != "Light" &&
        std::any_of(object.sources.begin(), object.sources.end(), aims))
      warn("look-at targets are not played; bake the animation when you export");
  }
  for (const Take& take : takes_) {
    for (const auto& [target, tracks] : take.all_tracks()) {
      const auto& [object, property] = target;
      std::vector<const Curve*> curves;
      for (const Track& track : tracks) {
        std::copy_if(track.curves.begin(), track.curves.end(), std::back_inserter(curves),
                     [](const Curve* curve) { return curve != nullptr && curve->varies(); });
      }
      if (!curves.empty() &&
          (object->kind == "Material" || object->kind == "Texture" || property.starts_with("Geometric")))
        warn("keys on materials, textures and geometric transforms are not played");
      if (std::any_of(curves.begin(), curves.end(), std::mem_fn(&Curve::has_velocity)))
        warn("the velocities of keys are not played; bake the animation when you export");
    }
  }
}

}  // namespace fbx
}  // namespace zoetrope::anim
