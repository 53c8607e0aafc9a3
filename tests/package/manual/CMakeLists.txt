# Compiles the snippets that manual.test.js has written beside this file.
cmake_minimum_required(VERSION 3.24)
project(Manual LANGUAGES CXX)
find_package(Zoetrope 0.1 REQUIRED)

file(GLOB snippets *.cpp)
add_library(snippets OBJECT ${snippets})
target_link_libraries(snippets PRIVATE Zoetrope::vat Zoetrope::grass Zoetrope::rig Zoetrope::patch Zoetrope::tiles)
