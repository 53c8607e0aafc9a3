zoetrope_use_headers(json ENTRIES nlohmann GIT https://github.com/nlohmann/json.git TAG v3.11.2 SUBDIR include)
