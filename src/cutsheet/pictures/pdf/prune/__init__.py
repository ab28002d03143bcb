"""Cuts a page down to what shows in a window, so that a card carries nothing of its neighbours.

`reading` turns a page's instructions into marks, once. `writing` writes those that reach a window as new instructions,
so nothing gets through that was not understood. `part` caches the result, and puts it into a file."""
