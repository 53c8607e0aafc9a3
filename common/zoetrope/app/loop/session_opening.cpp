// Opening inputs, and what follows when that fails or is stopped.
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/app/loop/session.hpp"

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

std::shared_ptr<InputFiles> Session::files_for(io::Inputs inputs, bool linkable) const {
  if (auto known = std::dynamic_pointer_cast<const InputFiles>(inputs.source))
    return std::const_pointer_cast<InputFiles>(known);
  const bool on_disk = dynamic_cast<const io::DiskFiles*>(inputs.source.get()) != nullptr;
  if (on_disk) inputs.source = display_.disk;
  if (!inputs.source) inputs.source = std::make_shared<io::MemoryFiles>();
  return std::make_shared<InputFiles>(std::move(inputs), linkable || on_disk);
}

void Session::begin_opening(std::shared_ptr<InputFiles> files, const io::Inputs& inputs) {
  job_ = {};
  opening_ = std::move(files);
  options_.begin_input();
  demo_->open(inputs);
}

void Session::end_opening(bool opened) {
  options_.end_input(opened);
  if (opened) {
    shown_ = opening_;
    ++scenes_;
  }
  opening_.reset();
}

void Session::open_first(const io::Inputs& inputs, bool required) {
  for (const std::string& name : options_.ignored())
    notify(io::Error(name, "is not an option of this demo, so that part of the address is ignored").what());
  forget_leap();
  steady_mode_ = settings_.mode;
  fails_if_empty_ = required;
  attempt([&] {
    last_given_ = files_for(inputs, true);
    begin_opening(last_given_, last_given_->open());
  });
}

void Session::keep_stage_filled() {
  if (shown_) return;
  options_.forget_input();
  const std::shared_ptr<InputFiles> none = files_for({}, true);
  fails_if_empty_ = true;  // There is nothing further to fall back on.
  begin_opening(none, none->open());
}

void Session::open(const io::Inputs& inputs) {
  comparer_.stop();
  messages_ = {};
  fails_if_empty_ = false;
  options_.forget_input();
  const std::shared_ptr<InputFiles> files = last_given_ = files_for(inputs, false);
  const io::Inputs all = files->open();
  begin_opening(files, files == inputs.source ? inputs : all);
}

void Session::open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel) {
  if (last_given_ && last_given_->complete_with(inputs)) return open(last_given_->open());
  clear_error();
  if (!shown_ || !demo_->take_files(inputs, pixel)) open(inputs);
}

/// Call while handling `error`.
void Session::fail(const std::exception& error) {
  const std::shared_ptr<InputFiles> failed = busy() ? nullptr : opening_;
  if (failed) end_opening(false);
  const std::optional<io::Error> wrong = failed ? wrong_kind(failed->asked(), info_) : std::nullopt;
  if (!interactive() || (!shown_ && !busy() && fails_if_empty_)) {
    if (wrong) throw io::Error(*wrong);
    throw;
  }

  report(wrong ? wrong->what() : message_of(error));
  if (const auto* remediable = dynamic_cast<const io::RemediableError*>(&error)) {
    remedy_ = remediable->remedy;
    messages_.error = remediable->without_flag;
    messages_.remedy = caption_of(options_.named(remedy_.option), remedy_.value);
    if (failed) {
      retry_ = [this, failed] { begin_opening(failed, failed->open()); };
    }
  }
  if (!busy()) keep_stage_filled();
}

void Session::apply_remedy() {
  options_.give(remedy_.option, remedy_.value);
  if (retry_) defer(retry_);
}

void Session::stop_job() {
  comparer_.stop();
  job_ = {};
  end_opening(false);
  fails_if_empty_ = false;
  settings_.mode = steady_mode_;
  demo_->job_stopped();
  keep_stage_filled();
}

}  // namespace zoetrope::app
