#include "zoetrope/tiles/import/tiled/world_file.hpp"

#include <regex>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/tiles/import/loading.hpp"

namespace zoetrope::tiles::tiled {
namespace {

/// A pattern such as (a*)* can backtrack for years. libstdc++ has a matcher that does not; libc++ gives up.
#ifdef __GLIBCXX__
constexpr auto pattern_syntax = std::regex::ECMAScript | std::regex_constants::__polynomial;
#else
constexpr auto pattern_syntax = std::regex::ECMAScript;
#endif

Point pair_in(const io::JsonField& object, const char* x, const char* y, Point otherwise = {0, 0}) {
  const auto one = [&](const char* key, std::int64_t usual) {
    return object[key].exists() ? std::llround(object[key].number(-2e9, 2e9)) : usual;
  };
  return {one(x, otherwise.x), one(y, otherwise.y)};
}

class WorldReader {
 public:
  WorldReader(const io::FileSource& files, const std::string& path) : files_(files), path_(path) {}

  /// A map that is missing is left out. One whose size is not given has to be read now.
  void add(const std::string& path, Point position_px, Point size_px) {
    io::limits::world_maps.check(world.maps.size() + 1, path_);
    WorldMap map{.name = std::string(io::stem(path)),
                 .position_px = position_px,
                 .bounds_px = {position_px, position_px + size_px},
                 .start_loading = [&files = files_, path, cache = cache_] {
                   return std::make_unique<MapLoader>(files, path, cache);
                 }};
    try {
      if (map.bounds_px.empty() || !files_.is_file(path))
        map.bounds_px = MapLoader(files_, path, cache_).bounds_px().moved(position_px);
      world.maps.push_back(std::move(map));
    } catch (const io::Error& error) {
      constexpr std::size_t most_warnings = 20;
      if (failures.size() < most_warnings) failures.emplace_back(error.what());
    }
  }

  void add_matches(const io::JsonField& pattern) {
    constexpr std::size_t longest = 256;  // A longer one could exhaust the stack.
    const std::string text = pattern["regexp"].text();
    if (text.size() > longest) pattern["regexp"].fail("is over 256 characters long");
    const Point multiplier = pair_in(pattern, "multiplierX", "multiplierY", {1, 1});
    const Point offset = pair_in(pattern, "offsetX", "offsetY");
    const Point size = pair_in(pattern, "mapWidth", "mapHeight", glm::abs(multiplier));
    try {
      const std::regex expression(text, pattern_syntax);
      if (expression.mark_count() != 2) pattern["regexp"].fail("must capture two numbers, x and y");
      for (const std::string& path : files_.list(std::string(io::parent(path_)))) {
        const std::string name(io::file_name(path));
        std::smatch match;
        if (!std::regex_search(name, match, expression)) continue;
        const auto number = [&](int index) {
          return std::clamp(std::strtoll(match.str(index).c_str(), nullptr, 10), -1'000'000LL, 1'000'000LL);
        };
        const Point position = Point{number(1), number(2)} * multiplier + offset;
        add(path, glm::clamp(position, -endless / 4, endless / 4), size);
      }
    } catch (const std::regex_error&) {
      pattern["regexp"].fail("is not a regular expression that can be matched");
    }
  }

  World world;
  io::Warnings failures;

 private:
  const io::FileSource& files_;
  const std::string& path_;
  std::shared_ptr<WorldCache> cache_ = std::make_shared<WorldCache>();
};

}  // namespace

World read_world(const io::FileSource& files, const std::string& path, io::Warnings& warnings) {
  const io::Json document = io::parse_json(files.read(path), path);
  const io::JsonField root(document, path);
  WorldReader reader(files, path);
  for (const io::JsonField& map : root["maps"].items())
    reader.add(files.locate(path, map["fileName"].text()), pair_in(map, "x", "y"),
               pair_in(map, "width", "height"));
  const std::vector<io::JsonField> patterns = root["patterns"].items();
  io::limits::world_patterns.check(patterns.size(), path);
  for (const io::JsonField& pattern : patterns) reader.add_matches(pattern);

  World& world = reader.world;
  if (world.maps.empty()) {
    throw io::Error(path, reader.failures.empty() ? "lists no maps, and no file beside it fits a pattern"
                                                  : reader.failures[0]);
  }
  for (const std::string& failure : reader.failures)
    warnings.push_back(failure + "; the world is shown without it");
  return std::move(world);
}

}  // namespace zoetrope::tiles::tiled
