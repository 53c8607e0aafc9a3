zoetrope_demo(crowd LINK vat ASSETS bat.glb scenery.glb tiger.glb)
