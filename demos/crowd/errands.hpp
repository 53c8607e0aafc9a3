// Characters that the visitor has taken from their director, and sent somewhere or given a clip.
#pragma once

#include "zoetrope/scene/camera.hpp"
#include "zoetrope/vat/bake.hpp"

#include "director.hpp"

namespace zoetrope::crowd {

class Errands {
 public:
  /// All three must outlive it.
  Errands(const vat::Bake& bake, Director& director, const Site& site);

  /// Where a ray meets the ground.
  std::optional<glm::vec3> ground_along(const scene::Ray& ray, float reach) const;

  /// It runs there, if it has a clip for that, and then stands still. One that flies keeps its height.
  void send(std::size_t character, glm::vec3 goal, double time_s);
  void play(std::size_t character, int clip, double time_s);

  /// Plays its clip through, or if it last did that, back to its start.
  void topple(std::size_t character, double time_s);

  /// While it is on its way.
  std::optional<glm::vec3> goal_of(std::size_t character) const;

  /// Moves them, and tells `changed` of each as Director::advance does.
  template <class Changed>
  void advance(double time_s, Changed changed) {
    for (Errand& errand : errands_) {
      follow(errand, time_s);
      changed(errand.character, director_.characters().subspan(errand.character, 1));
    }
  }

 private:
  struct Errand {
    std::size_t character = 0;
    glm::vec3 from{};  ///< On the ground, like the next.
    glm::vec3 to{};
    float height = 0;
    glm::quat facing_from{1, 0, 0, 0};
    glm::quat facing_to{1, 0, 0, 0};
    double start_s = 0;
    float duration_s = 0;  ///< 0 once it is there.
  };

  glm::vec3 on_ground(glm::vec3 point) const;
  Errand& start(std::size_t character, int clip, double time_s);
  void follow(Errand& errand, double time_s);

  const vat::Bake& bake_;
  Director& director_;
  const Site& site_;
  float floor_y_;
  std::vector<Errand> errands_;
};

}  // namespace zoetrope::crowd
