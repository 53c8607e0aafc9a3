// The image files that a material names.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

/// Where the file is that `model` names as `written`, or by an `absolute` path; or else where it should be.
std::string find_texture(const io::FileSource& files, const std::string& model, std::string_view written,
                         std::string_view absolute);

/// Returns its index among the model's images. Throws io::Error.
int add_image(Model& model, io::ByteView file, std::string_view name);

}  // namespace zoetrope::anim
