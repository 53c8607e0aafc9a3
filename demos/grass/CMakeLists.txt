zoetrope_demo(grass LINK anim grass vat_runtime PLAYERS three)
