"""What shows on a face, and what is hidden. Layout, low ink and the renderers all ask here.

A face is a `Stack` of `Mark`s, which tells what lies over and under each. It answers from boxes and a few points where
it can, and else from exact `regions`. `hidden` uses it to take out what cannot be seen. `culling` then takes out of a
page whatever lies outside its clips, each of which is a `Window`.
"""
