# A game outside the project. It takes the installed package, or with -DZOETROPE_URL=... a git repository.
cmake_minimum_required(VERSION 3.24)
project(Game LANGUAGES CXX)

if(ZOETROPE_URL)
  include(FetchContent)
  FetchContent_Declare(Zoetrope GIT_REPOSITORY "${ZOETROPE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Zoetrope)
else()
  find_package(Zoetrope 0.1 REQUIRED)
endif()

add_executable(game main.cpp own_state.cpp ${MORE_SOURCES})
target_link_libraries(game PRIVATE Zoetrope::vat Zoetrope::grass Zoetrope::rig Zoetrope::patch Zoetrope::tiles EGL GLESv2)

add_executable(island island.cpp own_state.cpp)
target_link_libraries(island PRIVATE Zoetrope::vat Zoetrope::grass EGL GLESv2)
