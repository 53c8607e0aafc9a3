#include "zoetrope/anim/gltf/compression.hpp"

#include <meshoptimizer.h>

#ifdef ZOETROPE_HAS_DRACO
#include <draco/compression/decode.h>
#endif

namespace zoetrope::anim::gltf {

io::Bytes decode_meshopt(const io::JsonField& extension, io::ByteView compressed) {
  const std::size_t count = extension["count"].integer(0);
  const std::size_t stride = extension["byteStride"].integer(1, 256);
  const std::string mode = extension["mode"].text();
  const std::string filter = extension["filter"].text_or("NONE");
  io::Bytes bytes(count * stride);

  // The library asserts these shapes rather than checking them.
  const bool index_sized = stride == 2 || stride == 4;
  int status = -1;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, compressed.data(), compressed.size());
  } else if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
    status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, compressed.data(), compressed.size());
  } else if (mode == "INDICES" && index_sized) {
    status = meshopt_decodeIndexSequence(bytes.data(), count, stride, compressed.data(), compressed.size());
  }
  if (status != 0) extension.fail("its data cannot be decoded");

  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    extension["filter"].fail("is unknown, or does not suit the byteStride");
  }
  return bytes;
}

#ifdef ZOETROPE_HAS_DRACO

bool has_draco() { return true; }

std::map<std::string, std::vector<double>> decode_draco(Document& document, const io::JsonField& primitive) {
  std::map<std::string, std::vector<double>> decoded;
  const io::JsonField extension = primitive["extensions"][draco_extension];
  if (!extension.exists()) return decoded;

  const std::string_view bytes = io::as_text(document.view(extension["bufferView"]));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) extension.fail("its data cannot be decoded: " + result.status().error_msg_string());
  const draco::Mesh& mesh = *result.value();

  std::vector<double>& indices = decoded["indices"];
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) indices.push_back(point.value());
  }
  for (const std::string& name : extension["attributes"].keys()) {
    const io::JsonField id = extension["attributes"][name];
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.integer(0));
    if (attribute == nullptr || attribute->num_components() > 4)
      id.fail("names no attribute of the compressed mesh");
    const bool normalised =
        document.follow("accessors", primitive["attributes"][name])["normalized"].boolean_or(false);
    const int bits = 8 * draco::DataTypeLength(attribute->data_type());
    const bool is_signed =
        attribute->data_type() == draco::DT_INT8 || attribute->data_type() == draco::DT_INT16;
    const double scale =
        normalised && !attribute->normalized() && bits <= 16 ? (1 << (bits - int{is_signed})) - 1 : 1;
    std::vector<double>& values = decoded[name];
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      std::array<float, 4> value{};
      attribute->ConvertValue(attribute->mapped_index(point), value.data());
      for (int i = 0; i < attribute->num_components(); ++i) values.push_back(value[i] / scale);
    }
  }
  return decoded;
}

#else

bool has_draco() { return false; }

std::map<std::string, std::vector<double>> decode_draco(Document& /*document*/,
                                                        const io::JsonField& /*primitive*/) {
  return {};
}

#endif

}  // namespace zoetrope::anim::gltf
