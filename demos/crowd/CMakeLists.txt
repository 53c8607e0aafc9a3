zoetrope_demo(crowd LINK vat vat_baselines grass_runtime ASSETS bat.glb scenery.glb tiger.glb PLAYERS three godot)

set(castle "${PROJECT_SOURCE_DIR}/assets/crowd/siege")
file(GLOB builders CONFIGURE_DEPENDS "${castle}/*.cpp")
target_sources(zoetrope-crowd PRIVATE ${builders})
target_include_directories(zoetrope-crowd PRIVATE "${castle}")
zoetrope_favour_size(zoetrope-crowd EXCEPT flock.cpp herd.cpp stampede.cpp)
