#include "zoetrope/anim/import/compression.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "zoetrope/anim/import/decoders/draco.hpp"
#include "zoetrope/io/import/texture.hpp"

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
  if (mode == "ATTRIBUTES" && stride % 4 == 0 && io::as_text(compressed).starts_with('\xA1')) {
    status = decode_attributes_v1(compressed, stride, bytes) ? 0 : -1;
  } else if (mode == "ATTRIBUTES" && stride % 4 == 0) {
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
  } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
    undo_color_filter(stride, bytes);
  } else if (filter != "NONE") {
    extension["filter"].fail("is unknown, or does not suit the byteStride");
  }
  return bytes;
}

std::map<std::string, std::vector<double>> decode_draco(Document& document, const io::JsonField& primitive) {
  std::map<std::string, std::vector<double>> decoded;
  const io::JsonField extension = primitive["extensions"][draco_extension];
  if (!extension.exists()) return decoded;
  const DracoMesh mesh = decode_draco_mesh(document.view(extension["bufferView"]));
  if (!mesh.fault.empty()) extension.fail("its data cannot be decoded: " + mesh.fault);

  decoded["indices"].assign(mesh.indices.begin(), mesh.indices.end());
  for (const std::string& name : extension["attributes"].keys()) {
    const io::JsonField id = extension["attributes"][name];
    const auto attribute = std::find_if(
        mesh.attributes.begin(), mesh.attributes.end(),
        [&](const DracoAttribute& one) { return one.id == static_cast<std::uint32_t>(id.integer(0)); });
    if (attribute == mesh.attributes.end()) id.fail("names no attribute of the compressed mesh");
    const bool normalised =
        document.follow("accessors", primitive["attributes"][name])["normalized"].boolean_or(false);
    std::vector<double>& values = decoded[name];
    for (const double value : attribute->values)
      values.push_back(normalised ? value / attribute->largest_code : value);
  }
  return decoded;
}

Decoders all_decoders() {
  return {io::image_size, io::decode_texture, decode_meshopt, has_draco_decoder() ? decode_draco : nullptr};
}

}  // namespace zoetrope::anim::gltf
