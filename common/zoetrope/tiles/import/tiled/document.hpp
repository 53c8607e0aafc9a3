// One of Tiled's files as a tree in the shape of TMX, whether it was saved as XML or as JSON.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::tiles::tiled {

/// Reading an attribute as what it is not throws io::Error: `cave.tmx: layer "Walls": width is ...`.
class Element {
 public:
  Element(pugi::xml_node node, const std::string& file) : node_(node), file_(&file) {}

  explicit operator bool() const { return !node_.empty(); }
  std::string_view tag() const { return node_.name(); }
  const std::string& file() const { return *file_; }
  std::string_view contents() const { return node_.child_value(); }

  Element child(const char* tag) const { return {node_.child(tag), *file_}; }
  Element first_child() const { return {node_.first_child(), *file_}; }
  Element next() const { return {node_.next_sibling(), *file_}; }
  Element next_alike() const { return {node_.next_sibling(node_.name()), *file_}; }

  bool has(const char* name) const { return !node_.attribute(name).empty(); }
  std::string_view text(const char* name) const { return node_.attribute(name).value(); }
  bool flag(const char* name, bool fallback) const;
  double number(const char* name, double fallback, double least = -1e9, double most = 1e9) const;
  int integer(const char* name, int fallback, int least = -1'000'000'000, int most = 1'000'000'000) const;
  int required_integer(const char* name, int least, int most) const;
  std::uint32_t gid() const;
  /// From #RRGGBB or #AARRGGBB, with or without the #.
  std::optional<io::Rgba> colour(const char* name) const;
  /// Which of `words` the attribute is; the first if it is absent.
  int choice(const char* name, std::initializer_list<std::string_view> words) const;

  /// `layer "Walls"`, for messages.
  std::string describe() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  [[noreturn]] void refuse(const char* name, std::string_view expected) const;
  double whole_number(const char* name, double fallback, double least, double most) const;

  pugi::xml_node node_;
  const std::string* file_;
};

/// Its elements point into it, so it stays where it is made.
class Document {
 public:
  /// `kind` is the root that the file must have: "map", "tileset" or "template".
  Document(const io::Bytes& contents, std::string path, const char* kind);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Element root() const { return {tree_.document_element(), path_}; }

 private:
  std::string path_;
  pugi::xml_document tree_;
};

struct MissingFile : io::Error {
  using io::Error::Error;
};

/// Reads a file that `referrer` names, or throws MissingFile with `referrer`'s own file in the message.
io::Bytes read_named(const io::FileSource& files, const std::string& path, const Element& referrer);

/// Fills `tree` from a JSON map, tileset or template. One that does not say which it is counts as `kind`.
void convert_json(std::string_view text, const std::string& path, const char* kind, pugi::xml_document& tree);

}  // namespace zoetrope::tiles::tiled
