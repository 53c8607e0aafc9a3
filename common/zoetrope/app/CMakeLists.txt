zoetrope_library(app SOURCES . files input loop options tour ui SHADERS ui/*
                 PUBLIC io_zip scene dep::imgui dep::fmt dep::json PRIVATE dep::sdl2 dep::gles)
set(sources hosts/window.cpp)
if(EMSCRIPTEN)
  list(APPEND sources hosts/browser.cpp hosts/query.cpp)
elseif(WIN32 OR APPLE)
  list(APPEND sources hosts/desktop.cpp hosts/hidden.cpp)
else()
  # The hidden window is compiled here too, though not linked, so that it is kept working.
  list(APPEND sources hosts/desktop.cpp hosts/headless.cpp)
  add_library(zoetrope_hidden_host OBJECT hosts/hidden.cpp)
  target_link_libraries(zoetrope_hidden_host PRIVATE zoetrope_app)
  zoetrope_warn(zoetrope_hidden_host)
endif()
target_sources(zoetrope_app PRIVATE ${sources})
if(EMSCRIPTEN)
  # Compiled one by one, since clang-tidy finds them in no other build.
  set_source_files_properties(hosts/browser.cpp hosts/query.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(zoetrope_app PRIVATE hosts/command_line.cpp hosts/folder_storage.cpp hosts/system_fonts.cpp)
  zoetrope_link(zoetrope_app PRIVATE dep::cli11 dep::fontconfig dep::stb)
  set_source_files_properties(hosts/command_line.cpp PROPERTIES
                              COMPILE_DEFINITIONS "ZOETROPE_VERSION=\"${PROJECT_VERSION}\"")
endif()

include("${PROJECT_SOURCE_DIR}/cmake/Font.cmake")
zoetrope_embed(zoetrope_app FUNCTION zoetrope::app::ui::embedded_fonts BASE "${CMAKE_CURRENT_BINARY_DIR}"
               FILES "${ZOETROPE_PANEL_FONT}")

zoetrope_favour_size(zoetrope_app built_imgui)

if(EMSCRIPTEN)
  set(library "${PROJECT_SOURCE_DIR}/web/emscripten-library.js")
  set_property(TARGET zoetrope_app PROPERTY INTERFACE_LINK_DEPENDS "${library}")
  target_link_options(zoetrope_app INTERFACE "--js-library=${library}" -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                      ${ZOETROPE_MODULE_OPTIONS})
endif()
