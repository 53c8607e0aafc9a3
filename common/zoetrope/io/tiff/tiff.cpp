#include "zoetrope/io/tiff/tiff.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>

#include <fmt/format.h>
#include <tiffio.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io {

namespace {

/// An open file in memory, with libtiff's first complaint about it.
class Tiff {
 public:
  Tiff(ByteView file, std::string_view name) : file_(file), name_(name) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::file_bytes.most);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    handle_.reset(TIFFClientOpenExt(
        "TIFF", "r", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return of(self).file_.size(); }, nullptr, nullptr, options.get()));
    require(handle_ != nullptr);
  }
  Tiff(const Tiff&) = delete;
  Tiff& operator=(const Tiff&) = delete;

  TIFF* get() const { return handle_.get(); }

  void require(bool holds) const {
    if (!holds)
      throw Error(name_,
                  fmt::format("cannot be read as TIFF: {}", cause_[0] != 0 ? cause_ : "it is damaged"));
  }

  template <class Value>
  Value field(std::uint32_t tag, Value otherwise) const {
    TIFFGetField(get(), tag, &otherwise);
    return otherwise;
  }

  /// Null if the file lacks it. Some releases of libtiff know GDAL's tags, and others keep them as lists.
  const char* extra_tag(std::uint32_t tag) const {
    const TIFFField* known = TIFFFindField(get(), tag, TIFF_ANY);
    if (known == nullptr) return nullptr;
    std::uint32_t count = 0;
    const char* data = nullptr;
    TIFFFieldPassCount(known) != 0 ? TIFFGetField(get(), tag, &count, &data)
                                   : TIFFGetField(get(), tag, &data);
    return data;
  }

 private:
  static Tiff& of(void* self) { return *static_cast<Tiff*>(self); }

  static int note_error(TIFF* /*handle*/, void* self, const char* /*module*/, const char* format,
                        va_list values) {
    if (of(self).cause_[0] == 0) std::vsnprintf(of(self).cause_, sizeof cause_, format, values);
    return 1;
  }

  static tmsize_t read(thandle_t handle, void* out, tmsize_t count) {
    Tiff& self = of(handle);
    const ByteView rest = self.file_.subspan(std::min<toff_t>(self.at_, self.file_.size()));
    count = std::min(count, static_cast<tmsize_t>(rest.size()));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(out));
    self.at_ += count;
    return count;
  }

  static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    Tiff& self = of(handle);
    return self.at_ = offset + (origin == SEEK_CUR ? self.at_ : origin == SEEK_END ? self.file_.size() : 0);
  }

  ByteView file_;
  std::string_view name_;
  toff_t at_ = 0;
  char cause_[200] = {};
  std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

struct SampleType {
  int format;
  int bits;
  double (*read)(const std::uint8_t*);
};

template <class Value>
constexpr SampleType sample_type(int format) {
  return {format, 8 * sizeof(Value), [](const std::uint8_t* bytes) {
            Value value;
            std::memcpy(&value, bytes, sizeof value);
            return static_cast<double>(value);
          }};
}

SampleType sample_type_of(const Tiff& tiff, std::string_view name) {
  const int format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  for (const SampleType& type :
       {sample_type<std::uint8_t>(SAMPLEFORMAT_UINT), sample_type<std::uint16_t>(SAMPLEFORMAT_UINT),
        sample_type<std::uint32_t>(SAMPLEFORMAT_UINT), sample_type<std::int16_t>(SAMPLEFORMAT_INT),
        sample_type<std::int32_t>(SAMPLEFORMAT_INT), sample_type<float>(SAMPLEFORMAT_IEEEFP),
        sample_type<double>(SAMPLEFORMAT_IEEEFP)}) {
    if (type.format == format && type.bits == bits &&
        tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, 1) <= PHOTOMETRIC_RGB)
      return type;
  }
  throw Error(name, "must be a grey or RGB TIFF, of 8-, 16- or 32-bit integers or 32- or 64-bit floats");
}

