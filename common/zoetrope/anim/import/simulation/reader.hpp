// Makes a model of a simulation's frames, a frame at a time: a joint for each rigid piece, and vertex frames,
// which stay in the files, for what else moves.
#pragma once

#include "zoetrope/anim/import/simulation/frames.hpp"
#include "zoetrope/anim/import/simulation/pieces.hpp"
#include "zoetrope/anim/import/simulation/survey.hpp"
#include "zoetrope/anim/import/vertex_frames.hpp"
#include "zoetrope/io/task.hpp"

namespace zoetrope::anim {

/// Its result is empty if the frames are not all poses of one mesh.
class SimulationReader final : public io::TaskOf<std::optional<Model>> {
 public:
  /// A piece counts as rigid to a tenth of `tolerance`, or of a thousandth of the first frame's diagonal if
  /// that is less. Throws io::Error.
  SimulationReader(Frames frames, float tolerance);

  bool step() override;
  float progress() const override;

 private:
  bool survey(std::size_t frame);
  std::optional<Model> take() override;

  void add_pieces(Model& model, std::vector<std::uint32_t>& joints);
  std::vector<VertexOfPoint> add_mesh(Model& model);
  void add_vertex_frames(Model& model, std::vector<VertexOfPoint> vertices);

  Frames frames_;
  PolygonMesh mesh_;
  bool frames_have_normals_ = false;
  float tolerance_ = 0;
  std::optional<Survey> survey_;  ///< Empty once the mesh has changed.
  std::vector<std::uint32_t> twins_;
  std::optional<PieceFinder> pieces_;
  std::size_t next_frame_ = 1;
  bool ends_at_start_ = true;
};

}  // namespace zoetrope::anim
