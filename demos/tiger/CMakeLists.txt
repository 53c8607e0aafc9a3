zoetrope_demo(tiger LINK rig grass ASSETS tiger.json chick.json)
