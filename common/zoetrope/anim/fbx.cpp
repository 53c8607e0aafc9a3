#include "zoetrope/anim/fbx.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/anim/decoders/decoders.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

/// An FBX file mostly names a texture by where it was on the artist's machine, and often as the painting that
/// was later exported.
std::string find_texture(const io::FileSource& files, const std::string& model, const std::string& written) {
  std::string path = files.locate(model, written);
  if (files.is_file(path) && io::extension(path) != ".psd") return path;
  const std::string name(io::file_name(path));
  const std::string stem(io::stem(path));
  for (const std::string& file : {stem + ".png", name, stem + ".jpg", stem + ".tga"}) {
    for (const std::string& folder :
         {std::string(), fmt::format("{}.fbm/", io::stem(model)), std::string("textures/"),
          std::string("../textures/"), std::string("../")}) {
      if (std::string found = files.locate(model, folder + file); files.is_file(found)) return found;
    }
  }
  // What is returned is what the user is asked for, so it must be a file that could be read.
  return files.locate(model, io::extension(name) == ".psd" ? stem + ".png" : name);
}

void load_textures(const io::FileSource& files, FbxScene& scene, io::Warnings& warnings) {
  Model& model = scene.model;
  std::vector<int> images;
  for (const FbxTexture& texture : scene.textures) {
    images.push_back(-1);
    try {
      const bool beside = texture.embedded.empty();
      const std::string name =
          beside ? find_texture(files, model.name, texture.path) : model.name + ": " + texture.path;
      images.back() = add_image(model, beside ? files.read(name) : texture.embedded, name);
    } catch (const io::Error& error) {
      warnings.push_back(std::string(error.what()) + "; drawn without this texture");
    }
  }
  for (Part& part : model.parts) {
    Material& material = part.material;
    for (int* image : {&material.image, &material.maps.normal, &material.maps.emission})
      *image = *image < 0 ? -1 : images.at(*image);
    // In FBX a texture takes the place of its colour.
    if (material.image >= 0) material.color = glm::vec4(1);
    if (material.maps.emission >= 0) material.maps.emission_color = glm::vec3(1);
  }
}

void check_numbers(const Model& model) {
  const auto finite = [](const auto& items) {
    const std::span numbers(reinterpret_cast<const float*>(items.data()),
                            io::bytes_of(items).size() / sizeof(float));
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
  };
  bool sound = finite(model.vertices);
  for (const Clip& clip : model.clips) {
    check_duration(clip, model.name);
    for (const Channel& channel : clip.channels)
      sound = sound && finite(channel.values) && finite(channel.times_s);
  }
  if (!sound) throw io::Error(model.name, "holds a number that is not finite");
}

}  // namespace

bool is_fbx(io::ByteView file, std::string_view path) {
  const std::string_view start = io::as_text(file).substr(0, 32);
  return start.starts_with("Kaydara FBX") || start.find("; FBX") != std::string_view::npos ||
         (io::extension(path) == ".fbx" && !start.starts_with("glTF") &&
          !start.starts_with("version https://git-lfs"));
}

Model read_fbx(const io::FileSource& files, const std::string& path, io::Warnings& warnings, Wanted wanted) {
  if (!has_decoder(Decoder::fbx))
    throw io::Error(path, "is an FBX file, and the FBX decoder is not in this build or could not be fetched");
  const io::Bytes file = files.read(path);
  if (file.empty()) throw io::Error(path, "is empty");
  io::limits::fbx_bytes.check(file.size(), path);
  const io::Bytes reply = run_decoder(Decoder::fbx, file);
  if (reply.empty()) throw io::Error(path, "is damaged, or too large: the FBX decoder stopped on it");
  auto scene = from_archive<FbxScene>(reply);
  if (!scene.fault.empty())
    throw io::Error(path,
                    fmt::format("cannot be read as FBX 2011 or later ({})", scene.fault.substr(0, 200)));

  Model& model = scene.model;
  model.name = path;
  io::limits::model_nodes.check(model.nodes.size(), path);
  io::limits::model_joints.check(model.joints.size() + model.rest_weights.size(), path);
  io::limits::model_vertices.check(model.vertices.size(), path);
  io::limits::model_triangles.check(model.indices.size() / 3, path);
  io::limits::model_clips.check(model.clips.size(), path);
  check_numbers(model);
  if (wanted != Wanted::clips) load_textures(files, scene, warnings);
  return finished(std::move(model), wanted);
}

}  // namespace zoetrope::anim
