// FBX characters against their GLB twins, which FBX2glTF made.
#include <algorithm>

#include <doctest/doctest.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"

#include "support/places.hpp"

using namespace zoetrope;

namespace {

/// As FBX2glTF does.
void keep_four_heaviest_weights(anim::Model& model) {
  anim::PerVertex<anim::Influence> kept;
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    const auto heaviest = model.influences[v].first(std::min<std::size_t>(model.influences[v].size(), 4));
    float sum = 0;
    for (const anim::Influence& one : heaviest) sum += one.weight;
    for (const anim::Influence& one : heaviest) kept.items.push_back({one.joint, one.weight / sum});
    kept.end_vertex();
  }
  model.influences = kept;
}

}  // namespace

TEST_CASE("but for the weights that their twins drop, FBX characters pose as those do on every frame") {
  for (const std::string name : {"fbx/knight/KnightCharacter", "fbx/velociraptor/Velociraptor"}) {
    io::Warnings warnings;
    anim::Model model = anim::read_model(io::DiskFiles(), test::sample(name + ".fbx"), warnings);
    const anim::Model twin = anim::read_model(io::DiskFiles(), test::sample(name + ".glb"), warnings);
    CHECK(warnings.empty());
    REQUIRE(model.clips.size() == twin.clips.size());
    keep_four_heaviest_weights(model);

    anim::Pose ours(model);
    anim::Pose theirs(twin);
    std::vector<glm::vec4> at_rest;
    theirs.positions(at_rest);
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t v = 0; v < model.vertices.size(); v += 11) {
      const glm::vec4 place(ours.position(v), 1);
      const auto nearer = [&](glm::vec4 a, glm::vec4 b) {
        return glm::distance(a, place) < glm::distance(b, place);
      };
      pairs.emplace_back(v, std::min_element(at_rest.begin(), at_rest.end(), nearer) - at_rest.begin());
    }
    const float size = theirs.bounds().diagonal();
    for (const anim::Clip& clip : model.clips) {
      const anim::Clip& other = twin.clips[anim::find_named(twin.clips, clip.name, "clip", name)];
      float worst = 0;
      for (int frame = 0; frame <= static_cast<int>(clip.duration_s * 24); ++frame) {
        ours.set(clip, static_cast<float>(frame) / 24);
        theirs.set(other, static_cast<float>(frame) / 24);
        for (const auto& [our, their] : pairs)
          worst = std::max(worst, glm::distance(ours.position(our), theirs.position(their)));
      }
      CHECK_MESSAGE(worst / size < 1e-5F, clip.name);
    }
  }
}
