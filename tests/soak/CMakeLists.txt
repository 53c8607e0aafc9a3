# Each demo's own objects, linked with run.cpp in place of the desktop host, and one or two files for it to open.
set(crowd_files sources/creature.glb bake)
set(grass_files meadow.json sources/frames/f1.png)
set(tiger_files rig.json)
set(patch_files sources/frames pack-cells)
set(parallax_files sources/map.tmx)

# What takes a software renderer long to draw is left out; the render tests check it for leaked objects.
set(crowd_options --no-backdrop --no-impostors --count 20)
set(grass_options --blades 10000)
set(tiger_options --no-grass)

add_library(soak_host OBJECT run.cpp)
zoetrope_link(soak_host PUBLIC app)
foreach(demo IN LISTS ZOETROPE_DEMO_NAMES)
  add_executable(soak-${demo} $<TARGET_OBJECTS:zoetrope-${demo}>)
  get_target_property(libraries zoetrope-${demo} LINK_LIBRARIES)
  target_link_libraries(soak-${demo} PRIVATE soak_host ${libraries})
  add_test(NAME soak.${demo} COMMAND soak-${demo} ${${demo}_files} --size 64x48 --msaa 0 --no-ui --paused ${${demo}_options}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/../formats/v1")
  # llvmpipe's threads hold megabytes for as long as they happen to be behind, which would read as a leak.
  set_tests_properties(soak.${demo} PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
endforeach()
