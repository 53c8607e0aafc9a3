// A glTF file's JSON and binary data, with every index and range checked as it is used.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "zoetrope/anim/gltf/read.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::anim::gltf {

inline constexpr std::array meshopt_extensions = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// An accessor's elements. Doubles hold every float and every 32-bit index exactly.
struct Numbers {
  std::size_t width = 1;
  std::vector<double> values;

  std::size_t count() const { return values.size() / width; }
  const double* operator[](std::size_t element) const { return &values[element * width]; }
};

class Document {
 public:
  Document(const io::FileSource& files, std::string path, const Decoders& decoders, io::Warnings& warnings);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const std::string& path() const { return path_; }
  io::JsonField root() const { return {json_, path_}; }

  /// A top-level array, such as "nodes".
  const std::vector<io::JsonField>& all(const std::string& kind);

  /// The index that `reference` holds, which must lie within that array, and the entry there.
  int index(const std::string& kind, const io::JsonField& reference);
  const io::JsonField& follow(const std::string& kind, const io::JsonField& reference) {
    return all(kind)[index(kind, reference)];
  }

  /// The accessor that `reference` names, normalised if it says so. Its width must be one of `widths`.
  /// `decoded` stands in for its buffer view. With `mend`, a number that is not finite becomes 0, with a
  /// warning.
  Numbers accessor(const io::JsonField& reference, std::initializer_list<std::size_t> widths,
                   const std::vector<double>* decoded = nullptr, bool mend = false);

  /// The buffer view that `reference` names, decompressed. Valid as long as the document.
  io::ByteView view(const io::JsonField& reference);

  /// A data URI's contents, or the file that a relative URI names.
  io::Bytes read_uri(const io::JsonField& uri) const;

  /// Counts `values` toward io::limits::model_values.
  void spend(std::uint64_t values);

 private:
  io::ByteView split_container(io::ByteView file);
  void check_extensions() const;
  io::ByteView range(const io::JsonField& holder);
  void read_elements(const io::JsonField& holder, int component_type, bool normalised, Numbers& out);

  const io::FileSource& files_;
  std::string path_;
  Decoders decoders_;
  io::Warnings& warnings_;
  io::Bytes file_;
  io::ByteView binary_chunk_;
  io::Json json_;
  std::map<std::string, std::vector<io::JsonField>> arrays_;
  std::map<int, io::Bytes> buffers_;
  std::map<int, io::Bytes> decompressed_views_;
  std::uint64_t values_read_ = 0;
};

}  // namespace zoetrope::anim::gltf
