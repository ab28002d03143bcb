"""What shows on a face, and what is hidden. Layout, low ink and the renderers all ask here.

A `MarkStack` holds what a face paints, and tells what lies over and under each mark. It answers from boxes and a few
points where it can, and else from exact `regions`. `hidden` uses it to take out what cannot be seen. `culling` then
takes out of a page whatever lies outside its clips, each of which is a `Window`.
"""
