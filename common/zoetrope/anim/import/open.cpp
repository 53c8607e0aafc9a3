#include "zoetrope/anim/import/open.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "zoetrope/anim/import/borrow.hpp"
#include "zoetrope/anim/import/compression.hpp"
#include "zoetrope/anim/import/fbx.hpp"
#include "zoetrope/anim/import/humanoid.hpp"
#include "zoetrope/anim/import/motion.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/remedy.hpp"

namespace zoetrope::anim {
namespace {

/// The names that Mixamo, Autodesk's programs, Unreal, Blender and our reader give a clip that has none.
bool is_stock_name(std::string_view name) {
  std::string word = io::lower_case(name);
  if (word.find("mixamo.com") != std::string::npos) return true;
  word.erase(0, word.rfind('|') + 1);
  std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
  constexpr std::array stock = {"take",           "defaulttake", "unrealtake", "animation", "anim", "action",
                                "armatureaction", "scene",       "layer",      "baselayer", "clip"};
  return name.empty() || std::find(stock.begin(), stock.end(), word) != stock.end();
}

void name_after_file(Model& model) {
  int count = 0;
  for (Clip& clip : model.clips) {
    if (is_stock_name(clip.name))
      clip.name = ++count == 1 ? std::string(io::stem(model.name))
                               : fmt::format("{} {}", io::stem(model.name), count);
  }
}

/// A file as it was read.
struct Opened : Draft {
  gltf::Hints hints{};
};

/// A lone glTF file's clips keep any name, since commands and programs may already use it.
Opened read_any(const io::FileSource& files, const std::string& path, io::Warnings& warnings, Wanted wanted,
                bool alone) {
  if (io::extension(path) != ".glb" && io::extension(path) != ".gltf" && io::extension(path) != ".vrm") {
    if (const io::Bytes file = files.read(path); is_fbx(file, path)) {
      Opened draft{read_fbx(files, path, file, warnings, wanted)};
      name_after_file(draft.model);
      return draft;
    }
  }
  Opened draft;
  draft.model = gltf::read(files, path, warnings,
                           {.decoders = gltf::all_decoders(), .wanted = wanted, .hints = &draft.hints});
  if (!alone) name_after_file(draft.model);
  return draft;
}

/// A point cache, or loose pieces in a clip that does not come back to its start.
bool looks_simulated(const Model& model) {
  constexpr std::size_t fewest_pieces = 4;
  const Clip& clip = model.clips[0];
  if (model.clips.size() > 1 && clip.name != joined_clip_name) return false;
  if (!model.frames.empty()) return true;
  std::set<int> moved;
  for (const Channel& channel : clip.channels) {
    if (channel.path != Channel::Path::weights) moved.insert(channel.target);
  }
  std::map<int, std::size_t> children;
  std::size_t most_children = 0;
  for (const int node : moved) most_children = std::max(most_children, ++children[model.nodes[node].parent]);
  return !clip.loops && model.influences.items.size() == model.vertices.size() &&
         most_children >= fewest_pieces && 2 * most_children > moved.size();
}

Model finished_draft(Opened draft) {
  Model model = finished(std::move(draft.model), [&](Model& whole) {
    for (const DualQuaternionSkin& skin : draft.dual_quaternion_skins) sample_dual_quaternions(whole, skin);
  });
  const std::vector<Seam> seams = seams_of(model);
  for (std::size_t i = 0; i < seams.size(); ++i) model.clips[i].loops = seams[i].closes;
  model.is_simulation = draft.dual_quaternion_skins.empty() && looks_simulated(model);
  const Forward usual = draft.hints.forward.value_or(Forward::plus_z);
  model.forward =
      draft.hints.is_stated || model.is_simulation ? usual : find_forward(model, seams).value_or(usual);
  return model;
}

/// Mixamo gives a character a take that only holds its T-pose, and the take is then named after the file.
bool is_placeholder(const Clip& clip, const Model& model) {
  const auto holds = [](const Channel& channel) {
    const auto values = channel.values.begin();
    return std::equal(values + channel.width, channel.values.end(), values);
  };
  return clip.name == io::stem(model.name) && std::all_of(clip.channels.begin(), clip.channels.end(), holds);
}

/// Returns whether the lender had any to give.
bool add_clips(Opened& owner, const Opened& lender, io::Warnings& warnings) {
  Model& model = owner.model;
  const Model& other = lender.model;
  const bool has_mesh = !other.joints.empty();
  gltf::Hints theirs = lender.hints;
  guess_humanoid(model, owner.hints, other, theirs);
  std::vector<Clip> clips = owner.hints.humanoid.empty() || theirs.humanoid.empty()
                                ? borrow_clips(model, other, warnings)
                                : retarget_clips(model, owner.hints, other, theirs);
  std::size_t added = 0;
  for (Clip& clip : clips) {
    const auto taken = [&] {
      return std::any_of(model.clips.begin(), model.clips.end(),
                         [&](const Clip& own) { return own.name == clip.name; });
    };
    // Another character from the same asset pack repeats the model's clips, and is left out.
    if (taken() && has_mesh && clips.size() > 1) continue;
    if (taken())
      clip.name = clips.size() == 1 ? std::string(io::stem(other.name))
                                    : fmt::format("{} {}", io::stem(other.name), clip.name);
    model.clips.push_back(std::move(clip));
    ++added;
  }
  io::limits::model_clips.check(model.clips.size(), model.name);
  if (added == 0)
    io::warn(warnings, other.name,
             fmt::format("was left out: it has no new clip that fits {}, which is the model shown",
                         io::file_name(model.name)));
  return added > 0;
}

/// One reading for each of the `rivals`, with all the files that are not the others.
[[noreturn]] void ask_which(const std::vector<std::string>& rivals, const std::vector<std::string>& paths) {
  std::vector<io::Reading> readings;
  for (const std::string& rival : rivals) {
    io::Reading& reading =
        readings.emplace_back(io::Reading{fmt::format("Open {}", io::file_name(rival)), {rival}});
    std::copy_if(paths.begin(), paths.end(), std::back_inserter(reading.paths), [&](const std::string& path) {
      return std::find(rivals.begin(), rivals.end(), path) == rivals.end();
    });
  }
  throw io::AmbiguousError(rivals[0], fmt::format("is one of {} characters here", rivals.size()),
                           fmt::format("name it, or another such as {}", rivals[1]), readings);
}

Model read_in_order(const io::Inputs& inputs, std::vector<std::string> paths, io::Warnings& warnings,
                    bool asks) {
  const io::FileSource& files = *inputs.source;
  const std::size_t earlier_warnings = warnings.size();
  std::optional<Opened> model;
  std::vector<Opened> others;
  for (const std::string& path : paths) {
    try {
      Opened next = read_any(files, path, warnings, model ? Wanted::clips : Wanted::anything, false);
      if (!model && !next.model.indices.empty()) {
        model = std::move(next);
      } else {
        others.push_back({{{.name = path,
                            .nodes = std::move(next.model.nodes),
                            .joints = std::move(next.model.joints),
                            .clips = std::move(next.model.clips)}},
                          std::move(next.hints)});
      }
    } catch (const io::Error& error) {
      // A bad file that only lies in the model's folder gets a warning; one that the user named is an error.
      if (!model || std::find(inputs.paths.begin(), inputs.paths.end(), path) != inputs.paths.end()) throw;
      warnings.push_back(std::string(error.what()) + "; it was left out");
    }
  }
  if (!model) throw io::Error(paths[0], "has no triangles, and nor has any file given with it");
  std::vector<Clip>& clips = model->model.clips;
  const bool has_placeholder = clips.size() == 1 && is_placeholder(clips[0], model->model);
  std::vector<std::string> rivals;
  for (const Opened& other : others) {
    if (!add_clips(*model, other, warnings) && !other.model.joints.empty() && !other.model.clips.empty())
      rivals.push_back(other.model.name);
  }
  const bool is_prop = clips.empty() && model->model.joints.size() <= model->model.parts.size();
  if (is_prop && !rivals.empty() && rivals[0] != paths[0]) {
    const auto rival = std::find(paths.begin(), paths.end(), rivals[0]);
    std::rotate(paths.begin(), rival, rival + 1);
    warnings.resize(earlier_warnings);
    return read_in_order(inputs, paths, warnings, asks);
  }
  if (asks && !rivals.empty()) {
    rivals.insert(rivals.begin(), model->model.name);
    ask_which(rivals, paths);
  }
  if (has_placeholder && clips.size() > 1) clips.erase(clips.begin());
  return finished_draft(std::move(*model));
}

}  // namespace

std::vector<std::string> model_files(const io::Inputs& inputs) {
  const auto without_extension = [](const std::string& path) {
    return io::join(io::parent(path), io::stem(path));
  };
  std::set<std::string> as_gltf;
  for (const std::string& path : inputs.with_extension({".glb", ".gltf"}))
    as_gltf.insert(without_extension(path));
  std::vector<std::string> paths = inputs.with_extension({".glb", ".gltf", ".vrm", ".vrma", ".fbx"});
  std::erase_if(paths, [&](const std::string& path) {
    const bool named = std::find(inputs.paths.begin(), inputs.paths.end(), path) != inputs.paths.end();
    return !named && io::extension(path) == ".fbx" && as_gltf.contains(without_extension(path));
  });
  return paths;
}

Model read_model(const io::FileSource& files, const std::string& path, io::Warnings& warnings) {
  return finished_draft(read_any(files, path, warnings, Wanted::anything, true));
}

Model read_character(const io::Inputs& inputs, io::Warnings& warnings, bool asks) {
  const io::FileSource& files = *inputs.source;
  std::vector<std::string> paths = model_files(inputs);
  // A lone file is judged by its contents, whatever its name.
  if (paths.empty() && inputs.paths.size() == 1 && !files.is_folder(inputs.paths[0])) paths = inputs.paths;
  if (paths.empty())
    throw io::Error(inputs.paths[0],
                    "there is no .glb, .gltf, .vrm or .fbx file here, no .obj or .ply frame, and no bake");
  if (paths.size() == 1) return read_model(files, paths[0], warnings);
  return read_in_order(inputs, paths, warnings, asks);
}

}  // namespace zoetrope::anim
