zoetrope_use_headers(cli11 ENTRIES CLI GIT https://github.com/CLIUtils/CLI11.git TAG v2.1.2 SUBDIR include)
