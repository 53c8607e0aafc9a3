zoetrope_demo(grass LINK grass vat)
