#include "zoetrope/app/ui/file_dialog.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::app::ui {

void FileDialog::open(std::string extensions, Opened chosen) {
  on_open_ = std::move(chosen);
  on_save_ = {};
  extensions_ = std::move(extensions);
  set_name("");
  show();
}

void FileDialog::save(const std::string& file_name, Saved write) {
  on_open_ = {};
  on_save_ = std::move(write);
  extensions_ = io::extension(file_name);
  set_name(file_name);
  show();
}

void FileDialog::show() {
  std::error_code ignored;
  enter(folder_.empty() ? io::text_path(std::filesystem::current_path(ignored)) : folder_);
  agreed_to_replace_.clear();
  appearing_ = true;
}

void FileDialog::set_name(std::string_view name) {
  name_.fill('\0');
  name.copy(name_.data(), name_.size() - 1);
}

void FileDialog::enter(const std::string& folder) {
  const io::DiskFiles disk;
  problem_.clear();
  try {
    std::vector<Entry> entries = {{std::string(io::parent(folder)), "../", true}};
    for (const std::string& path : disk.list(folder)) {
      const std::string name(io::file_name(path));
      const bool is_folder = disk.is_folder(path);
      const bool offered = lists_extension(extensions_, io::extension(path));
      if (!name.starts_with('.') && (is_folder || offered)) {
        entries.push_back({path, is_folder ? name + "/" : name, is_folder});
      }
    }
    std::stable_partition(entries.begin(), entries.end(), [](const Entry& entry) { return entry.is_folder; });
    folder_ = folder;
    entries_ = std::move(entries);
  } catch (const io::Error& error) {
    problem_ = error.what();
  }
}

/// Returns true on a double click on a file.
bool FileDialog::draw_entries() {
  const float footer = 2 * ImGui::GetFrameHeightWithSpacing() + 2 * ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild("entries", {0, -footer}, true);
  Entry* clicked = nullptr;
  for (Entry& entry : entries_) {
    if (item(entry.caption, entry.selected)) clicked = &entry;
  }
  ImGui::EndChild();
  if (clicked == nullptr) return false;

  if (clicked->is_folder) {
    if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) enter(std::string(clicked->path));
    return false;
  }
  const bool adding = on_open_ && ImGui::GetIO().KeyCtrl;
  for (Entry& entry : entries_)
    entry.selected = &entry == clicked ? !(adding && entry.selected) : adding && entry.selected;
  set_name(on_save_ ? clicked->caption : "");
  return !adding && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

/// Returns whether the dialog is done.
bool FileDialog::confirm() {
  const io::DiskFiles disk;
  const std::string typed = name_[0] != '\0' ? io::resolve(io::join(folder_, "."), name_.data()) : "";
  if (!typed.empty() && disk.is_folder(typed)) {
    enter(typed);
    set_name("");
    return false;
  }
  if (on_open_) {
    std::vector<std::string> paths;
    for (const Entry& entry : entries_) {
      if (entry.selected) paths.push_back(entry.path);
    }
    on_open_(!typed.empty() ? std::vector{typed} : !paths.empty() ? paths : std::vector{folder_});
    return true;
  }
  if (typed.empty()) return false;
  if (disk.is_file(typed) && std::exchange(agreed_to_replace_, typed) != typed) {
    problem_ = "That file exists. Press Save again to replace it.";
    return false;
  }
  try {
    on_save_(typed);
    return true;
  } catch (const io::Error& error) {
    problem_ = error.what();
    return false;
  }
}

void FileDialog::draw() {
  constexpr const char* id = "Files";
  if (std::exchange(appearing_, false)) ImGui::OpenPopup(id);
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(560.0F, display.x - 16), std::min(480.0F, display.y - 16)});
  if (!ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return;

  text(folder_, color::accent);
  bool confirmed = draw_entries();
  row("Name or path");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  confirmed |= ImGui::InputText("##name", name_.data(), name_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  expose("Name or path");
  need_glyphs(name_.data());

  const bool has_choice = name_[0] != '\0' || std::any_of(entries_.begin(), entries_.end(),
                                                          [](const Entry& entry) { return entry.selected; });
  const bool cancelled = button("Cancel", 2);
  confirmed |= button(on_save_ ? "Save" : has_choice ? "Open" : "Open this folder", 2, true);
  note(problem_, color::bad);
  if (problem_.empty() && on_open_) note("Ctrl+click picks several files.");

  if (cancelled || (confirmed && confirm())) {
    on_open_ = {};
    on_save_ = {};
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace zoetrope::app::ui
