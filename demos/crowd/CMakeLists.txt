zoetrope_demo(crowd LINK vat grass ASSETS bat.glb scenery.glb tiger.glb PLAYERS three godot)
