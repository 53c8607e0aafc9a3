#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

void Character::stand(glm::vec3 position, float heading_rad) {
  from = via = to = position;
  facing_from = facing_to = glm::angleAxis(heading_rad, glm::vec3(0, 1, 0));
  move_s = 0;
}

glm::mat4 Character::world_from_model(double time_s, anim::Forward forward) const {
  const float t = move_s > 0 ? glm::clamp(static_cast<float>(time_s - since_s) / move_s, 0.0F, 1.0F) : 0;
  const glm::quat nearer = glm::dot(facing_from, facing_to) < 0 ? -facing_to : facing_to;
  return anim::Transform{
      glm::mix(glm::mix(from, via, t), glm::mix(via, to, t), t),
      glm::normalize(facing_from * (1 - t) + nearer * t) * anim::rotation_to_front(forward), glm::vec3(scale)}
      .matrix();
}

float Character::share_of_previous(double time_s) const {
  if (fade_s <= 0) return 0;
  return 1 - glm::smoothstep(0.0F, fade_s, static_cast<float>(time_s - since_s) - fade_delay_s);
}

}  // namespace zoetrope::vat
