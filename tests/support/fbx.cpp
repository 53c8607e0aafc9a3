#include "support/fbx.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/text/base64.hpp"

namespace zoetrope::test::fbx {
namespace {

Id ticks(double time_s) { return std::llround(time_s * 46'186'158'000); }

struct AsText {
  std::string operator()(int value) const { return std::to_string(value); }
  std::string operator()(Id value) const { return std::to_string(value); }
  std::string operator()(double value) const { return fmt::format("{}", value); }
  std::string operator()(const std::string& value) const { return fmt::format("\"{}\"", value); }
  std::string operator()(const Name& value) const {
    return fmt::format("\"{}::{}\"", value.kind, value.name);
  }
  std::string operator()(const io::Bytes& value) const {
    return fmt::format(",\n \"{}\"", io::encode_base64(value));
  }
  std::string operator()(const Words& words) const {
    Ints bits(words.values.size());
    std::memcpy(bits.data(), words.values.data(), 4 * bits.size());
    return (*this)(bits);
  }
  template <class Number>
  std::string operator()(const std::vector<Number>& values) const {
    return fmt::format("*{} {{\n a: {}\n}}", values.size(), fmt::join(values, ","));
  }
};

void write_text(const Record& record, std::string& out) {
  std::vector<std::string> values;
  values.reserve(record.values.size());
  for (const Value& value : record.values) values.push_back(std::visit(AsText(), value));
  out += fmt::format("{}: {}", record.name, fmt::join(values, ", "));
  if (!record.children.empty() || values.empty()) {
    out += " {\n";
    for (const Record& child : record.children) write_text(child, out);
    out += "}";
  }
  out += "\n";
}

struct BinaryWriter {
  bool wide;
  bool deflate;
  std::string out;

  template <class Number>
  void put(Number number) {
    out.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void put_counted(std::string_view bytes) {
    put(static_cast<std::uint32_t>(bytes.size()));
    out += bytes;
  }
  template <class Number>
  void put_tagged(char type, Number number) {
    put(type);
    put(number);
  }

  void operator()(int value) { put_tagged('I', value); }
  void operator()(Id value) { put_tagged('L', value); }
  void operator()(double value) { put_tagged('D', value); }
  void operator()(const std::string& value, char type = 'S') {
    put(type);
    put_counted(value);
  }
  void operator()(const Name& value) { (*this)(value.name + '\0' + '\1' + value.kind); }
  void operator()(const io::Bytes& value) { (*this)(std::string(io::as_text(value)), 'R'); }
  void operator()(const Words& words) { (*this)(words.values); }
  template <class Number>
  void operator()(const std::vector<Number>& values) {
    put_tagged("ilfd"[2 * std::is_floating_point_v<Number> + (sizeof(Number) == 8)],
               static_cast<std::uint32_t>(values.size()));
    put(std::uint32_t{deflate});
    const io::ByteView bytes = io::bytes_of(values);
    uLongf size = compressBound(bytes.size());
    io::Bytes packed(size);
    compress(packed.data(), &size, bytes.data(), bytes.size());
    put_counted(io::as_text(deflate ? io::ByteView(packed).first(size) : bytes));
  }

  std::size_t word() const { return wide ? 8 : 4; }
  void put_zeros() { out.append(3 * word() + 1, '\0'); }

  void write(const Record& record) {
    const std::size_t start = out.size();
    const auto set = [&](std::size_t field, std::uint64_t value) {
      std::memcpy(&out[start + field * word()], &value, word());
    };
    put_zeros();
    out.back() = static_cast<char>(record.name.size());
    out += record.name;
    const std::size_t first_value = out.size();
    for (const Value& value : record.values) std::visit(*this, value);
    set(1, record.values.size());
    set(2, out.size() - first_value);
    for (const Record& child : record.children) write(child);
    if (!record.children.empty()) put_zeros();
    set(0, out.size());
  }
};

}  // namespace

Record property(const std::string& name, const std::vector<Value>& values) {
  Record record{"P", {name, "", "", "A"}};
  record.values.insert(record.values.end(), values.begin(), values.end());
  return record;
}

Record property(const std::string& name, glm::dvec3 value) {
  return property(name, std::vector<Value>{value.x, value.y, value.z});
}

Id Scene::add(const std::string& kind, const std::string& name, const std::string& subtype,
              Records properties, Records children) {
  // As large as some exporters' are, so that a double cannot tell two apart.
  const Id id = (Id{1} << 60) + static_cast<Id>(objects_.size());
  children.push_back({"Properties70", {}, std::move(properties)});
  objects_.push_back({kind, {id, Name{name, kind}, subtype}, std::move(children)});
  return id;
}

void Scene::connect(Id source, Id destination, const std::string& name) {
  connections_.push_back({"C", {name.empty() ? "OO" : "OP", source, destination}});
  if (!name.empty()) connections_.back().values.emplace_back(name);
}

Id Scene::node(const std::string& name, Id parent, Records properties) {
  const Id id = add("Model", name, "Null", std::move(properties));
  connect(id, parent);
  return id;
}

Id Scene::mesh(Id node, const Doubles& points, const Ints& corners, Records more) {
  more.push_back({"Vertices", {points}});
  more.push_back({"PolygonVertexIndex", {corners}});
  const Id id = add("Geometry", "", "Mesh", {}, std::move(more));
  connect(id, node);
  return id;
}

Id Scene::skin(Id geometry, Records more) {
  const Id id = add("Deformer", "", "Skin", {}, std::move(more));
  connect(id, geometry);
  return id;
}

void Scene::cluster(Id skin, Id bone, const Ints& points, const Doubles& weights) {
  const Doubles identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const Id id = add("Deformer", "", "Cluster", {},
                    {{"Indexes", {points}}, {"Weights", {weights}}, {"Transform", {identity}}});
  connect(id, skin);
  connect(bone, id);
}

Id Scene::take(const std::string& name, double from_s, double to_s) {
  stack_ = add("AnimationStack", name, "",
               {property("LocalStart", {Value(ticks(from_s))}), property("LocalStop", {Value(ticks(to_s))})});
  return layer({});
}

Id Scene::layer(Records properties) {
  const Id id = add("AnimationLayer", "", "", std::move(properties));
  connect(id, stack_);
  return id;
}

void Scene::animate(Id layer, Id object, const std::string& name, const std::vector<std::vector<Key>>& curves,
                    const Records& more) {
  const Id curve_node = add("AnimationCurveNode", "", "");
  connect(curve_node, layer);
  connect(curve_node, object, name);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    if (curves[i].empty()) continue;
    std::vector<Id> times;
    std::vector<float> values;
    Ints flags;
    Words words;
    for (const Key& key : curves[i]) {
      times.push_back(ticks(key.time_s));
      values.push_back(key.value);
      flags.push_back(key.flags);
      words.values.insert(words.values.end(), {key.data[0], key.data[1], key.data[2], 0});
    }
    Records children = {{"KeyTime", {times}},
                        {"KeyValueFloat", {values}},
                        {"KeyAttrFlags", {flags}},
                        {"KeyAttrDataFloat", {words}},
                        {"KeyAttrRefCount", {Ints(times.size(), 1)}}};
    children.insert(children.end(), more.begin(), more.end());
    connect(add("AnimationCurve", "", "", {}, children), curve_node,
            fmt::format("d|{}", curves.size() == 1 ? name : std::string(1, "XYZ"[i])));
  }
}

Records Scene::sections(int version) const {
  return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}},
          {"GlobalSettings", {}, {{"Properties70", {}, {property("UnitScaleFactor", {Value(100.0)})}}}},
          {"Definitions", {}, definitions},
          {"Objects", {}, objects_},
          {"Connections", {}, connections_}};
}

