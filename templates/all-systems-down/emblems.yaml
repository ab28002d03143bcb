# The six systems in a row.
- gap: 2.4mm
  align: center
  row:
    - {icon: "${system.id}", for: system in components.systems.rows, color: "${system.id}"}
