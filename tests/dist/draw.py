"""Draws and saves the picture of draw.c."""

from pathlib import Path

import puddle_vignette as pv

rgba = bytearray(320 * 180 * 4)
target = pv.Target(rgba, size=(320, 180), alpha="premultiplied")
pv.render_warp_puddles(target, [pv.Group(1, [pv.Member(0, 0, 60, color_seed=7)])], time=1.5, vignette=True)
Path("picture").write_bytes(rgba)
