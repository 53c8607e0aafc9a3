#include "zoetrope/app/files/file_kinds.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::app {
namespace {

struct FileKind {
  std::string_view extension;
  std::string_view start;  ///< Of the contents; empty where only the name tells.
  const char* name;
};

constexpr FileKind file_kinds[] = {
    {".png", "\x89PNG", "a PNG image"},
    {".jpg", "\xFF\xD8\xFF", "a JPEG image"},
    {".gif", "GIF8", "a GIF image"},
    {".exr", "v/1\x01", "an EXR image"},
    {".psd", "8BPS", "a Photoshop document"},
    {".glb", "glTF", "a glTF model"},
    {".fbx", "Kaydara FBX", "an FBX model"},
    {".fbx", "; FBX", "an FBX model"},
    {".blend", "BLENDER", "a Blender file"},
    {".pdf", "%PDF", "a PDF document"},
    {".rar", "Rar!", "a RAR archive"},
    {".7z", "7z\xBC\xAF", "a 7-Zip archive"},
    {".gltf", "", "a glTF model"},
    {".obj", "", "an OBJ model"},
    {".dae", "", "a Collada model"},
    {".aseprite", "", "an Aseprite file"},
    {".bbmodel", "", "a Blockbench project"},
    {".webp", "", "a WebP image"},
    {".svg", "", "an SVG drawing"},
    {".mp4", "", "a video"},
    {".tmx", "", "a Tiled map"},
    {".tmj", "", "a Tiled map"},
    {".tsx", "", "a Tiled tileset"},
    {".ldtk", "", "an LDtk project"},
};

/// Null if the demo may take it.
const char* foreign_kind(const std::string& path, std::string_view contents, std::string_view taken) {
  const std::string extension = io::extension(path);
  for (const FileKind& kind : file_kinds) {
    if (!kind.start.empty() && contents.starts_with(kind.start))
      return lists_extension(taken, kind.extension) ? nullptr : kind.name;
  }
  if (lists_extension(taken, extension)) return nullptr;
  for (const FileKind& kind : file_kinds) {
    if (kind.extension == extension && kind.start.empty()) return kind.name;
  }
  return "another kind of file";
}

}  // namespace

bool lists_extension(std::string_view list, std::string_view extension) {
  return !extension.empty() &&
         fmt::format("{},", list).find(fmt::format("{},", extension)) != std::string::npos;
}

bool needs_draco(const std::string& path, io::ByteView contents, const DemoInfo& info) {
  if (!lists_extension(info.extensions, ".glb")) return false;
  const auto names_it = [](io::ByteView file) {
    return io::as_text(file).find("KHR_draco_mesh_compression") != std::string_view::npos;
  };
  if (io::extension(path) != ".zip") return names_it(contents);
  try {
    const auto zip = std::make_shared<io::ZipFiles>(io::Bytes(contents.begin(), contents.end()), path);
    const std::vector<std::string> models = io::Inputs{zip, {zip->root()}}.with_extension({".glb", ".gltf"});
    return std::any_of(models.begin(), models.end(),
                       [&](const std::string& name) { return names_it(zip->read(name)); });
  } catch (const std::exception&) {
    return false;  // Opening it says what is wrong.
  }
}

std::optional<io::Error> wrong_kind(const io::Inputs& inputs, const DemoInfo& info) {
  const char* first_kind = nullptr;
  for (const std::string& path : inputs.paths) {
    io::Bytes contents;
    try {
      contents = inputs.source->read(path);
    } catch (const std::exception&) {
      return std::nullopt;  // A folder, or a file whose own error says more.
    }
    const char* kind = foreign_kind(path, io::as_text(contents), info.extensions);
    if (kind == nullptr || io::extension(path) == ".zip") return std::nullopt;
    if (first_kind == nullptr) first_kind = kind;
  }
  if (first_kind == nullptr) return std::nullopt;
  std::string taken = info.inputs;
  taken[0] = static_cast<char>(std::tolower(taken[0]));
  return io::Error(inputs.paths.front(), fmt::format("is {}; this demo takes {}", first_kind, taken));
}

}  // namespace zoetrope::app
