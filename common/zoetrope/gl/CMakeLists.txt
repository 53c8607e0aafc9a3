zoetrope_library(gl SOURCES . SHADERS scene/*.glsl PUBLIC io_runtime PRIVATE dep::gles
                 HEADERS device host_state mesh program target)
zoetrope_favour_size(FILES host_state.cpp program.cpp shader_source.cpp target.cpp timer.cpp)
