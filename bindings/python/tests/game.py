"""The least of programs, for each way of installing and freezing. It draws, and prints a hash of the pixels."""

import hashlib

import puddle_vignette as pv

pixels = bytearray(b"\x80" * 200 * 100 * 3)
pv.render_warp_puddles(pv.Target(pixels, size=(200, 100), order="RGB"), [pv.Group(1, [(0, 0, 30)])], vignette=True)
assert len(set(pixels)) > 100
print(hashlib.sha256(pixels).hexdigest())
