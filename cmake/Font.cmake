# Puts the panels' font, Roboto (Apache 2.0), in the build folder as ZOETROPE_PANEL_FONT.
find_file(ZOETROPE_ROBOTO Roboto-Regular.ttf PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)
set(font "${ZOETROPE_ROBOTO}")
if(NOT font)
  zoetrope_fetch_source(font GIT https://github.com/ocornut/imgui.git TAG v1.90.1)
  string(APPEND font /misc/fonts/Roboto-Medium.ttf)
endif()

set(ZOETROPE_PANEL_FONT "${CMAKE_CURRENT_BINARY_DIR}/panel.ttf")
find_program(ZOETROPE_HB_SUBSET hb-subset NO_CMAKE_FIND_ROOT_PATH)
if(ZOETROPE_HB_SUBSET)
  # Latin, Greek, Cyrillic and punctuation, as in ui/fonts.cpp: a sixth of the whole font's size.
  set(command "${ZOETROPE_HB_SUBSET}" --unicodes=20-17F,370-45F,2010-2026,2212 --layout-features= --no-hinting
              "--output-file=${ZOETROPE_PANEL_FONT}" "${font}")
else()
  set(command "${CMAKE_COMMAND}" -E copy "${font}" "${ZOETROPE_PANEL_FONT}")
endif()
add_custom_command(OUTPUT "${ZOETROPE_PANEL_FONT}" COMMAND ${command} DEPENDS "${font}" VERBATIM)
