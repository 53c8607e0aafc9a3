zoetrope_demo(patch LINK patch PLAYERS pixi godot)

set(art "${PROJECT_SOURCE_DIR}/assets/patch")
file(GLOB painters CONFIGURE_DEPENDS "${art}/*.cpp")
target_sources(zoetrope-patch PRIVATE ${painters})
target_include_directories(zoetrope-patch PRIVATE "${art}")
