#include "zoetrope/io/files.hpp"

#include <algorithm>
#include <csignal>
#include <filesystem>

#include <sys/resource.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/io/write.hpp"

#include "support/errors.hpp"
#include "support/places.hpp"

using namespace zoetrope;
using test::check_refused;
using Paths = std::vector<std::string>;

TEST_CASE("a reference is resolved against the file that names it") {
  CHECK(io::resolve("maps/a.tmx", "../art/b.png") == "art/b.png");
  CHECK(io::resolve("a.gltf", "Textures\\b.png") == "Textures/b.png");
  CHECK(io::resolve("/a.gltf", "./b.bin") == "/b.bin");
  CHECK(io::resolve("../a.gltf", "../b.bin") == "../../b.bin");
  CHECK(io::extension("a.b/C.GLB") == ".glb");
  CHECK(io::extension("a.b/.hidden").empty());
}

TEST_CASE("names sort as people count") {
  Paths names = {"F10.png", "f2.png", "f001.png", "f", "É2", "é1"};
  std::sort(names.begin(), names.end(), io::natural_less);
  CHECK(names == Paths{"f", "f001.png", "f2.png", "F10.png", "é1", "É2"});
}

TEST_CASE("natural order is a strict order") {
  io::Random random(1);
  const auto name = [&] {
    std::string text;
    for (int i = random.integer(0, 4); i > 0; --i) text += "019aA-"[random.integer(0, 5)];
    return text;
  };
  for (int i = 0; i < 5000; ++i) {
    const std::string a = name(), b = name(), c = name();
    REQUIRE(int{io::natural_less(a, b)} + int{io::natural_less(b, a)} == int{a != b});
    if (io::natural_less(a, b) && io::natural_less(b, c)) REQUIRE(io::natural_less(a, c));
  }
}

TEST_CASE("the disk gives regular files only, whatever their letter case") {
  const test::ScratchFolder folder;
  const io::DiskFiles disk;
  io::write_file(folder / "Art/Fox é.PNG", io::to_bytes("fox"));
  CHECK(io::as_text(disk.read(folder / "art/fox é.png")) == "fox");
  check_refused([&] { disk.read(folder / "none.png"); }, {"none.png", "no such file"});
  check_refused([&] { disk.read(folder / "Art"); }, {"is a folder"});
  check_refused([&] { disk.read("/dev/zero"); }, {"not a regular file"});
}

TEST_CASE("files in memory are found by their paths, in any letter case") {
  auto files = std::make_shared<io::MemoryFiles>();
  for (const char* path : {"skin.png", "a/x.bin", "b/x.bin", "a/.x.bin", "a/deep/y.bin"}) {
    files->add(path, io::to_bytes(path));
  }
  CHECK(io::as_text(files->read("Skin.png")) == "skin.png");
  check_refused([&] { files->read("textures/skin.png"); }, {"textures/skin.png", "not among"});
  check_refused([&] { files->read("c/x.bin"); }, {"c/x.bin", "not among"});
  CHECK(files->list("") == Paths{"a", "b", "skin.png"});
  CHECK(io::Inputs{files, {"a", "skin.png"}}.with_extension({".bin"}) == Paths{"a/x.bin"});
}

TEST_CASE("a write goes through a symbolic link, and keeps the file's mode") {
  namespace fs = std::filesystem;
  const test::ScratchFolder folder;
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  io::write_file(folder / "real/rig.json", io::to_bytes("old"));
  fs::permissions(folder / "real/rig.json", mode);
  fs::create_symlink("real/rig.json", folder / "link.json");
  io::write_file(folder / "link.json", io::to_bytes("new"));
  CHECK(fs::is_symlink(folder / "link.json"));
  CHECK(io::as_text(io::DiskFiles().read(folder / "real/rig.json")) == "new");
  CHECK(fs::status(folder / "real/rig.json").permissions() == mode);
}

TEST_CASE("a write that runs out of room leaves the earlier files and nothing else") {
  const test::ScratchFolder folder;
  const io::DiskFiles disk;
  io::write_file(folder / "small", io::to_bytes("old"));
  const std::vector<io::OutputFile> files = {{"small", io::to_bytes("new")}, {"large", io::Bytes(100'000)}};

  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{50'000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  check_refused([&] { io::write_folder(folder.path(), files); }, {"large", "cannot be written"});
  setrlimit(RLIMIT_FSIZE, &before);

  CHECK(disk.list(folder.path()) == Paths{folder / "small"});
  CHECK(io::as_text(disk.read(folder / "small")) == "old");
}

TEST_CASE("a name cannot lead out of the output folder") {
  const test::ScratchFolder folder;
  io::FolderWriter writer(folder / "out");
  check_refused([&] { writer.add("../escape", {}); }, {"not a plain file name"});
}

TEST_CASE("a message is one printable line") {
  CHECK(std::string(io::Error("a\n%s.png", "bad\x1b\n").what()) == "a %s.png: bad");
}
