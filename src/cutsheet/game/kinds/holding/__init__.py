"""What a box holds: `things` measures each component, `packing` fits cuboids in a cuboid, and `room` sizes a box or
judges one that has a `size`."""
