# Shared by the biospheres and their cards. `id` names the drawing, and `terrain` an icon and a colour.
- id: aquater
  name: Aquater
  terrain: water
  resources: Fishing and algae
  instability: Colossal high tides
  motto: One ocean, and a few islands that the tide has not found.
- id: hydralus
  name: Hydralus
  terrain: water
  resources: Fishing and algae
  instability: Colossal high tides
  motto: All its currents wind down to a single whirlpool.
- id: nomadian
  name: Nomadian
  terrain: desert
  resources: Mining and stone
  instability: Obliterating wind storms
  motto: The dunes walk by night, and no map lasts a week.
- id: orelian
  name: Orelian
  terrain: desert
  resources: Mining and stone
  instability: Obliterating wind storms
  motto: Red rock, old craters and a ring of drifting ore.
- id: taiga
  name: Taiga
  terrain: forest
  resources: Hunting and lumber
  instability: Mass plant eradication
  motto: Green from pole to pole, for as long as the roots hold.
