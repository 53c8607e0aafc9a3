// From an FBX document to a model. Its parts are defined in read_nodes.cpp, read_meshes.cpp and
// read_clips.cpp.
#pragma once

#include <deque>

#include "zoetrope/anim/import/fbx.hpp"
#include "zoetrope/anim/import/fbx/deformers.hpp"
#include "zoetrope/anim/import/fbx/geometry.hpp"
#include "zoetrope/anim/import/fbx/materials.hpp"

namespace zoetrope::anim::fbx {

class Reader {
 public:
  Reader(const io::FileSource& files, const std::string& path, io::ByteView file, io::Warnings& warnings,
         Wanted wanted);

  Draft read() &&;

 private:
  /// A node that has a mesh.
  struct Instance {
    int node = 0;
    const Object* geometry = nullptr;
    bool shown_at_rest = true;
    std::vector<Channel> visibility{};  ///< In each take, as a scale of 0 or 1.
    int switch_node = -1;               ///< That carries the mesh, if takes show and hide it.

    bool is_ever(bool shown) const;
  };
  struct Cache {
    int weight = 0;
    std::vector<double> times_s;
  };

  void warn(std::string_view cause) { io::warn(warnings_, document_.path(), cause); }

  void read_nodes();
  void find_instances();
  void read_visibility(Instance& instance) const;
  void warn_of_what_is_left_out();

  void read_mesh(Instance& instance);
  const Look& look_of(const Object* material, const Geometry& geometry);
  std::vector<VertexOfPoint> add_triangles(const Instance& instance, const Geometry& geometry);

  void read_clip(std::size_t take_number);
  void join_clips();
  void add_clip_for_caches();

  const io::FileSource& files_;
  io::Warnings& warnings_;
  Wanted wanted_;
  Document document_;
  Textures textures_;
  Draft draft_;
  Model& model_ = draft_.model;

  std::vector<const Object*> stacks_;
  std::deque<Take> takes_;
  std::vector<const Object*> node_objects_;  ///< For each of the first nodes. The root's is the scene.
  NodeNumbers node_numbers_;
  std::vector<Instance> instances_;
  std::map<const Object*, Geometry> geometries_;
  std::map<std::pair<const Object*, UvSets>, Look> looks_;
  std::vector<BlendChannel> blend_channels_;
  std::vector<Cache> caches_;
};

}  // namespace zoetrope::anim::fbx
