# Headers alone. Each user compiles what it needs with static linkage, so a game's own stb cannot clash with ours.
zoetrope_use_headers(stb ENTRIES stb_image.h stb_rect_pack.h stb_truetype.h SUFFIXES stb
                     GIT https://github.com/nothings/stb.git TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
