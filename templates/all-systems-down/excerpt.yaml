# Seven tiles for an example. `tiles` lists the centre, then its neighbours clockwise from the top.
- hexgrid: 1
  gap: 0.3mm
  each:
    - piece: ${tiles[cell.index].piece}
      side: ${tiles[cell.index].get('side', 'front')}
      rotate: ${tiles[cell.index].get('rotate', 0)}
