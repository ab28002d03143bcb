# The two players. `pattern` tells their rings apart without colour.
- {id: gold, name: Gold, pattern: beaded}
- {id: silver, name: Silver, pattern: barred}
