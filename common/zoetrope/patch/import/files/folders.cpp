// Which of the images among a user's files and folders are frames, and which are previews.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/remedy.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

std::vector<std::string> folders_in(const io::FileSource& files, const std::string& path) {
  std::vector<std::string> folders = files.is_folder(path) ? files.list(path) : std::vector<std::string>();
  std::erase_if(folders, [&](const std::string& entry) {
    return !files.is_folder(entry) || io::file_name(entry).starts_with('.') ||
           files.is_file(io::join(entry, pack_file_name));
  });
  return folders;
}

/// Depth first. A tag is the folder's path from where the search began.
void gather(const io::Inputs& inputs, const std::string& folder, const std::string& tag, int depth,
            std::vector<ImageFile>& images, io::Warnings& warnings) {
  constexpr int deepest = 4;  // A link may lead back to a folder above.
  for (std::string& path : find_images({inputs.source, {folder}}, warnings))
    images.push_back({std::move(path), tag});
  io::limits::animation_frames.check(images.size(), inputs.paths.front());
  if (depth == deepest) return;
  for (const std::string& inner : folders_in(*inputs.source, folder))
    gather(inputs, inner, io::join(tag, io::file_name(inner)), depth + 1, images, warnings);
}

std::string series_of(const std::string& path) {
  return io::join(io::parent(path), without_digits(std::string(io::stem(path))));
}

}  // namespace

std::vector<std::string> find_images(const io::Inputs& inputs, io::Warnings& warnings) {
  std::vector<std::string> images = inputs.with_extension({".png", ".apng", ".jpg", ".jpeg", ".tga", ".bmp"});
  for (const char* extension : {".webp", ".gif"}) {
    const std::vector<std::string> more = inputs.with_extension({extension});
    if (more.size() == 1 && images.size() > 1) {
      io::warn(warnings, more.front(),
               "was left out: a lone GIF or WebP among frames is taken for their preview");
    } else {
      images.insert(images.end(), more.begin(), more.end());
    }
  }
  // Beside frames, an Aseprite file is what they were exported from.
  if (images.empty()) images = inputs.with_extension({".aseprite", ".ase"});
  std::sort(images.begin(), images.end(), io::natural_less);
  return images;
}

std::vector<ImageFile> with_folders(const io::Inputs& inputs, const std::vector<std::string>& loose,
                                    io::Warnings& warnings) {
  std::vector<std::string> folders;
  std::vector<ImageFile> images;
  for (const std::string& path : inputs.paths) {
    if (inputs.source->is_folder(path)) folders.push_back(path);
  }
  const bool are_named = folders.size() > 1 || (!folders.empty() && inputs.paths.size() > 1);
  if (!are_named && !folders.empty()) folders = folders_in(*inputs.source, folders[0]);
  std::vector<std::string> outside = loose;
  if (are_named) {
    std::erase_if(outside, [&](const std::string& path) {
      return std::find(inputs.paths.begin(), inputs.paths.end(), path) == inputs.paths.end();
    });
  }

  std::vector<std::string> animations;
  for (const std::string& folder : folders) {
    const std::size_t before = images.size();
    gather(inputs, folder, std::string(io::file_name(io::normalised(folder))), 1, images, warnings);
    if (images.size() > before) animations.push_back(folder);
  }
  if (images.empty()) {
    for (const std::string& path : outside) images.push_back({path});
    return images;
  }

  // At most one image for each animation is its preview. More of them may be frames themselves.
  if (outside.size() > animations.size() || outside.size() >= images.size()) {
    const std::string in_folders = fmt::format("{} in {}{}", images.size(), io::file_name(animations[0]),
                                               animations.size() > 1 ? " and other folders" : "");
    throw io::AmbiguousError(
        inputs.paths.front(),
        fmt::format("there are two animations here: {} loose images such as {}, and {}", outside.size(),
                    io::file_name(outside[0]), in_folders),
        "name either the images or the folders",
        {{fmt::format("The {} loose images", outside.size()), outside}, {"The " + in_folders, animations}});
  }
  for (const std::string& path : outside)
    io::warn(warnings, path, "was left out: it is taken for a preview of the folders beside it");
  return images;
}

void drop_previews(const io::FileSource& files, std::vector<ImageFile>& images, io::Warnings& warnings) {
  std::map<std::string, int> series;
  for (const ImageFile& image : images) ++series[series_of(image.path)];
  const auto is_lone = [&](const ImageFile& image) { return series[series_of(image.path)] == 1; };
  const auto first = std::find_if_not(images.begin(), images.end(), is_lone);
  if (first == images.end() || 3 * std::count_if(images.begin(), images.end(), is_lone) > std::ssize(images))
    return;

  const auto size_of = [&](const std::string& path) {
    const io::ImageSize size = io::image_size(files.read(path), path);
    return fmt::format("{}x{}", size.width, size.height);
  };
  const std::string usual = size_of(first->path);
  std::erase_if(images, [&](const ImageFile& image) {
    const std::string size = is_lone(image) ? size_of(image.path) : usual;
    if (size != usual)
      io::warn(
          warnings, image.path,
          fmt::format("was left out as a preview: it is {}, and the numbered frames are {}", size, usual));
    return size != usual;
  });
}

}  // namespace zoetrope::patch
