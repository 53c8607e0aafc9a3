zoetrope_library(editor SOURCES editor PUBLIC rig)
target_include_directories(zoetrope_editor INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
zoetrope_demo(tiger LINK anim editor grass_runtime ASSETS tiger.json chick.json)