io::Bytes Scene::text(int version) const {
  std::string out = "; FBX project file\n";
  for (const Record& section : sections(version)) write_text(section, out);
  return io::to_bytes(out);
}

io::Bytes Scene::binary(int version, bool deflate) const {
  BinaryWriter writer{version >= 7500, deflate, {"Kaydara FBX Binary  \0\x1A\0", 23}};
  writer.put(version);
  for (const Record& section : sections(version)) writer.write(section);
  writer.put_zeros();
  return io::to_bytes(writer.out);
}

Opened::Opened(const std::vector<std::pair<std::string, io::Bytes>>& files) {
  const auto source = std::make_shared<io::MemoryFiles>();
  io::Inputs inputs{source, {}};
  for (const auto& [path, contents] : files) {
    source->add(path, contents);
    inputs.paths.push_back(path);
  }
  model = anim::read_character(inputs, warnings);
}

glm::vec3 Opened::at(float time_s, std::size_t vertex) const {
  anim::Pose pose(model);
  pose.set(model.clips[0], time_s);
  return pose.position(vertex);
}

bool Opened::warned(std::string_view part) const {
  return std::any_of(warnings.begin(), warnings.end(),
                     [&](const std::string& warning) { return warning.find(part) != std::string::npos; });
}

}  // namespace zoetrope::test::fbx
