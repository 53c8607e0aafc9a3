// A model from whatever a user gives: glTF or FBX, with its clips in the same file or in others.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

/// The glTF, VRM and FBX files among the inputs and in their folders. Of a model that a folder has in both
/// formats, the glTF.
std::vector<std::string> model_files(const io::Inputs& inputs);

/// The format is told from the contents, and `loops` and `forward` from the poses. Throws io::Error.
Model read_model(const io::FileSource& files, const std::string& path, io::Warnings& warnings);

/// The first of the files that has triangles, with the clips of the others, matched by their joints' names. A
/// still prop gives way to an animated model. A clip with an exporter's stock name takes its file's. Throws
/// io::Error, and if it `asks`, io::AmbiguousError where a second character would be left out.
Model read_character(const io::Inputs& inputs, io::Warnings& warnings, bool asks = false);

}  // namespace zoetrope::anim
