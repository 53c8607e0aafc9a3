// Which rig opens: a file, a built-in creature, a new one, or a draft of any of them.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/tree.hpp"

#include "demo.hpp"
#include "editor/anatomy.hpp"

namespace zoetrope::rig::demo {

Source TigerDemo::built_in(BuiltIn creature) {
  return read_source(io::MemoryFiles(app::demo_assets()),
                     std::string(app::demo_assets()[static_cast<int>(creature)].path));
}

void TigerDemo::open(const io::Inputs& inputs) {
  if (studio_) studio_->settle();
  if (std::optional<Draft> draft = std::exchange(picked_draft_, std::nullopt)) {
    show({.source = inputs.paths.empty() ? std::optional(built_in(settings_.creature)) : std::nullopt,
          .draft = std::move(draft)});
    return;
  }
  if (inputs.paths.empty()) {
    // A reload goes on with whatever it was showing, unless the options name a creature.
    const Source source = built_in(settings_.creature);
    std::optional<Draft> last =
        studio_ || shell_.options().given("--creature") ? std::nullopt : drafts_.bookmarked();
    const bool is_first = !studio_ && !std::exchange(tried_bookmark_, true);
    if (is_first && last && !last->is_of(digest_of(source.text))) return open_draft(std::move(*last));
    return open_source(source);
  }
  const std::vector<std::string> rigs = inputs.with_extension({".json", ".bbmodel"});
  const std::string& path = rigs.empty() ? inputs.paths.front() : rigs.front();
  if (rigs.empty() && inputs.source->is_folder(path))
    throw io::Error(path, "holds no rig file (.json) and no Blockbench project (.bbmodel)");
  const std::int64_t modified = inputs.source->modified(path);
  open_source(read_source(*inputs.source, path));
  if (modified != 0 && shell_.interactive()) watch_ = {inputs.source, path, modified};
  if (rigs.size() > 1) shell_.warn({path + ": one rig opens at a time, and this was the first"});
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

void TigerDemo::open_source(Source source) {
  const std::string digest = digest_of(source.text);
  const bool is_first = !studio_;
  Opening opening{std::move(source), drafts_.bookmarked()};
  if (!opening.draft || !opening.draft->is_of(digest)) {
    opening.draft = drafts_.latest_of(digest);
    opening.borrowed = opening.draft && is_first;
  }
  try {
    show(opening);
  } catch (const io::Error& error) {
    if (!opening.draft) throw;
    show({opening.source});
    shell_.warn({error.what()});
  }
  if (is_first && !studio_->autosave().unsaved()) mention_drafts();
}

/// Through the shell, so that it knows whether a link can say what is shown.
void TigerDemo::open_draft(Draft draft) {
  io::Inputs inputs{std::make_shared<io::MemoryFiles>(), {draft.file_name}};
  for (const BuiltIn creature : {BuiltIn::tiger, BuiltIn::chick}) {
    if (draft.origin != digest_of(std::string(app::demo_assets()[static_cast<int>(creature)].contents)))
      continue;
    settings_.creature = creature;
    inputs.paths.clear();
  }
  picked_draft_ = std::move(draft);
  shell_.open(inputs);
}

void TigerDemo::mention_drafts() {
  for (const Draft& draft : drafts_.all()) {
    if (draft.set_aside || draft.downloaded || draft.key == studio_->autosave().draft_key()) continue;
    return shell_.notify(
        fmt::format("You have unsaved work on {}. The panel lists it under Drafts.", draft.file_name));
  }
}

}  // namespace zoetrope::rig::demo
