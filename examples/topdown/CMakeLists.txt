# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where Zoetrope is installed> && cmake --build build
cmake_minimum_required(VERSION 3.24)
project(Topdown LANGUAGES CXX)

find_package(Zoetrope 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(topdown topdown.cpp)
target_link_libraries(topdown PRIVATE Zoetrope::tiles Zoetrope::patch SDL2::SDL2)
