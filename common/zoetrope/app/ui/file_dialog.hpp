// Open and save dialogs for the desktop, where SDL2 has none.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace zoetrope::app::ui {

class FileDialog {
 public:
  using Opened = std::function<void(const std::vector<std::string>& paths)>;

  /// Writes the file. An io::Error from it is shown, and the dialog stays open for another try.
  using Saved = std::function<void(const std::string& path)>;

  /// `extensions` is a list such as ".glb,.gltf".
  void open(std::string extensions, Opened chosen);
  void save(const std::string& file_name, Saved write);

  /// Call each frame.
  void draw();

 private:
  struct Entry {
    std::string path;
    std::string caption;
    bool is_folder = false;
    bool selected = false;
  };

  void show();
  void enter(const std::string& folder);
  void set_name(std::string_view name);
  bool draw_entries();
  bool confirm();

  Opened on_open_;
  Saved on_save_;
  std::string extensions_;
  std::string folder_;
  std::vector<Entry> entries_;
  std::array<char, 1024> name_{};
  std::string problem_;
  std::string agreed_to_replace_;
  bool appearing_ = false;
};

}  // namespace zoetrope::app::ui
