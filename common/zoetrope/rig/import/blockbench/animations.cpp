// A Blockbench animation's keyframes and scripts.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/rig/import/authoring.hpp"
#include "zoetrope/rig/import/blockbench/fitting.hpp"

namespace zoetrope::rig::blockbench {
namespace {

using Channel = Track::Channel;

bool is_blank(const std::string& text) { return text.find_first_not_of(" \t\r\n") == std::string::npos; }

class TrackReader {
 public:
  TrackReader(const Project& project, const Clip& clip)
      : project_(project), clip_(clip), names_{project.placeholders} {}

  void warn(std::string_view cause) const {
    project_.warn(fmt::format(R"(the animation "{}" {})", clip_.name, cause));
  }

  void read_animator(const Field& animator, int part, std::uint64_t& keyframes) {
    if (animator["rotation_global"].boolean_or(false))
      warn("turns a group in global space, which is played as local");
    std::array<Track, 3> own;
    for (const Field& field : fields::list(animator["keyframes"], io::limits::blockbench_keyframes)) {
      io::limits::blockbench_keyframes.check(++keyframes, project_.path);
      constexpr std::array names = {"rotation", "position", "scale"};
      const auto index = std::find(names.begin(), names.end(), field["channel"].text_or("")) - names.begin();
      if (index < 3) own[index].keyframes.push_back(read_keyframe(field, Channel(index)));
    }
    for (int index = 0; index < 3; ++index) {
      std::vector<Keyframe>& all = own[index].keyframes;
      if (all.empty()) continue;
      std::stable_sort(all.begin(), all.end(),
                       [](const Keyframe& a, const Keyframe& b) { return a.time_s < b.time_s; });
      const bool slerps =
          Channel(index) == Channel::rotation && animator["quaternion_interpolation"].boolean_or(false);
      tracks.push_back(
          {part, Channel(index), std::move(all), clip_.loops, slerps, project_.rig.parts[part].rest_deg});
    }
  }

  /// Null if the field holds no script, or one that needs what only a game knows.
  std::shared_ptr<const molang::Term> read_setting(const Field& field) {
    if (!field.exists()) return nullptr;
    const std::string text = field.json().is_number() ? field.json().dump() : field.text();
    if (is_blank(text)) return nullptr;
    const std::size_t unknown = names_.unknown().size();
    const auto script = script_of(text);
    return names_.unknown().size() == unknown ? script : nullptr;
  }

  /// Of the animation's time, by the script that advances it.
  float read_rate(const Field& field) {
    const auto script = read_setting(field);
    if (!script) return 1;
    molang::Scope scope;
    std::array<double, 2> rates{};
    for (double& rate : rates) {
      scope.life_time_s += scope.delta_time_s;
      scope.anim_time_s = molang::evaluate(*script, scope);
      rate = scope.anim_time_s / scope.life_time_s;
    }
    if (rates[0] >= 0.01 && rates[0] <= 100 && std::abs(rates[1] / rates[0] - 1) < 1e-6)
      return static_cast<float>(rates[0]);
    warn("does not advance its time steadily, and is played at the usual rate");
    return 1;
  }

  void warn_of_names() const {
    if (const std::vector<std::string> unknown = names_.unknown(); !unknown.empty())
      warn(
          fmt::format("uses {}, which only a game knows; 0 is taken, unless Blockbench's Variable "
                      "Placeholders give a value",
                      fmt::join(unknown, ", ")));
    if (!names_.random.empty())
      warn(fmt::format("uses {}, whose mean is taken", fmt::join(names_.random, ", ")));
  }

  std::vector<Track> tracks;

 private:
  std::shared_ptr<const molang::Term> script_of(const std::string& text) {
    try {
      return std::make_shared<const molang::Term>(molang::parse(text, names_, "Molang"));
    } catch (const io::Error& error) {
      warn(fmt::format("has a script that is left out ({})", error.what()));
      return nullptr;
    }
  }

  DataPoint read_point(const Field& point, float rest, float largest, glm::vec3 factor) {
    DataPoint read{.numbers = glm::vec3(rest), .factor = factor};
    for (int axis = 0; axis < 3; ++axis) {
      const Field field = point[std::array{"x", "y", "z"}[axis]];
      if (!field.exists() || field.json().is_number()) {
        read.numbers[axis] = fields::number(field, rest, -largest, largest);
        continue;
      }
      const std::string text = field.text();
      if (is_blank(text)) continue;
      const auto script = script_of(text);
      if (!script) continue;
      if (script->kind == molang::Term::Kind::assignment || script->kind == molang::Term::Kind::block ||
          script->depends_on_time()) {
        read.scripts[axis] = script;
        continue;
      }
      molang::Scope scope;
      const double number = molang::evaluate(*script, scope);
      if (std::abs(number) > largest)
        field.fail(fmt::format("is {}; it must be within ±{}", number, largest));
      read.numbers[axis] = static_cast<float>(number);
    }
    return read;
  }

