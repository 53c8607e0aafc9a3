# Games outside the project. They take the installed package, or with -DZOETROPE_URL=... a git repository.
cmake_minimum_required(VERSION 3.24)
project(Game LANGUAGES CXX)

if(ZOETROPE_URL)
  include(FetchContent)
  FetchContent_Declare(Zoetrope GIT_REPOSITORY "${ZOETROPE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Zoetrope)
else()
  find_package(Zoetrope 0.1 REQUIRED)
endif()

# A game for each of our targets in LINKS, under that target's name.
add_library(host OBJECT main.cpp own_state.cpp ${MORE_SOURCES})
target_link_libraries(host PUBLIC Zoetrope::gl EGL GLESv2)
foreach(target IN LISTS LINKS)
  string(REGEX REPLACE "^tiles$" tiled source ${target})
  string(REPLACE _runtime "" source ${source})
  add_executable(${target} ${source}.cpp)
  target_link_libraries(${target} PRIVATE host Zoetrope::${target})
endforeach()

if(vat IN_LIST LINKS)
  add_executable(island island.cpp own_state.cpp)
  target_link_libraries(island PRIVATE Zoetrope::vat Zoetrope::grass_runtime EGL GLESv2)
endif()
