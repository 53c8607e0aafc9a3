// main() in a page. web/bridge.js drives the frames and does what SDL cannot do there: files, the clipboard,
// storage and the loss of the context.
#include <cstdlib>
#include <utility>

#include <emscripten.h>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/app/hosts/window.hpp"
#include "zoetrope/app/loop/app.hpp"
#include "zoetrope/app/loop/batch.hpp"
#include "zoetrope/app/loop/reports.hpp"
#include "zoetrope/io/text/json.hpp"

// Defined in web/emscripten-library.js. Returned text is the caller's to free.
extern "C" {
void page_pick_files(const char* extensions, bool folder);
void page_download(const char* name, const void* contents, std::size_t bytes);
void page_hand_over(const char* demo, const char* query, const char* name, const void* contents,
                    std::size_t bytes);
void page_copy(const char* text);
void page_request_paste();
void page_show_tour(const char* card);
char* page_stored_keys(bool refused_only);
char* page_read(const char* key, bool first_line_only);
void page_write(const char* key, const char* text, const char* replaced);
void page_erase(const char* key);
char* page_bookmark();
bool page_inherits_bookmark();
void page_set_bookmark(const char* text);
char* page_address(bool with_inputs);
float page_full_pixel_ratio();
void page_scale_resolution(float share);
float page_draw_glyph(char32_t code, float em_px, int baseline, std::uint8_t* coverage, int width,
                      int height);
void page_fail(const char* message);
}

namespace zoetrope::app {
namespace {

std::optional<std::string> take(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, std::free);
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

std::string percent_encoded(const std::string& text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string encoded;
  for (const unsigned char c : text) {
    if (std::isalnum(c) != 0 || c == '.' || c == ',' || c == '-') {
      encoded += static_cast<char>(c);
    } else {
      encoded += {'%', digits[c / 16], digits[c % 16]};
    }
  }
  return encoded;
}

/// As `&name=value` for each option.
std::string query_of(const Options::Changes& options) {
  std::string query;
  for (const auto& [name, value] : options) {
    query += "&" + name.substr(2);
    if (!value.empty()) query += "=" + percent_encoded(value);
  }
  return query;
}

class PageStorage final : public Storage {
 public:
  std::vector<std::string> keys() override {
    return Options::parse_list(take(page_stored_keys(false)).value_or(""));
  }
  std::vector<std::string> refused() override {
    return Options::parse_list(take(page_stored_keys(true)).value_or(""));
  }

  std::optional<std::string> read(const std::string& key, bool first_line_only) override {
    return take(page_read(key.c_str(), first_line_only));
  }

  void write(const std::string& key, const std::string& text, const std::string& replaced) override {
    page_write(key.c_str(), text.c_str(), replaced.c_str());
  }

  void erase(const std::string& key) override { page_erase(key.c_str()); }

  std::optional<Bookmark> take_bookmark() override {
    const std::optional<std::string> text = take(page_bookmark());
    if (!text) return std::nullopt;
    return Bookmark{.text = *text, .is_of_tab = true, .is_inherited = page_inherits_bookmark()};
  }

  void set_bookmark(const std::string& text) override { page_set_bookmark(text.c_str()); }
};

/// What lives on after main() returns. JavaScript calls in through plain functions, so there is one of these.
struct Page {
  const DemoInfo* info = nullptr;
  std::unique_ptr<App> app;
  Arrivals arrivals;
  std::shared_ptr<io::MemoryFiles> incoming = std::make_shared<io::MemoryFiles>();
  bool incoming_has_draco = false;
  io::Bytes buffer;
  std::string reply;
  std::vector<io::EmbeddedFile> assets;  ///< They point into `asset_store`.
  std::vector<io::Bytes> asset_store;

  std::string buffered_text() const { return std::string(io::as_text(buffer)); }

  io::Inputs take_incoming() {
    std::vector<std::string> paths = incoming->list("");
    return {std::exchange(incoming, std::make_shared<io::MemoryFiles>()), std::move(paths)};
  }
};

Page& page() {
  static Page& instance = *new Page;
  return instance;
}

class BrowserHost final : public WindowHost {
 public:
  BrowserHost(const Settings& settings, const DemoInfo& info)
      : WindowHost(settings, std::string("Zoetrope: ") + info.title) {}

  float pixel_ratio() const override { return static_cast<float>(emscripten_get_device_pixel_ratio()); }

  void poll(std::vector<RawInput>& input, Arrivals& arrivals) override {
    arrivals = std::exchange(page().arrivals, {});
    WindowHost::poll(input, arrivals);
  }

  bool pick_files(const char* extensions, bool folder) override {
    page_pick_files(extensions, folder);
    return true;
  }

  bool download(const std::string& name, io::ByteView contents) override {
    page_download(name.c_str(), contents.data(), contents.size());
    return true;
  }

  void hand_over(const std::string& demo, const io::OutputFile& file,
                 const Options::Changes& options) override {
    page_hand_over(demo.c_str(), query_of(options).c_str(), file.name.c_str(), file.contents.data(),
                   file.contents.size());
  }

  bool is_page() const override { return true; }
  void show_tour(const std::string& card) override { page_show_tour(card.c_str()); }

  float full_pixel_ratio() const override { return page_full_pixel_ratio(); }
  void scale_resolution(float share) override { page_scale_resolution(share); }

  /// The only inputs that a link can hold are those of the page's own address.
  std::string link_to(std::span<const std::string> inputs, const Options::Changes& options) const override {
    const std::string address = take(page_address(!inputs.empty())).value_or("");
    std::string query = query_of(options);
    if (!query.empty() && address.find('?') == std::string::npos) query[0] = '?';
    return address + query;
  }

