zoetrope_library(anim PUBLIC io dep::glm PRIVATE dep::meshoptimizer dep::draco HEADERS gltf model pose)
zoetrope_favour_size(FILES gltf/write.cpp gltf/read_scene.cpp gltf/read_materials.cpp gltf/read_clips.cpp)
