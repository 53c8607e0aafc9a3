#include "zoetrope/anim/import/texture_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/reading.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/texture.hpp"

namespace zoetrope::anim {
namespace {

/// Beside the model, and in the places where asset packs keep their textures.
std::vector<std::string> texture_folders(const io::FileSource& files, const std::string& model) {
  constexpr std::size_t most = 100;
  std::vector<std::string> folders = {"", fmt::format("{}.fbm/", io::stem(model))};
  for (const std::string up : {"", "../", "../../", "../../../"}) {
    for (const char* name :
         {"Textures/", "textures/", "texture/", "tex/", "maps/", "images/", "sourceimages/", "materials/"}) {
      const std::string folder = files.locate(model, up + name);
      folders.push_back(up + name);
      if (!files.is_folder(folder)) continue;
      for (const std::string& inner : files.list(folder)) {
        if (folders.size() < most && files.is_folder(inner))
          folders.push_back(fmt::format("{}{}{}/", up, name, io::file_name(inner)));
      }
    }
    if (up == "../") folders.push_back(up);
  }
  return folders;
}

}  // namespace

/// An FBX file mostly names a texture by where it was on the artist's machine, and often as the painting that
/// was later exported.
std::string find_texture(const io::FileSource& files, const std::string& model, std::string_view written,
                         std::string_view absolute) {
  constexpr std::array<std::string_view, 7> readable = {".png",  ".jpg", ".tga", ".jpeg",
                                                        ".webp", ".bmp", ".gif"};
  std::string path = files.locate(model, written);
  const bool is_readable = std::find(readable.begin(), readable.end(), io::extension(path)) != readable.end();
  if (is_readable && files.is_file(path)) return path;
  if (std::string there = files.locate(model, absolute); is_readable && files.is_file(there)) return there;

  const std::string stem(io::stem(path));
  const std::string name = is_readable ? std::string(io::file_name(path)) : stem + ".png";
  const std::vector<std::string> folders = texture_folders(files, model);
  for (const std::string& file : {name, stem + ".png", stem + ".jpg", stem + ".tga"}) {
    if (std::string found = io::join(io::parent(path), file); files.is_file(found)) return found;
    for (const std::string& folder : folders) {
      if (std::string found = files.locate(model, folder + file); files.is_file(found)) return found;
    }
  }
  // What is returned is what the user is asked for, so it must be a file that could be read.
  return files.is_file(path) && io::extension(path) != ".psd" ? path : files.locate(model, name);
}

int add_image(Model& model, io::ByteView file, std::string_view name) {
  check_room_for_image(model, io::image_size(file, name));
  model.images.push_back(io::decode_texture(file, name));
  return static_cast<int>(model.images.size()) - 1;
}

}  // namespace zoetrope::anim
