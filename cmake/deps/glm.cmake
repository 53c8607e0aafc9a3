zoetrope_use_headers(glm ENTRIES glm GIT https://github.com/g-truc/glm.git TAG 0.9.9.8)
