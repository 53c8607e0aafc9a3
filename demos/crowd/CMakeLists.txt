zoetrope_demo(crowd LINK vat vat_baselines grass_runtime ASSETS bat.glb scenery.glb tiger.glb PLAYERS three godot)
zoetrope_favour_size(zoetrope-crowd EXCEPT flock.cpp herd.cpp stampede.cpp)
