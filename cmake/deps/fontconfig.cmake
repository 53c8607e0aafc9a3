# Optional: it finds the system's font for a character that the panels' own lacks.
zoetrope_use_package(fontconfig fontconfig found)
if(found)
  target_compile_definitions(dep_fontconfig INTERFACE ZOETROPE_HAS_FONTCONFIG)
endif()