/// Adds one band's samples to `sums`. A strip is read as a tile that is as wide as the image.
void add_band(const Tiff& tiff, const SampleType& type, int band, Raster<float>& sums,
              std::string_view name) {
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const bool planar =
      tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) != PLANARCONFIG_CONTIG;
  const auto strip_rows =
      std::min<std::uint32_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, sums.height), sums.height);
  const ImageSize tile =
      checked_size(tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH, 0) : sums.width,
                   tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH, 0) : strip_rows, name);
  const std::size_t sample_bytes = type.bits / 8;
  const std::size_t stride =
      sample_bytes * (planar ? 1 : tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1));
  limits::file_bytes.check(std::uint64_t{stride} * tile.width * tile.height, name);
  Bytes bytes(stride * tile.width * tile.height);
  const auto room = static_cast<tmsize_t>(bytes.size());
  for (int top = 0; top < sums.height; top += tile.height) {
    for (int left = 0; left < sums.width; left += tile.width) {
      tiff.require((tiled ? TIFFReadEncodedTile(tiff.get(), TIFFComputeTile(tiff.get(), left, top, 0, band),
                                                bytes.data(), room)
                          : TIFFReadEncodedStrip(tiff.get(), TIFFComputeStrip(tiff.get(), top, band),
                                                 bytes.data(), room)) > 0);
      for (int y = top; y < std::min(top + tile.height, sums.height); ++y) {
        const std::uint8_t* sample =
            &bytes[stride * tile.width * (y - top) + (planar ? 0 : band * sample_bytes)];
        for (int x = left; x < std::min(left + tile.width, sums.width); ++x)
          sums.at(x, y) += static_cast<float>(type.read(sample + stride * (x - left)));
      }
    }
  }
}

}  // namespace

bool is_tiff(ByteView file) {
  using namespace std::string_view_literals;
  const std::string_view start = as_text(file).substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Raster<float> decode_tiff(ByteView file, std::string_view name) {
  constexpr std::uint32_t geo_keys_tag = 34735;
  constexpr std::uint32_t no_data_tag = 42113;
  const Tiff tiff(file, name);
  const ImageSize size = checked_size(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH, 0),
                                      tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH, 0), name);
  const SampleType type = sample_type_of(tiff, name);
  const int photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const int bands = photometric == PHOTOMETRIC_RGB ? 3 : 1;
  tiff.require(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) >= bands);

  Raster<float> values(size.width, size.height);
  for (int band = 0; band < bands; ++band) add_band(tiff, type, band, values, name);

  constexpr float nothing = std::numeric_limits<float>::quiet_NaN();
  const char* mark = tiff.extra_tag(no_data_tag);
  const float no_data =
      mark != nullptr && TIFFFieldDataType(TIFFFindField(tiff.get(), no_data_tag, TIFF_ANY)) == TIFF_ASCII
          ? std::strtof(mark, nullptr)
          : nothing;
  // Wide numbers that stay as low as the Earth's heights are metres.
  constexpr float highest_m = 9000;
  const auto is_low = [](float value) { return value <= highest_m; };
  const auto is_low_or_void = [&](float value) { return is_low(value) || value == 65535; };
  const std::vector<float>& all = values.pixels;
  const bool is_metres =
      type.bits > 16 ||
      (type.bits == 16 && bands == 1 && std::all_of(all.begin(), all.end(), is_low_or_void) &&
       std::any_of(all.begin(), all.end(), [&](float value) { return value > 0 && is_low(value); }));
  const bool is_picture = type.format == SAMPLEFORMAT_UINT && !is_metres && mark == nullptr &&
                          tiff.extra_tag(geo_keys_tag) == nullptr;
  const float white = is_picture ? std::ldexp(1.0F, type.bits) - 1 : 1;
  for (float& value : values.pixels) {
    value /= static_cast<float>(bands);
    value = value == no_data                        ? nothing
            : photometric == PHOTOMETRIC_MINISWHITE ? 1 - value / white
                                                    : value / white;
  }
  const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  if (orientation > ORIENTATION_BOTLEFT) throw Error(name, "is stored turned on its side; save it upright");
  if (orientation >= ORIENTATION_BOTRIGHT) std::reverse(values.pixels.begin(), values.pixels.end());
  for (int y = 0;
       y < values.height && (orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTLEFT); ++y)
    std::reverse(&values.at(0, y), &values.at(0, y) + values.width);
  return values;
}

}  // namespace zoetrope::io
