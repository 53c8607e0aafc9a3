zoetrope_use_headers(glm ENTRIES glm GIT https://github.com/g-truc/glm.git TAG 0.9.9.8)

# Our headers include it, so a user of the installed package needs a copy too.
target_link_libraries(dep_glm INTERFACE $<INSTALL_INTERFACE:glm::glm>)
set_property(TARGET dep_glm PROPERTY ZOETROPE_LOOKUPS "find_dependency(glm CONFIG)")