  Keyframe read_keyframe(const Field& field, Channel channel) {
    const float largest =
        std::array{largest_angle_deg, longest_length, largest_scale}[static_cast<int>(channel)];
    const float rest = channel == Channel::scale ? 1 : 0;
    // Before format 5, keyframes have Minecraft's signs.
    glm::vec3 factor(channel == Channel::position ? 1 / units_per_metre : 1);
    if (project_.major_version < 5 && channel != Channel::scale)
      factor *= glm::vec3(-1, channel == Channel::rotation ? -1 : 1, 1);
    const auto point = [&](const Field& of) { return read_point(of, rest, largest, factor); };
    const auto handle = [&](const Field& time, const Field& value, float usual_s) {
      return Keyframe::Handle{time.exists() ? fields::vector(time, -1e6F, 1e6F) : glm::vec3(usual_s),
                              factor * fields::vector(value, -1e6F, 1e6F)};
    };
    const std::vector<Field> points = fields::list(field["data_points"]);
    const std::string curve = field["interpolation"].text_or("linear");
    constexpr std::array curves = {"linear", "catmullrom", "bezier", "step"};
    const auto index = std::find(curves.begin(), curves.end(), curve) - curves.begin();
    if (index == 4 || field["easing"].text_or("linear") != "linear")
      warn("has a plugin's easing, which is left out");
    return {.time_s = fields::number(field["time"], 0, -1e6F, 1e6F),
            .interpolation = Keyframe::Interpolation(index % 4),
            .before = point(points.empty() ? field : points.front()),
            .after = point(points.empty() ? field : points.back()),
            .is_split = points.size() > 1,
            .left = handle(field["bezier_left_time"], field["bezier_left_value"], -0.1F),
            .right = handle(field["bezier_right_time"], field["bezier_right_value"], 0.1F)};
  }

  const Project& project_;
  const Clip& clip_;
  molang::Names names_;
};

}  // namespace

Clip read_animation(Project& project, const Field& animation, std::uint64_t& keyframes) {
  const std::string name = animation["name"].text_or("");
  const float length_s = fields::number(animation["length"], 0, 0, longest_clip_s);
  const Field loop = animation["loop"];
  Clip clip{.name = name.empty() ? "animation" : name,

            .loops = loop.exists() && (loop.json() == "loop" || loop.json() == true)};
  TrackReader reader(project, clip);
  Motion motion{.rate = reader.read_rate(animation["anim_time_update"])};
  if (const auto weight = reader.read_setting(animation["blend_weight"])) motion.weight = *weight;

  const std::vector<std::string> animators = animation["animators"].keys();
  io::limits::blockbench_animators.check(animators.size(), project.path);
  for (const std::string& uuid : animators) {
    // An animation that came from another project finds its groups by name.
    const Field animator = animation["animators"][uuid];
    const auto group = project.groups.find(uuid);
    const bool is_bone = uuid != "effects" && animator["type"].text_or("bone") == "bone";
    const int part = group != project.groups.end() ? group->second
                     : is_bone                     ? find(project.rig.parts, animator["name"].text_or(""))
                                                   : none;
    if (part != none) reader.read_animator(animator, part, keyframes);
  }
  reader.warn_of_names();
  motion.tracks = std::move(reader.tracks);

  // An animation of scripts alone usually has no length, and goes on for ever.
  const Period period = length_s > 0 ? Period{length_s} : period_of(project, motion);
  if (!period.is_exact)
    reader.warn(fmt::format("has no length and does not repeat exactly; its first {:.2f} s are played",
                            period.length_s));
  clip.duration_s = std::clamp(period.length_s / motion.rate, shortest_clip_s, longest_clip_s);
  clip.keys = fit_keys(project, motion, clip.duration_s * motion.rate, clip.loops);
  for (Key& key : clip.keys) key.time_s /= motion.rate;
  clip.keys.back().time_s = clip.duration_s;
  return clip;
}

}  // namespace zoetrope::rig::blockbench
