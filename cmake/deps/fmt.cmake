# Stands in for std::format, which GCC 12 and Emscripten 3 lack.
zoetrope_use_headers(fmt ENTRIES fmt GIT https://github.com/fmtlib/fmt.git TAG 9.1.0 SUBDIR include)
zoetrope_use_implementation(fmt "#include <fmt/format-inl.h>
namespace fmt::detail {
template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);
template auto thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
}")
