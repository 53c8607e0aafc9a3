#include "zoetrope/anim/import/decoders/draco.hpp"

#ifdef ZOETROPE_HAS_DRACO
#include <draco/compression/decode.h>
#endif

namespace zoetrope::anim {

#ifdef ZOETROPE_HAS_DRACO

bool has_draco_decoder() { return true; }

DracoMesh decode_draco_mesh(io::ByteView compressed) {
  draco::DecoderBuffer buffer;
  buffer.Init(io::as_text(compressed).data(), compressed.size());
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) return {"Draco: " + result.status().error_msg_string()};
  const draco::Mesh& mesh = *result.value();

  DracoMesh decoded;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) decoded.indices.push_back(point.value());
  }
  for (int number = 0; number < mesh.num_attributes(); ++number) {
    const draco::PointAttribute& attribute = *mesh.attribute(number);
    if (attribute.num_components() > 4) continue;
    DracoAttribute& out = decoded.attributes.emplace_back(DracoAttribute{attribute.unique_id()});
    const int bits = 8 * draco::DataTypeLength(attribute.data_type());
    const bool is_signed =
        attribute.data_type() == draco::DT_INT8 || attribute.data_type() == draco::DT_INT16;
    if (!attribute.normalized() && bits > 0 && bits <= 16)
      out.largest_code = static_cast<float>((1 << (bits - int{is_signed})) - 1);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      std::array<float, 4> value{};
      attribute.ConvertValue(attribute.mapped_index(point), value.data());
      out.values.insert(out.values.end(), value.begin(), value.begin() + attribute.num_components());
    }
  }
  return decoded;
}

#else

bool has_draco_decoder() { return false; }

DracoMesh decode_draco_mesh(io::ByteView /*compressed*/) { return {"this build has no Draco decoder"}; }

#endif

}  // namespace zoetrope::anim
