#include "zoetrope/io/zip/zip.hpp"

#include "zoetrope/io/random.hpp"
#include "zoetrope/io/write.hpp"

#include "support/errors.hpp"
#include "support/places.hpp"

using namespace zoetrope;
using test::check_refused;
using Paths = std::vector<std::string>;

namespace {

/// What Info-ZIP makes of a folder that a Mac has been in.
io::Bytes zipped_with(const std::string& options) {
  const test::ScratchFolder folder;
  for (const char* name : {"game/maps/洞窟.tmx", "game/a.png", "game/.DS_Store", "__MACOSX/game/._a.png"})
    io::write_file(folder / name, io::to_bytes(std::string(500, 'x') + name));
  REQUIRE(std::system(("cd " + folder.path() + " && zip -qr " + options + " x.zip game __MACOSX").c_str()) ==
          0);
  return io::DiskFiles().read(folder / "x.zip");
}

}  // namespace

TEST_CASE("another program's zip reads as the one folder in it") {
  for (const char* options : {"-0", "-9", "-fz", "-D"}) {
    const io::ZipFiles zip(zipped_with(options), "in/x.zip");
    CHECK(zip.root() == "in/x.zip/game");
    CHECK(zip.list(zip.root()) == Paths{"in/x.zip/game/a.png", "in/x.zip/game/maps"});
    CHECK(io::as_text(zip.read("in/x.zip/game/maps/洞窟.tmx")).ends_with("xgame/maps/洞窟.tmx"));
    CHECK(io::as_text(zip.read(zip.locate("in/x.zip/game/maps/洞窟.tmx", "..\\A.PNG"))).ends_with("a.png"));
    check_refused([&] { zip.read("in/x.zip/b.png"); }, {"x.zip/b.png", "not in the archive"});
  }
}

TEST_CASE("a zip that cannot be read says why") {
  const auto read = [](const io::Bytes& archive) { io::ZipFiles(archive, "x.zip").read("x.zip/game/a.png"); };
  check_refused([&] { read(zipped_with("-P secret")); }, {"a.png", "password"});
  check_refused([&] { read(zipped_with("-Z bzip2")); }, {"a.png", "Deflate"});
  check_refused([&] { read(io::to_bytes("PK")); }, {"x.zip", "not a zip"});
  check_refused([&] { read(io::zip({})); }, {"x.zip"});
}

TEST_CASE("a zip with any byte changed gives what was put in, or is refused") {
  io::Random random(3);
  std::vector<io::OutputFile> files = {{"a", io::Bytes(90)}, {"b/c", io::Bytes(7)}, {"empty", {}}};
  for (io::OutputFile& file : files) {
    for (std::uint8_t& byte : file.contents) byte = static_cast<std::uint8_t>(random.bits());
  }
  const io::Bytes whole = io::zip(files);
  for (const io::OutputFile& file : files)
    CHECK(io::ZipFiles(whole, "z").read("z/" + file.name) == file.contents);

  int refusals = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    io::Bytes damaged = whole;
    damaged[at] ^= random.integer(1, 255);
    try {
      const io::ZipFiles zip(damaged, "z");
      for (const io::OutputFile& file : files) {
        const io::Bytes contents = zip.read("z/" + file.name);
        CHECK(contents == file.contents);
      }
    } catch (const io::Error&) {
      ++refusals;
    }
  }
  CHECK(refusals > 97);
}
