#include "zoetrope/anim/gltf/document.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "zoetrope/anim/gltf/uri.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::gltf {
namespace {

template <class Value>
Value load(const std::uint8_t* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

struct ComponentType {
  int code;
  std::size_t bytes;
  double largest;
  double (*read)(const std::uint8_t*);
};

template <class Value>
constexpr ComponentType component(int code) {
  return {code, sizeof(Value),
          std::is_integral_v<Value> ? static_cast<double>(std::numeric_limits<Value>::max()) : 1,
          [](const std::uint8_t* bytes) { return static_cast<double>(load<Value>(bytes)); }};
}

constexpr std::array component_types = {component<std::int8_t>(5120),   component<std::uint8_t>(5121),
                                        component<std::int16_t>(5122),  component<std::uint16_t>(5123),
                                        component<std::uint32_t>(5125), component<float>(5126)};

std::size_t size_of(const io::JsonField& field) { return field.exists() ? field.integer(0) : 0; }

}  // namespace

Document::Document(const io::FileSource& files, std::string path, const Decoders& decoders,
                   io::Warnings& warnings)
    : files_(files),
      path_(std::move(path)),
      decoders_(decoders),
      warnings_(warnings),
      file_(files.read(path_)) {
  json_ = io::parse_json(
      io::as_text(file_).starts_with("glTF") ? split_container(file_) : io::ByteView(file_), path_);
  if (!json_.is_object() || !root()["asset"].exists()) root().fail("is not a glTF file: it has no \"asset\"");
  const std::string version = root()["asset"]["version"].text();
  if (!version.starts_with("2.")) root().fail(fmt::format("is glTF {}; only version 2 opens", version));
  check_extensions();
}

/// Returns a .glb's JSON chunk, and keeps its binary one.
io::ByteView Document::split_container(io::ByteView file) {
  constexpr std::size_t header_bytes = 12;
  if (file.size() < header_bytes) root().fail("is cut short within its header");
  if (load<std::uint32_t>(&file[4]) != 2) root().fail("is not version 2 of binary glTF");
  const auto length = load<std::uint32_t>(&file[8]);
  if (length > file.size())
    root().fail(fmt::format("is cut short: it has {} of its {} bytes", file.size(), length));

  io::ByteView json;
  for (std::size_t at = header_bytes; at + 8 <= length;) {
    const auto bytes = load<std::uint32_t>(&file[at]);
    const std::string_view kind = io::as_text(file).substr(at + 4, 4);
    at += 8;
    if (bytes > length - at) root().fail("has a chunk that runs past its end");
    if (kind == "JSON" && json.empty()) json = file.subspan(at, bytes);
    if (kind.starts_with("BIN") && binary_chunk_.empty()) binary_chunk_ = file.subspan(at, bytes);
    at += bytes;
  }
  while (!json.empty() && json.back() == 0)
    json = json.first(json.size() - 1);  // Some exporters pad with zeros.
  return json;
}

void Document::check_extensions() const {
  constexpr std::array known = {"KHR_mesh_quantization",
                                "KHR_texture_transform",
                                "KHR_materials_unlit",
                                "KHR_materials_pbrSpecularGlossiness",
                                "KHR_materials_emissive_strength",
                                "KHR_materials_transmission",
                                "KHR_animation_pointer",
                                "VRM",
                                "VRMC_vrm",
                                "VRMC_vrm_animation",
                                "KHR_node_visibility",
                                "EXT_mesh_gpu_instancing",
                                "EXT_texture_webp",
                                meshopt_extensions[0],
                                meshopt_extensions[1]};
  // Extensions that affect only looks, known by the word after the vendor's prefix.
  constexpr std::array only_looks = {"_lights_", "_materials_",        "_texture_",
                                     "_xmp",     "_node_hoverability", "_node_selectability"};
  for (const io::JsonField& required : root()["extensionsRequired"].items()) {
    const std::string name = required.text();
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    if (name == draco_extension) {
      if (decoders_.draco != nullptr) continue;
      root().fail(
          fmt::format("needs {}, and the Draco decoder is not in this build or could not be fetched", name));
    }
    const std::string_view topic = std::string_view(name).substr(std::min(name.find('_'), name.size()));
    if (std::none_of(only_looks.begin(), only_looks.end(),
                     [&](const char* start) { return topic.starts_with(start); }))
      root().fail(fmt::format("needs the extension {}, which is not supported", name));
    io::warn(warnings_, path_,
             fmt::format("is drawn without {}, which changes only its lights or its look", name));
  }
}

const std::vector<io::JsonField>& Document::all(const std::string& kind) {
  const auto [entry, added] = arrays_.try_emplace(kind);
  if (added) entry->second = root()[kind].items();
  return entry->second;
}

int Document::index(const std::string& kind, const io::JsonField& reference) {
  const int value = reference.integer();
  const std::size_t count = all(kind).size();
  if (value < 0 || static_cast<std::size_t>(value) >= count) {
    reference.fail(fmt::format("index {} is out of range: there are {} {}", value, count, kind));
  }
  return value;
}

void Document::spend(std::uint64_t values) { io::limits::model_values.check(values_read_ += values, path_); }

io::Bytes Document::read_uri(const io::JsonField& uri) const {
  const std::string text = uri.text();
  if (text.starts_with("data:")) {
    std::optional<io::Bytes> contents = decode_data_uri(text);
    if (!contents) uri.fail("is not a valid data URI");
    return std::move(*contents);
  }
  if (text.find("://") != std::string::npos)
    uri.fail("is a web address; put the file beside the model instead");
  // Some exporters leave a name's own percent signs as they are.
  const std::string decoded = files_.locate(path_, percent_decoded(text));
  const std::string literal = files_.locate(path_, text);
  try {
    return files_.read(!files_.is_file(decoded) && files_.is_file(literal) ? literal : decoded);
  } catch (const io::Error& error) {
    uri.fail(error.what());
  }
}

/// The part of a buffer that `holder` gives by its buffer, byteOffset and byteLength.
io::ByteView Document::range(const io::JsonField& holder) {
  const int number = index("buffers", holder["buffer"]);
  const io::JsonField uri = all("buffers")[number]["uri"];
  if (uri.exists() && !buffers_.contains(number)) buffers_[number] = read_uri(uri);
  const io::ByteView buffer = uri.exists() ? io::ByteView(buffers_[number]) : binary_chunk_;

  const std::uint64_t offset = size_of(holder["byteOffset"]);
  const std::uint64_t length = holder["byteLength"].integer(0);
  if (offset + length > buffer.size()) {
    const std::string name = uri.text_or("data:");
    holder.fail(fmt::format("needs {} bytes of {}, which is cut short at {}", offset + length,
                            name.starts_with("data:") ? "its buffer" : name, buffer.size()));
  }
  return buffer.subspan(offset, length);
}

io::ByteView Document::view(const io::JsonField& reference) {
  const int number = index("bufferViews", reference);
  const io::JsonField& entry = all("bufferViews")[number];
  const io::JsonField newer = entry["extensions"][meshopt_extensions[1]];
  const io::JsonField compressed = newer.exists() ? newer : entry["extensions"][meshopt_extensions[0]];
  if (!compressed.exists()) return range(entry);
  if (decoders_.meshopt == nullptr) compressed.fail("needs a library with importers");
  if (!decompressed_views_.contains(number)) {
    spend(std::uint64_t{1} * compressed["count"].integer(0) * compressed["byteStride"].integer(1, 256) / 4);
    decompressed_views_[number] = decoders_.meshopt(compressed, range(compressed));
  }
  return decompressed_views_[number];
}

/// Fills `out` from the bufferView and byteOffset of `holder`.
void Document::read_elements(const io::JsonField& holder, int component_type, bool normalised, Numbers& out) {
  const auto type = std::find_if(component_types.begin(), component_types.end(),
                                 [&](const ComponentType& known) { return known.code == component_type; });
  if (type == component_types.end())
    holder.fail(fmt::format("has the unknown componentType {}", component_type));

  const io::ByteView bytes = view(holder["bufferView"]);
  const std::size_t element_bytes = type->bytes * out.width;
  const std::size_t stride =
      std::max(size_of(follow("bufferViews", holder["bufferView"])["byteStride"]), element_bytes);
  const std::size_t offset = size_of(holder["byteOffset"]);
  if (out.count() > 0 && std::uint64_t{stride} * (out.count() - 1) + offset + element_bytes > bytes.size()) {
    holder.fail("runs past the end of its buffer view");
  }
  for (std::size_t i = 0; i < out.values.size(); ++i) {
    const double value = type->read(&bytes[offset + i / out.width * stride + i % out.width * type->bytes]);
    out.values[i] = normalised && type->largest > 1 ? std::max(value / type->largest, -1.0) : value;
  }
}

Numbers Document::accessor(const io::JsonField& reference, std::initializer_list<std::size_t> widths,
                           const std::vector<double>* decoded, bool mend) {
  const io::JsonField& entry = follow("accessors", reference);
  const std::string type = entry["type"].text();
  Numbers numbers;
  numbers.width = type == "SCALAR" ? 1
                  : type == "VEC2" ? 2
                  : type == "VEC3" ? 3
                  : type == "VEC4" ? 4
                  : type == "MAT4" ? 16
                                   : 0;
  if (std::find(widths.begin(), widths.end(), numbers.width) == widths.end()) {
    reference.fail(fmt::format("names an accessor of the wrong type, {}", type));
  }
  const int count = entry["count"].integer(0);
  spend(std::uint64_t{numbers.width} * count);
  numbers.values.resize(numbers.width * count);

  const int component_type = entry["componentType"].integer();
  const bool normalised = entry["normalized"].boolean_or(false);
  if (decoded != nullptr) {
    if (decoded->size() != numbers.values.size()) entry.fail("does not match its compressed data");
    numbers.values = *decoded;
  } else if (entry["bufferView"].exists()) {
    read_elements(entry, component_type, normalised, numbers);
  }

  if (const io::JsonField sparse = entry["sparse"]; sparse.exists()) {
    const std::size_t changes = sparse["count"].integer(0, count);
    Numbers places{1, std::vector<double>(changes)};
    Numbers values{numbers.width, std::vector<double>(changes * numbers.width)};
    read_elements(sparse["indices"], sparse["indices"]["componentType"].integer(5121, 5125), false, places);
    read_elements(sparse["values"], component_type, normalised, values);
    for (std::size_t i = 0; i < changes; ++i) {
      if (*places[i] < 0 || *places[i] >= count)
        sparse.fail(fmt::format("index {} is out of range", *places[i]));
      std::copy_n(values[i], numbers.width,
                  &numbers.values[static_cast<std::size_t>(*places[i]) * numbers.width]);
    }
  }
  std::size_t mended = 0;
  for (double& value : numbers.values) {
    if (std::isfinite(value)) continue;
    if (!mend) entry.fail("holds a number that is not finite");
    value = 0;
    ++mended;
  }
  if (mended > 0)
    io::warn(warnings_, path_,
             "some normals, texture coordinates, colours or weights are not numbers, and were replaced");
  return numbers;
}

}  // namespace zoetrope::anim::gltf
