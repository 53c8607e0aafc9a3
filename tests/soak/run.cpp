// Takes the place of a demo's host: drops files on it and switches its mode 500 times, with a bad file and a
// window of no size in between, and requires that GL objects and memory come back to where they were.
#include <algorithm>
#include <cstdio>
#include <utility>

#include <malloc.h>

#include "zoetrope/app/loop/reports.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {
namespace {

class ScriptedHost final : public Host {
 public:
  explicit ScriptedHost(const Settings& settings) : context_(make_headless_host(settings)) {}

  glm::ivec2 size() const override { return minimised ? glm::ivec2(0) : context_->size(); }

  void poll(std::vector<RawInput>& input, Arrivals& arrivals) override {
    arrivals.dropped = std::exchange(drop, std::nullopt);
    if (!std::exchange(next_mode, false)) return;
    for (const auto kind : {RawInput::Kind::key_down, RawInput::Kind::key_up})
      input.push_back({.kind = kind, .key = 'm'});
  }

  std::optional<io::Inputs> drop;
  bool next_mode = false;
  bool minimised = false;

 private:
  std::unique_ptr<Host> context_;
};

io::Json settle(App& app) {
  do {
    app.frame();
  } while (app.session().busy());
  return io::Json::parse(state_of(app));
}

bool has_error(const io::Json& state) { return !state["error"].get<std::string>().empty(); }

void require(bool holds, const std::string& complaint) {
  if (!holds) throw std::runtime_error(complaint);
}

/// The driver's share included. Under ASan it is 0, and LeakSanitizer does the looking.
std::int64_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

void soak(App& app) {
  constexpr int lap = 6;  // After which two or three modes, and two files, are back where they began.
  constexpr int warm_up = 10 * lap;
  constexpr int rounds = 84 * lap;
  constexpr std::int64_t noise_bytes = 512 << 10;

  auto owner = std::make_unique<ScriptedHost>(app.settings());
  ScriptedHost& host = *owner;
  app.attach(std::move(owner), true);
  const auto disk = std::make_shared<io::DiskFiles>();
  const std::vector<std::string>& files = app.options().input_paths();
  app.open_first({disk, {files[0]}}, true);

  io::Json first;
  std::vector<std::int64_t> heaps;
  heaps.reserve(rounds + 1);
  for (int round = 0; round <= warm_up + rounds; ++round) {
    if (round % lap == 3) {
      host.drop = {disk, {"../../soak/run.cpp"}};
      const std::string error = settle(app)["error"];
      require(error.find("another kind of file") != std::string::npos, "a source file gave: " + error);
      host.minimised = true;
      require(!app.frame(), "it drew on nothing");
      host.minimised = false;
    }
    host.drop = {disk, {files[round % files.size()]}};
    settle(app);
    host.next_mode = true;
    const io::Json state = settle(app);
    require(!has_error(state) && state["draw_calls"] > 0 && app.session().device().take_error() == nullptr,
            state.dump());
    if (round == warm_up) first = state;
    if (round >= warm_up) heaps.push_back(heap_bytes());
  }
  const io::Json last = io::Json::parse(state_of(app));
  // The least of many readings, since the files and the modes take different amounts.
  const std::int64_t growth = *std::min_element(heaps.end() - 100, heaps.end()) -
                              *std::min_element(heaps.begin(), heaps.begin() + 100);
  std::printf("%d GL objects; the heap grew by %lld bytes\n", last["gl_objects"].get<int>(),
              static_cast<long long>(growth));
  for (const char* key : {"gl_objects", "gpu_bytes", "mode"})
    require(last[key] == first[key], key + first[key].dump() + " became " + last[key].dump());
  require(growth < noise_bytes, "memory leaks");
}

}  // namespace

int run(int argc, char** argv, const DemoInfo& info, const DemoFactory& make_demo) {
  try {
    App app(info, make_demo);
    app.parse(std::vector<std::string>(argv, argv + argc));
    soak(app);
    return 0;
  } catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 1;
  }
}

}  // namespace zoetrope::app
