# Round tokens, the same on both sides.
kind: token
shape: circle
size: 25mm
data:
  - {name: Coin, value: 1, count: 10, color: "#b9770e"}
  - {name: Coin, value: 5, count: 4, color: "#6c3483"}
front: token
back: token
