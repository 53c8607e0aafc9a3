// Which rig opens: a file, a built-in creature, or a draft of either.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/text/text.hpp"

#include "demo.hpp"

namespace zoetrope::rig::demo {

Source TigerDemo::built_in(Creature creature) {
  const io::EmbeddedFile& file = app::demo_assets()[static_cast<int>(creature)];
  return {std::string(file.path), std::string(file.contents)};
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
  const std::vector<std::string> rigs = inputs.with_extension({".json"});
  const std::string& path = rigs.empty() ? inputs.paths.front() : rigs.front();
  if (rigs.empty() && inputs.source->is_folder(path)) throw io::Error(path, "holds no rig file (.json)");
  open_source({path, std::string(io::as_text(inputs.source->read(path)))});
  if (rigs.size() > 1) shell_.warn({path + ": one rig opens at a time, and this was the first"});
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
  for (const Creature creature : {Creature::tiger, Creature::chick}) {
    if (draft.origin != digest_of(built_in(creature).text)) continue;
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
