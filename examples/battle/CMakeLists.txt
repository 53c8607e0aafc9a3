# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where Zoetrope is installed> && cmake --build build
cmake_minimum_required(VERSION 3.24)
project(Battle LANGUAGES CXX)

find_package(Zoetrope 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(battle battle.cpp)
target_link_libraries(battle PRIVATE Zoetrope::vat Zoetrope::grass_runtime SDL2::SDL2)
