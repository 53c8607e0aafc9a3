// Tells a file of the wrong kind from a damaged one, once a demo has failed to open it.
#pragma once

#include "zoetrope/app/demo.hpp"

namespace zoetrope::app {

/// The error to give in place of the loader's, if none of the inputs is of a kind that the demo takes.
std::optional<io::Error> wrong_kind(const io::Inputs& inputs, const DemoInfo& info);

/// Whether `extension` is in a list such as ".glb,.gltf".
bool lists_extension(std::string_view list, std::string_view extension);

/// Whether a page must fetch the Draco decoder before the demo can open this file or zip.
bool needs_draco(const std::string& path, io::ByteView contents, const DemoInfo& info);

}  // namespace zoetrope::app