  void set_clipboard(const std::string& text) override { page_copy(text.c_str()); }
  void request_paste() override { page_request_paste(); }
  Storage* storage() override { return &storage_; }

 private:
  PageStorage storage_;
};

/// Whatever escapes the loop's own error handling ends the demo, with a message on the page.
template <class Action>
bool guarded(Action action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    page_fail(message_of(error));
    return false;
  }
}

}  // namespace

std::span<const io::EmbeddedFile> demo_assets() { return page().assets; }

float draw_system_glyph(char32_t code, float em_px, int baseline, io::Raster<std::uint8_t>& coverage) {
  return page_draw_glyph(code, em_px, baseline, coverage.pixels.data(), coverage.width, coverage.height);
}

int run(int argc, char** argv, const DemoInfo& info, const DemoFactory& make_demo) {
  const bool started = guarded([&] {
    page().info = &info;
    page().app = std::make_unique<App>(info, make_demo);
    App& app = *page().app;
    app.parse(std::vector<std::string>(argv, argv + argc));

    app.attach(std::make_unique<BrowserHost>(app.settings(), info), app.settings().bench_frames == 0);
  });
  return started ? 0 : 1;
}

extern "C" {

/// Allocates the buffer that the next call reads. Returns null if memory runs out.
EMSCRIPTEN_KEEPALIVE std::uint8_t* zoetrope_buffer(std::size_t bytes) {
  try {
    page().buffer.reserve(1);
    page().buffer.resize(bytes);
    return page().buffer.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

/// The buffer holds a path of `path_bytes` and then that file's contents.
EMSCRIPTEN_KEEPALIVE void zoetrope_add_file(std::size_t path_bytes) {
  io::Bytes contents = std::exchange(page().buffer, {});
  const std::string path(io::as_text(contents).substr(0, path_bytes));
  contents.erase(contents.begin(), contents.begin() + static_cast<std::ptrdiff_t>(path_bytes));
  page().incoming_has_draco |= needs_draco(path, contents, *page().info);
  page().incoming->add(path, std::move(contents));
}

/// As zoetrope_add_file, for one of demo_assets().
EMSCRIPTEN_KEEPALIVE void zoetrope_add_asset(std::size_t path_bytes) {
  const std::string_view both =
      io::as_text(page().asset_store.emplace_back(std::exchange(page().buffer, {})));
  page().assets.push_back({both.substr(0, path_bytes), both.substr(path_bytes)});
}

/// Whether any file added since the last call is compressed with Draco.
EMSCRIPTEN_KEEPALIVE bool zoetrope_needs_draco() { return std::exchange(page().incoming_has_draco, false); }

/// `linkable` says that the address names the files.
EMSCRIPTEN_KEEPALIVE void zoetrope_start(bool linkable) {
  App& app = *page().app;
  const io::Inputs inputs = page().take_incoming();
  guarded([&] {
    app.session().interactive() ? app.open_first(inputs, false, linkable) : run_batch(app, inputs);
  });
}

EMSCRIPTEN_KEEPALIVE void zoetrope_open(bool picked, float x_pt, float y_pt) {
  page().arrivals.dropped_at_pt = {x_pt, y_pt};
  (picked ? page().arrivals.picked : page().arrivals.dropped) = page().take_incoming();
}

/// Shows the buffer as an error, and forgets the files added so far.
EMSCRIPTEN_KEEPALIVE void zoetrope_report() {
  page().take_incoming();
  page().app->session().report(page().buffered_text().c_str());
}

/// As zoetrope_add_file, for a shader's new text. The next drawing reports any error in it.
EMSCRIPTEN_KEEPALIVE void zoetrope_set_shader(std::size_t path_bytes) {
  const std::string both = page().buffered_text();
  Session& session = page().app->session();
  session.clear_error();
  session.device().shaders().set(both.substr(0, path_bytes), both.substr(path_bytes));
}

/// Unlike zoetrope_frame, it never skips the drawing, and time stands still.
EMSCRIPTEN_KEEPALIVE void zoetrope_redraw() {
  guarded([] { page().app->run_frame(0); });
}

EMSCRIPTEN_KEEPALIVE void zoetrope_pause(bool paused) { page().app->session().clock().paused = paused; }

EMSCRIPTEN_KEEPALIVE void zoetrope_paste() { page().arrivals.pasted = page().buffered_text(); }

EMSCRIPTEN_KEEPALIVE bool zoetrope_frame() {
  return guarded([] { page().app->frame(); });
}

EMSCRIPTEN_KEEPALIVE void zoetrope_answer_input() {
  guarded([] { page().app->answer_input(); });
}

EMSCRIPTEN_KEEPALIVE void zoetrope_steer_tour(TourRequest::Kind kind, double value) {
  guarded([&] { page().app->steer_tour({kind, value}); });
}

EMSCRIPTEN_KEEPALIVE void zoetrope_storage_changed() {
  ++page().app->session().display().host().storage()->revision;
}

EMSCRIPTEN_KEEPALIVE void zoetrope_context_lost() { page().app->release_gpu(); }

EMSCRIPTEN_KEEPALIVE const char* zoetrope_state() {
  page().reply = state_of(*page().app);
  return page().reply.c_str();
}

EMSCRIPTEN_KEEPALIVE const char* zoetrope_about() {
  page().reply = about(page().app->session());
  return page().reply.c_str();
}

}  // extern "C"
}  // namespace zoetrope::app
