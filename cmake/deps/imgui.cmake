# Dear ImGui's core alone: app/ui feeds it input and draws it through the shared renderer.
set(ZOETROPE_IMGUI_SOURCE "" CACHE PATH "A Dear ImGui source folder to use instead of the system's package")
set(ZOETROPE_IMGUI_PREFIX "" CACHE PATH "Or where a built one is installed, as by conda-forge or vcpkg")
set(source "${ZOETROPE_IMGUI_SOURCE}")
if(ZOETROPE_IMGUI_PREFIX)
  # Not through its CMake config file, which wants the libraries of every backend.
  find_library(ZOETROPE_IMGUI_LIBRARY imgui PATHS "${ZOETROPE_IMGUI_PREFIX}/lib" REQUIRED NO_DEFAULT_PATH)
  set(ZOETROPE_imgui_INCLUDE "${ZOETROPE_IMGUI_PREFIX}/include")
  zoetrope_use_headers(imgui ENTRIES imgui.h imconfig.h)
  target_link_libraries(dep_imgui INTERFACE "${ZOETROPE_IMGUI_LIBRARY}")
  return()
elseif(NOT source)
  zoetrope_use_package(imgui imgui found)
  if(found)
    # Debian builds it on FreeType without saying so in imgui.pc.
    zoetrope_use_package(imgui freetype2 found)
    return()
  endif()
  zoetrope_fetch_source(source DEBIAN imgui GIT https://github.com/ocornut/imgui.git TAG v1.90.1)
endif()

# Debian's source refers to stb's headers instead of carrying them.
zoetrope_use_headers(imgui ENTRIES stb_truetype.h stb_rect_pack.h stb_textedit.h SUFFIXES stb
                     GIT https://github.com/nothings/stb.git TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
set(files imgui imgui_draw imgui_tables imgui_widgets)
list(TRANSFORM files REPLACE ".+" "${source}/\\0.cpp")
zoetrope_use_sources(imgui SOURCES ${files} INCLUDE "${source}" "${Zoetrope_BINARY_DIR}/deps/imgui"
                     DEFINE IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW IMGUI_DISABLE_DEBUG_TOOLS)
