// Animated PNG. Each frame's data is wrapped up as a still PNG for io::decode_image, then blended in.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t header_bytes = 13;
constexpr std::size_t control_bytes = 26;
constexpr std::size_t sequence_number_bytes = 4;

struct Chunk {
  std::string_view type;
  io::ByteView data;
};

enum class Disposal : std::uint8_t { none, background, previous };

struct Subimage {
  io::Rect area;
  io::ByteView size_field;  ///< Width and height, as a header holds them.
  double duration_ms = 0;
  Disposal disposal = Disposal::none;
  bool blends = false;
  std::vector<io::ByteView> data;
};

std::uint32_t big_endian(io::ByteView bytes, std::size_t at, std::size_t count = 4) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : bytes.subspan(at, count)) value = value << 8U | byte;
  return value;
}

/// The chunks before the end marker, or before the point where the file breaks off.
std::vector<Chunk> chunks_of(io::ByteView file) {
  constexpr std::size_t framing = 12;  // Length, type and checksum.
  std::vector<Chunk> chunks;
  if (!io::as_text(file).starts_with(signature)) return chunks;
  for (file = file.subspan(signature.size()); file.size() >= framing;) {
    const std::uint32_t length = big_endian(file, 0);
    const std::string_view type = io::as_text(file.subspan(4, 4));
    if (length > file.size() - framing || type == "IEND") break;
    chunks.push_back({type, file.subspan(8, length)});
    file = file.subspan(framing + length);
  }
  return chunks;
}

/// The checksum is left zero: the decoder does not read it.
void append_chunk(io::Bytes& png, const Chunk& chunk) {
  for (const unsigned shift : {24, 16, 8, 0})
    png.push_back(static_cast<std::uint8_t>(chunk.data.size() >> shift));
  png.insert(png.end(), chunk.type.begin(), chunk.type.end());
  png.insert(png.end(), chunk.data.begin(), chunk.data.end());
  png.resize(png.size() + 4);
}

/// Both with straight alpha.
io::Rgba over(io::Rgba top, io::Rgba bottom) {
  if (top.a == 255) return top;
  if (top.a == 0) return bottom;
  const int top_weight = top.a * 255;
  const int bottom_weight = bottom.a * (255 - top.a);
  const int total = top_weight + bottom_weight;
  const auto mix = [&](int upper, int lower) {
    return static_cast<std::uint8_t>((upper * top_weight + lower * bottom_weight + total / 2) / total);
  };
  return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b),
          static_cast<std::uint8_t>((total + 127) / 255)};
}

class ApngSource final : public CountedSource {
 public:
  ApngSource(io::Bytes file, std::string path)
      : file_(std::move(file)), path_(std::move(path)), size_(io::image_size(file_, path_)) {
    std::uint32_t promised = 0;
    for (const Chunk& chunk : chunks_of(file_)) {
      if (chunk.type == "IHDR") header_ = chunk.data;
      if (chunk.type == "PLTE" || chunk.type == "tRNS") colour_chunks_.push_back(chunk);
      if (chunk.type == "acTL" && chunk.data.size() >= 4) promised = big_endian(chunk.data, 0);
      if (chunk.type == "fcTL") subimages_.push_back(read_control(chunk.data));
      // Image data before the first fcTL is a still for viewers that cannot animate.
      if (subimages_.empty()) continue;
      if (chunk.type == "IDAT") subimages_.back().data.push_back(chunk.data);
      if (chunk.type == "fdAT" && chunk.data.size() >= sequence_number_bytes) {
        subimages_.back().data.push_back(chunk.data.subspan(sequence_number_bytes));
      }
    }
    if (header_.size() != header_bytes) throw io::Error(path_, "is damaged (bad header)");
    if (subimages_.empty() || subimages_.size() < promised) {
      throw io::Error(path_, fmt::format("is damaged or cut short ({} of {} frames)", count(), promised));
    }
    check_animation_size(size_.width, size_.height, subimages_.size(), path_);
    canvas_ = io::Image(size_.width, size_.height);
  }

 private:
  Subimage read_control(io::ByteView data) const {
    if (data.size() != control_bytes || data[24] > 2)
      throw io::Error(path_, "is damaged (bad frame control)");
    const auto field = [&](std::size_t at) {
      return static_cast<int>(std::min(big_endian(data, at), 1U << 24U));
    };
    const io::Rect area{field(12), field(16), field(4), field(8)};
    if (area.empty() || !contains({0, 0, size_.width, size_.height}, area)) {
      throw io::Error(path_, fmt::format("is damaged (frame {} lies outside the picture)", count()));
    }
    const std::uint32_t ticks_per_second = big_endian(data, 22, 2);
    return {
        .area = area,
        .size_field = data.subspan(4, 8),
        .duration_ms = 1000.0 * big_endian(data, 20, 2) / (ticks_per_second == 0 ? 100 : ticks_per_second),
        .disposal = static_cast<Disposal>(data[24]),
        .blends = data[25] != 0};
  }

  io::Image decode(const Subimage& subimage) const {
    io::Bytes header(header_.begin(), header_.end());
    std::copy(subimage.size_field.begin(), subimage.size_field.end(), header.begin());
    io::Bytes png = io::to_bytes(signature);
    append_chunk(png, {"IHDR", header});
    for (const Chunk& chunk : colour_chunks_) append_chunk(png, chunk);
    for (const io::ByteView data : subimage.data) append_chunk(png, {"IDAT", data});
    append_chunk(png, {"IEND", {}});
    return io::decode_image(png, path_);
  }

  int count() const override { return static_cast<int>(subimages_.size()); }

  Frame make(int index) override {
    const Subimage& subimage = subimages_[index];
    const io::Rect& area = subimage.area;
    const io::Image before = crop(canvas_, area);
    io::Image image = decode(subimage);
    if (subimage.blends) {
      std::transform(image.pixels.begin(), image.pixels.end(), before.pixels.begin(), image.pixels.begin(),
                     over);
    }
    paste(image, bounds(image), canvas_, area.x, area.y);
    Frame frame{canvas_, subimage.duration_ms, path_};

    if (subimage.disposal == Disposal::background) clear(canvas_, area);
    if (subimage.disposal == Disposal::previous) paste(before, bounds(before), canvas_, area.x, area.y);
    return frame;
  }

  io::Bytes file_;
  std::string path_;
  io::ImageSize size_;
  io::ByteView header_;
  std::vector<Chunk> colour_chunks_;
  std::vector<Subimage> subimages_;
  io::Image canvas_;
};

}  // namespace

bool is_apng(io::ByteView file) {
  for (const Chunk& chunk : chunks_of(file)) {
    if (chunk.type == "acTL") return true;
    if (chunk.type == "IDAT") break;
  }
  return false;
}

std::unique_ptr<FrameSource> open_apng(io::Bytes file, const std::string& path) {
  return std::make_unique<ApngSource>(std::move(file), path);
}

}  // namespace zoetrope::patch
