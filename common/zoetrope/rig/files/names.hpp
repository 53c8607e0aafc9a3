// The words that the rig file uses, each list in the order of its enum.
#pragma once

#include <array>

namespace zoetrope::rig::names {

inline constexpr const char* rig_format = "zoetrope-rig";
inline constexpr const char* pose_format = "zoetrope-pose";
inline constexpr int newest_version = 3;

inline constexpr std::array shapes = {"ellipse", "polygon", "stroke"};
inline constexpr std::array faces = {"left", "right", "top", "bottom", "front", "back"};
inline constexpr std::array curves = {"step", "linear", "ease-in", "ease-out", "ease", "smooth", "bezier"};
inline constexpr std::array shadings = {"cutout", "translucent", "emissive", "additive"};
inline constexpr std::array axes = {"x", "y", "z"};
inline constexpr std::array footfalls = {"walk", "trot", "pace", "gallop", "hop"};

}  // namespace zoetrope::rig::names
