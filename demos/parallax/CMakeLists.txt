zoetrope_demo(parallax LINK tiles ASSETS meadow.png meadow.json islands.png islands.json)
