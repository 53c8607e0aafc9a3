// Which rig opens: a file, a built-in creature, a new one, or a draft of any of them.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/remedy.hpp"
#include "zoetrope/rig/files/read.hpp"
#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/tree.hpp"

#include "demo.hpp"
#include "editor/anatomy.hpp"

namespace zoetrope::rig::demo {

namespace {

/// Where there are rigs, other JSON beside them is passed over.
std::vector<std::string> rigs_in(const io::Inputs& inputs) {
  const std::vector<std::string> all = inputs.with_extension({".json", ".bbmodel"});
  std::vector<std::string> rigs;
  std::copy_if(all.begin(), all.end(), std::back_inserter(rigs), [&](const std::string& path) {
    return all.size() == 1 || io::extension(path) == ".bbmodel" ||
           io::as_text(inputs.source->read(path)).find("zoetrope-rig") != std::string_view::npos;
  });
  return rigs.empty() ? all : rigs;
}

[[noreturn]] void ask_which(const std::vector<std::string>& rigs) {
  std::vector<io::Reading> readings;
  readings.reserve(rigs.size());
  for (const std::string& path : rigs) readings.push_back({"Open " + path, {path}});
  throw io::AmbiguousError(rigs[0], fmt::format("is one of {} creatures here", rigs.size()), "name one",
                           readings);
}

}  // namespace

Source TigerDemo::built_in(BuiltIn creature) {
  return read_source(io::MemoryFiles(app::demo_assets()),
                     std::string(app::demo_assets()[static_cast<int>(creature)].path));
}

void TigerDemo::open(const io::Inputs& inputs) {
  if (studio_) studio_->settle();
  shows_kept_ = kept_.has_value();
  if (std::optional<Start> start = std::exchange(kept_, std::nullopt)) return show(std::move(*start));

  const std::vector<std::string> rigs = rigs_in(inputs);
  if (rigs.size() > 1 && shell_.interactive()) ask_which(rigs);
  const std::string path = inputs.paths.empty() ? "" : rigs.empty() ? inputs.paths.front() : rigs.front();
  if (!path.empty() && rigs.empty() && inputs.source->is_folder(path))
    throw io::Error(path, "holds no rig file (.json) and no Blockbench project (.bbmodel)");
  const std::int64_t modified = path.empty() ? 0 : inputs.source->modified(path);
  const Source source = path.empty() ? built_in(settings_.creature) : read_source(*inputs.source, path);
  if (!path.empty() && files_.lock() == inputs.source) return studio_->complete(source);

  const bool is_first = !std::exchange(has_begun_, true);
  std::optional<Place> place = is_first ? drafts_.take_place() : std::nullopt;
  const bool is_asked_for = !path.empty() || shell_.options().given("--creature");
  if (!place || !return_to(std::move(*place), source, is_asked_for)) open_source(source, is_first);
  if (is_first && !studio_->autosave().unsaved()) mention_drafts();
  files_ = inputs.source;
  if (modified != 0 && shell_.interactive()) watch_ = {inputs.source, path, modified};
  if (rigs.size() > 1) shell_.warn({path + ": one rig opens at a time, and this was the first"});
}

/// A tab comes back to whatever it showed. A window goes on with the last one's draft, unless its command
/// asks for something else. Returns whether it has opened anything.
bool TigerDemo::return_to(Place place, const Source& of_address, bool is_asked_for) {
  const bool is_same_file = place.draft ? place.draft->is_of(digest_of(of_address.text)) : !place.source;
  if (!place.is_of_tab && (!place.draft || (is_asked_for && !is_same_file))) return false;
  if (!place.is_of_tab && is_same_file) place.source.reset();
  try {
    io::Warnings told_before;
    if (place.source)
      place.source->rig = read_rig(io::bytes_of(place.source->text), place.source->name, told_before);
    if (is_same_file) {
      show({place.source.value_or(of_address), std::move(place.draft), !place.source});
    } else {
      open_kept({std::move(place.source), std::move(place.draft)});
    }
    if (const int clip = find(studio_->rig().clips, place.clip); place.is_of_tab && clip != none) {
      if (clip != studio_->cursor().clip) studio_->document.select({clip});
      settings_.editor = place.shows_editor;
    }
    return true;
  } catch (const io::Error& error) {
    shell_.warn({error.what()});
    return false;
  }
}

/// A Blockbench project becomes a rig file at once, so that drafts and Revert need know only one kind. A rig
/// file keeps its own text, by which its drafts know it.
Source TigerDemo::read_source(const io::FileSource& files, const std::string& path) {
  io::Warnings warnings;
  Rig rig = load(files, path, {&warnings});
  shell_.warn(warnings);
  std::string text =
      io::extension(path) == ".bbmodel" ? write_rig(rig) : std::string(io::as_text(files.read(path)));
  return {path, std::move(text), std::move(rig)};
}

void TigerDemo::watch_file(float real_delta_s) {
  constexpr float every_s = 0.3F;
  if (!watch_ || (watch_->wait_s -= real_delta_s) > 0 || posing_.dragging()) return;
  watch_->wait_s = every_s;
  const std::int64_t modified = watch_->files->modified(watch_->path);
  if (std::exchange(watch_->modified, modified) == modified || !watch_->files->is_file(watch_->path)) return;
  shell_.defer([this, watch = *watch_] {
    if (!watch_ || watch_->path != watch.path || studio_->reload(read_source(*watch.files, watch.path)))
      return;
    shell_.warn({watch.path + ": has changed on disk, and was not reloaded over your unsaved edits"});
  });
}

bool TigerDemo::take_files(const io::Inputs& inputs, std::optional<glm::vec2> pixel) {
  const std::string& path = inputs.paths.front();
  if (inputs.paths.size() > 1 || !app::lists_extension(info.companions, io::extension(path))) return false;
  Hit hit;
  if (pixel && sight_.world.size() == studio_->rig().parts.size())
    hit = pick(studio_->rig(), sight_.world, sight_.view.ray_through(*pixel));
  if (hit.part == none) hit = {.part = studio_->cursor().part, .face = studio_->tools.face};
  if (hit.part == none)
    throw io::Error(path, "is a picture: drop it on the creature, or select a part first");
  studio_->paint(hit, *inputs.source, path);
  return true;
}

/// Each gets a name that no draft has. Its text is then its own, so it is not taken for an earlier one.
void TigerDemo::open_new(int legs) {
  Rig rig = starting_body(legs);
  const std::vector<Draft>& drafts = drafts_.all();
  rig.name = numbered(rig.name, [&](const std::string& name) {
    return std::any_of(drafts.begin(), drafts.end(),
                       [&](const Draft& draft) { return io::stem(draft.file_name) == name; });
  });
  const auto files = std::make_shared<io::MemoryFiles>();
  files->add(rig.name + ".json", io::to_bytes(write_rig(rig)));
  shell_.open({files, {rig.name + ".json"}});
  settings_.editor = true;
  if (legs > 0) return;
  // A creature that starts as one box needs room to grow.
  camera_.orbit.distance *= 2;
  camera_.orbit.target.y *= 0.75F;
  studio_->select_part(0);
  studio_->tools.kind = Tools::Kind::move;
  studio_->player.rest();
}

void TigerDemo::open_source(Source source, bool is_of_address) {
  const std::optional<Draft> draft = drafts_.latest_of(digest_of(source.text));
  try {
    show({source, draft, is_of_address});
  } catch (const io::Error& error) {
    if (!draft) throw;
    show({std::move(source), std::nullopt, is_of_address});
    shell_.warn({error.what()});
  }
}

/// Through the shell, so that it knows whether a link can say what is shown.
void TigerDemo::open_kept(Start start) {
  io::Inputs inputs{std::make_shared<io::MemoryFiles>(),
                    {start.draft ? start.draft->file_name : start.source->name}};
  const std::string origin = start.draft ? start.draft->origin : digest_of(start.source->text);
  for (const BuiltIn creature : {BuiltIn::tiger, BuiltIn::chick}) {
    if (origin != digest_of(app::demo_assets()[static_cast<int>(creature)].contents)) continue;
    settings_.creature = creature;
    if (!start.source) start.source = built_in(creature);
    inputs.paths.clear();
  }
  kept_ = std::move(start);
  shell_.open(inputs);
}

void TigerDemo::watch_storage() {
  const std::vector<Draft>& drafts = drafts_.all();
  const bool is_refused = std::any_of(drafts.begin(), drafts.end(), std::mem_fn(&Draft::is_refused));
  if (std::exchange(was_refused_, is_refused) == is_refused) return;
  const std::string warning =
      "Unsaved work cannot be stored: the storage is full or switched off. Save it, or discard other drafts.";
  is_refused ? shell_.warn({warning}) : shell_.withdraw(warning);
}

void TigerDemo::mention_drafts() {
  for (const Draft& draft : drafts_.all()) {
    if (draft.set_aside || draft.downloaded || studio_->autosave().shows(draft)) continue;
    return shell_.notify(
        fmt::format("You have unsaved work on {}. The panel lists it under Drafts.", draft.file_name));
  }
}

}  // namespace zoetrope::rig::demo
