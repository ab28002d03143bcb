# Square, so that straight cuts free them. The back of an inventory counter adds a whole track.
kind: token
size: 0.5in
data:
  - {id: raw-food, count: 2, icon: food, ground: cream, color: forest, laps: yes}
  - {id: processed-food, count: 2, icon: processed, ground: forest, color: cream, laps: yes}
  - {id: raw-resources, count: 2, icon: resource, ground: cream, color: desert, laps: yes}
  - {id: refined-resources, count: 2, icon: refined, ground: desert, color: cream, laps: yes}
  - {id: last-collection, count: 4, icon: basket, ground: pale-gold, color: ink}
  - {id: project, count: 16, icon: unfinished, ground: water, color: cream}
front: [{use: perilous-planet/counter, with: {plus: ""}}]
back: [{use: perilous-planet/counter, with: {plus: "${rules.stores if laps else ''}"}}]
