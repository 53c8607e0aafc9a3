zoetrope_use_headers(doctest ENTRIES doctest GIT https://github.com/doctest/doctest.git TAG v2.4.9)
