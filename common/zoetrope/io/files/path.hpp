// Paths as UTF-8 text with forward slashes, handled without touching any disk.
#pragma once

#include <string>
#include <string_view>

namespace zoetrope::io {

/// "a/b.tar.GZ" gives "b.tar.GZ".
std::string_view file_name(std::string_view path);

/// "a/b.tar.GZ" gives "b.tar".
std::string_view stem(std::string_view path);

/// "a/b.tar.GZ" gives ".gz": in lower case, with its dot; empty if there is none.
std::string extension(std::string_view path);

/// "a/b.png" gives "a"; "b.png" gives "".
std::string_view parent(std::string_view path);

std::string join(std::string_view folder, std::string_view name);

/// Where `reference` points when the file `from` names it. Backslashes count as separators.
std::string resolve(std::string_view from, std::string_view reference);

/// A path as the system gave it, in the form that these functions take.
std::string portable_path(std::string path);

/// Without "." and, where a folder comes before it, "..".
std::string normalised(std::string_view path);

std::string lower_case(std::string_view text);

/// Orders names as people do: without regard to case, and "f2" before "f10".
bool natural_less(std::string_view a, std::string_view b);

}  // namespace zoetrope::io
