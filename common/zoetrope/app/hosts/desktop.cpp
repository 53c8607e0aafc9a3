// main() on the desktop: a window that runs until it is closed, or a headless run that writes its results.
#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

#include "zoetrope/io/write.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef _WIN32
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#else
#include <spawn.h>
extern "C" char** environ;  // macOS declares it nowhere.
#endif

#include "zoetrope/app/hosts/folder_storage.hpp"
#include "zoetrope/app/hosts/window.hpp"
#include "zoetrope/app/loop/batch.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/interruption.hpp"

namespace zoetrope::app {
namespace {

std::string take(char* sdl_text) {
  std::string text = sdl_text != nullptr ? sdl_text : "";
  SDL_free(sdl_text);
  return text;
}

/// As UTF-8, with '/' between folders.
std::vector<std::string> arguments_of(int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
  // argv has lost whatever the system's code page lacks.
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &argc),
                                                             LocalFree);
  std::vector<std::string> arguments;
  for (const wchar_t* argument : std::span(wide.get(), argc))
    arguments.push_back(io::portable_path(take(SDL_iconv_wchar_utf8(argument))));
  return arguments;
#else
  return {argv, argv + argc};
#endif
}

std::string shell_word(const std::string& text) {
  if (text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.,-") == std::string::npos) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// Does not wait for the program. Returns false if it cannot be started.
bool start_program(std::string program, std::vector<std::string> arguments) {
#ifdef _WIN32
  const auto wide = [](const std::string& text) {
    return std::unique_ptr<wchar_t, void (*)(void*)>(
        reinterpret_cast<wchar_t*>(SDL_iconv_string("UTF-16LE", "UTF-8", text.c_str(), text.size() + 1)),
        SDL_free);
  };
  std::string line;
  for (const std::string& argument : arguments) line += '"' + argument + "\" ";
  const HINSTANCE result =
      ShellExecuteW(nullptr, L"open", wide(program + ".exe").get(), wide(line).get(), nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<INT_PTR>(result) > 32;
#else
  std::vector<char*> words = {program.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  pid_t child = 0;
  return posix_spawn(&child, program.c_str(), nullptr, nullptr, words.data(), environ) == 0;
#endif
}

class DesktopHost final : public WindowHost {
 public:
  DesktopHost(const Settings& settings, const DemoInfo& info)
      : WindowHost(settings, std::string("Zoetrope: ") + info.title), demo_(info.name) {
    SDL_GL_SetSwapInterval(settings.no_vsync || settings.bench_frames > 0 ? 0 : 1);
  }

  void poll(std::vector<RawInput>& input, Arrivals& arrivals) override {
    WindowHost::poll(input, arrivals);
    if (arrivals.quit && storage_ && !storage_->refused().empty()) arrivals.quit = confirms_loss();
    if (std::exchange(paste_requested_, false)) arrivals.pasted = take(SDL_GetClipboardText());
    const bool focused = (SDL_GetWindowFlags(window()) & SDL_WINDOW_INPUT_FOCUS) != 0;
    if (std::exchange(focused_, focused) != focused && storage_) ++storage_->revision;
  }

  void present() override { SDL_GL_SwapWindow(window()); }

  std::string link_to(std::span<const std::string> inputs, const Options::Changes& options) const override {
    std::string command = "zoetrope-" + demo_;
    for (const std::string& path : inputs)
      command += " " + shell_word(path.starts_with('-') ? "./" + path : path);
    for (const auto& [name, value] : options)
      command += " " + name + (value.empty() ? "" : "=" + shell_word(value));
    return command;
  }

  void hand_over(const std::string& demo, const io::OutputFile& file,
                 const Options::Changes& options) override {
    const std::string path = io::portable_path(take(SDL_GetPrefPath("zoetrope", "handed-over"))) + file.name;
    io::write_file(path, file.contents);
    const std::string program = take(SDL_GetBasePath()) + "zoetrope-" + demo;
    std::vector<std::string> arguments = {path};
    for (const auto& [name, value] : options)
      arguments.push_back(std::string(name).append("=").append(value));
    if (!start_program(program, arguments))
      throw io::Error(program, "cannot be started; the file for it is " + path);
  }

  void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }
  void request_paste() override { paste_requested_ = true; }

  Storage* storage() override {
    if (!storage_) storage_.emplace(io::portable_path(take(SDL_GetPrefPath("zoetrope", demo_.c_str()))));
    return &*storage_;
  }

 private:
  bool confirms_loss() {
    constexpr std::array<SDL_MessageBoxButtonData, 2> buttons{
        {{SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT | SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, 0, "Stay"},
         {0, 1, "Close anyway"}}};
    const SDL_MessageBoxData box{
        SDL_MESSAGEBOX_WARNING, window(), "Zoetrope", "Some work could not be stored, and would be lost.", 2,
        buttons.data(),         nullptr};
    int pressed = 0;
    return SDL_ShowMessageBox(&box, &pressed) != 0 || pressed == 1;
  }

  std::string demo_;
  std::optional<FolderStorage> storage_;
  bool focused_ = false;
  bool paste_requested_ = false;
};

/// A software renderer allocates and frees megabytes in each frame. Left alone, glibc hands them back to the
/// system each time, and faulting them in again takes about 4 ms of every frame.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

/// Ends the program by the signal, after any half-written files are removed.
void stop_cleanly(int signal) {
  if (io::defer_signal(signal)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void run_app(App& app, const DemoInfo& info) {
  const Settings& settings = app.settings();
  const bool interactive =
      !settings.headless && settings.bench_frames == 0 && app.options().outputs().empty();
  const io::Inputs inputs{std::make_shared<io::DiskFiles>(), app.options().input_paths()};
  if (!interactive) {
    for (const int signal : {SIGINT, SIGTERM}) {
      if (std::signal(signal, stop_cleanly) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    app.attach(make_headless_host(settings), false);
    run_batch(app, inputs);
    return;
  }
  app.attach(std::make_unique<DesktopHost>(settings, info), true);
  app.open_first(inputs, true);
  while (!app.quit_requested()) {
    if (!app.frame()) SDL_Delay(50);
  }
}

}  // namespace

int run(int argc, char** argv, const DemoInfo& info, const DemoFactory& make_demo) {
  keep_freed_memory();
  try {
    App app(info, make_demo);
    if (app.parse(arguments_of(argc, argv))) run_app(app, info);
    if (std::fflush(stdout) != 0) throw io::Error("standard output", "cannot be written");
    return 0;
  } catch (const UsageError& error) {
    std::fprintf(stderr, "%s: %s (see --help)\n", info.program_name().c_str(), error.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", info.program_name().c_str(), message_of(error));
    return 1;
  }
}

}  // namespace zoetrope::app
