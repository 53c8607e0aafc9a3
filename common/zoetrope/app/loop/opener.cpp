#include "zoetrope/app/loop/opener.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/app/loop/session.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/remedy.hpp"

namespace zoetrope::app {
namespace {

std::string caption_of(const Option& option, const std::string& value) {
  const auto* choice = std::get_if<Option::Choice>(&option.variable);
  if (choice == nullptr) return fmt::format("{}: {}", option.control.label, value);
  const auto index = std::find(choice->names.begin(), choice->names.end(), value) - choice->names.begin();
  return fmt::format("{}: {}", option.control.label,
                     choice->caption(static_cast<int>(index), option.control));
}

}  // namespace

std::string short_list(std::span<const std::string> names) {
  constexpr std::size_t most = 8;
  return fmt::format("{}{}", fmt::join(names.first(std::min(names.size(), most)), ", "),
                     names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

Opening Opener::opening_of(io::Inputs inputs, bool linkable) const {
  if (auto known = std::dynamic_pointer_cast<const InputFiles>(inputs.source))
    return {std::const_pointer_cast<InputFiles>(known), inputs.paths};
  using Origin = InputFiles::Origin;
  const bool on_disk = dynamic_cast<const io::DiskFiles*>(inputs.source.get()) != nullptr;
  if (on_disk) inputs.source = session_.display().disk;
  if (!inputs.source) inputs.source = std::make_shared<io::MemoryFiles>();
  const auto files = std::make_shared<InputFiles>(std::move(inputs), on_disk    ? Origin::disk
                                                                     : linkable ? Origin::address
                                                                                : Origin::memory);
  return {files, files->paths()};
}

void Opener::begin(Opening opening) {
  session_.comparer().stop();
  session_.cancel_job();
  if (opening.use) session_.options().end_input(false);
  if (shown_ || waiting_) fails_if_empty_ = opening.is_fallback;
  if (!opening.is_fallback && (shown_ || waiting_)) session_.messages() = {};

  if (std::exchange(opening.has_opened, false)) opening.completes_scene = true;
  opening.files->start_again();
  running_ = opening;
  const io::Inputs inputs{opening.files, opening.paths};
  if (opening.use) return opening.use(inputs);
  if (!opening.completes_scene) session_.options().begin_input(opening.options);
  session_.demo().open(inputs);
}

Opening Opener::end(bool opened) {
  Opening ended = *std::exchange(running_, std::nullopt);
  ended.has_opened = opened;
  session_.options().end_input(opened);
  if (opened && !ended.use) {
    shown_ = ended.files;
    ++scenes_;
  }
  return ended;
}

void Opener::open_first(const io::Inputs& inputs, bool required, bool linkable) {
  fails_if_empty_ = required;
  Opening first = opening_of(inputs, linkable);
  first.options = session_.options().given_for_input();
  begin(std::move(first));
}

void Opener::keep_stage_filled() {
  if (shown_) return;
  fails_if_empty_ = true;  // There is nothing further to fall back on.
  Opening built_in = opening_of({});
  built_in.is_fallback = true;
  begin(std::move(built_in));
}

void Opener::open(const io::Inputs& inputs, const Options::Changes& chosen) {
  fails_if_empty_ = false;
  Opening opening = opening_of(inputs);
  opening.options = chosen;
  begin(std::move(opening));
}

void Opener::open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel) {
  session_.clear_error();
  fails_if_empty_ = false;
  const Opening given = opening_of(inputs);
  if (waiting_ && offer_to_waiting(given)) return;
  if (!shown_ || !session_.demo().take_files(inputs, pixel)) begin(given);
}

void Opener::open_for(const io::Inputs& inputs, std::function<void(const io::Inputs&)> use) {
  Opening opening = opening_of(inputs);
  opening.use = std::move(use);
  begin(std::move(opening));
}

void Opener::follow() {
  while (!session_.busy()) {
    if (running_ && running_->files->given().is_stale()) {
      session_.messages().warnings.clear();
      begin(*running_);
    } else if (running_) {
      const Opening opened = end(true);
      if (opened.is_fallback) continue;
      waiting_ = opened;
      for (const std::string& warning : session_.messages().warnings) opened.files->doubt(warning, false);
      name_unused(opened);
      list_missing();
    } else if (waiting_ && waiting_->has_opened && waiting_->files->given().is_stale()) {
      begin(*waiting_);  // A world reads its maps as they come into view.
    } else {
      if (waiting_ && waiting_->files->missing().size() != listed_) list_missing();
      return;
    }
  }
}

/// A folder is expected to hold other things, so of its files only those that the demo opens get a warning.
void Opener::name_unused(const Opening& opened) {
  const io::Warnings& warnings = session_.messages().warnings;
  std::vector<std::string> notable;
  std::vector<std::string> others;
  for (const GivenFile& file : opened.files->given().unused()) {
    const auto names_it = [&](const std::string& line) { return line.find(file.path) != std::string::npos; };
    if ((!file.is_supplied() && opened.paths != opened.files->paths()) ||
        session_.demo().may_use(file.path) || std::any_of(warnings.begin(), warnings.end(), names_it))
      continue;
    const std::string kind = io::extension(file.name);
    const bool opens = lists_extension(session_.info().extensions, kind) && kind != ".json" && kind != ".xml";
    (opens || !file.is_in_folder ? notable : others).push_back(file.name);
  }
  const auto line = [](const std::vector<std::string>& names) {
    return io::Error(short_list(names),
                     names.size() > 1 ? "were given, and are not used" : "was given, and is not used");
  };
  if (!notable.empty()) session_.warn({line(notable).what()});
  if (!others.empty() && session_.interactive()) session_.notify(line(others).what());
}

void Opener::fail(const std::exception& error) {
  if (!session_.busy() && running_ && running_->files->given().is_stale())
    return session_.attempt([&] { begin(*running_); });
  const std::optional<Opening> failed =
      running_ && !session_.busy() ? std::optional(end(false)) : std::nullopt;
  const std::optional<io::Error> wrong =
      failed && !failed->use ? wrong_kind(failed->files->asked(), session_.info()) : std::nullopt;

  const bool is_question = dynamic_cast<const io::AmbiguousError*>(&error) != nullptr;
  if (!session_.interactive() || (!shown_ && !session_.busy() && fails_if_empty_ && !is_question)) {
    if (wrong) throw io::Error(*wrong);
    std::vector<std::string> more = failed ? failed->files->missing() : std::vector<std::string>();
    std::erase_if(more, [&](const std::string& path) {
      return std::string_view(error.what()).find(path) != std::string_view::npos;
    });
    if (more.empty()) throw;
    throw std::runtime_error(
        fmt::format("{}; {}", error.what(), io::Error("also missing", short_list(more)).what()));
  }

  std::string message = wrong ? wrong->what() : message_of(error);
  if (failed && !wrong) {
    InputFiles& files = *failed->files;
    if (!is_question) files.doubt(message, true);
    for (const std::string& path : files.missing()) {
      if (files.given().stand_in_for(path) != nullptr && message.find(path) == std::string::npos)
        message += "; the file given for " + path + " may be the wrong one";
    }
    if (!files.missing().empty()) waiting_ = failed;
  }
  session_.report(message.c_str());
  list_missing();
  offer_choices(error, failed);
  if (!session_.busy()) keep_stage_filled();
}

void Opener::offer_choices(const std::exception& error, const std::optional<Opening>& failed) {
  Messages& messages = session_.messages();
  std::vector<io::Reading> readings;
  if (const auto* ambiguous = dynamic_cast<const io::AmbiguousError*>(&error)) {
    messages.error = ambiguous->question;
    readings = ambiguous->readings;
  } else if (const auto* remediable = dynamic_cast<const io::RemediableError*>(&error)) {
    const io::Remedy& remedy = remediable->remedy;
    messages.error = remediable->without_flag;
    readings = {{caption_of(session_.options().named(remedy.option), remedy.value), {}, remedy}};
  }

  if (!readings.empty()) messages.choices.clear();
  for (const io::Reading& reading : readings) {
    const auto answer = [this, reading, failed] {
      if (!failed) return session_.try_again_with(reading.choice.option, reading.choice.value);
      Opening again = *failed;
      again.completes_scene = false;
      if (!reading.paths.empty()) again.paths = reading.paths;
      if (!reading.choice.option.empty())
        again.options.emplace_back(reading.choice.option, reading.choice.value);
      begin(std::move(again));
    };
    messages.choices.push_back({reading.caption, answer});
  }
}

void Opener::stop() {
  if (running_) end(false);
  fails_if_empty_ = false;
  session_.demo().job_stopped();
  keep_stage_filled();
}

}  // namespace zoetrope::app
