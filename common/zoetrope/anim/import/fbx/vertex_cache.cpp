// read_vertex_cache, of deformers.hpp.
#include <fmt/format.h>

#include "zoetrope/anim/import/fbx/deformers.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// Exporters put a cache in a folder beside the model that is named after it.
std::string find_cache(const io::FileSource& files, const std::string& model, const Object& cache) {
  std::string written = files.locate(model, cache.property("CacheFileName").text());
  const std::string name(io::file_name(written));
  for (std::string path : {written, files.locate(model, fmt::format("{}_fpc/{}", io::stem(model), name)),
                           files.locate(model, name)}) {
    if (files.is_file(path)) return path;
  }
  return written;
}

}  // namespace

std::optional<PointCache> read_vertex_cache(const Document& document, const Object& geometry,
                                            std::size_t points, const io::FileSource& files,
                                            io::Warnings& warnings) {
  for (const Object* deformer : geometry.children("Deformer", "VertexCacheDeformer")) {
    const Object* cache = deformer->child("Cache");
    const std::string_view channel = deformer->property("ChannelName").text();
    if (cache == nullptr || deformer->property("Active").integer_or(1) == 0 || channel.ends_with("_normals"))
      continue;
    try {
      const std::string path = find_cache(files, document.path(), *cache);
      const std::string extension = io::extension(path);
      if (extension != ".pc2" && extension != ".xml")
        throw io::Error(path, "is neither a .pc2 nor a Maya cache");
      PointCache read = extension == ".pc2" ? read_pc2(files, path, document.frame_s())
                                            : read_maya_cache(files, path, channel);
      if (read.points != points)
        throw io::Error(path, fmt::format("has {} points, and its mesh has {}", read.points, points));
      return read;
    } catch (const io::Error& error) {
      warnings.push_back(std::string(error.what()) + "; drawn without this vertex cache");
    }
  }
  return std::nullopt;
}

}  // namespace zoetrope::anim::fbx
