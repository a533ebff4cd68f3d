"""Frozen: a program written for release 0.1. Never edit this folder.

Run with that release, it wrote objects.pickle: its objects under three pickle protocols, and the pixels that they draw.
"""

import pickle
from pathlib import Path

import puddle_vignette as pv


def make_objects():
    groups = [
        pv.Group(-5_000_000_000, [pv.Member(-12, -6, 11, 7), (1, 3, 8, 4_000_000_000)]),
        pv.Group(2, [pv.Member(22, 10, 6)], (16, 4, 28, 16)),
    ]
    return {
        "vignette": pv.VignetteStyle(
            color=(0.3, 0.1, 0.2),
            center_x=0.4,
            center_y=0.6,
            inner_radius=0.1,
            outer_radius=0.9,
            roundness=0.5,
            smoothness=0.7,
            dither=True,
        ),
        "puddles": pv.PuddleStyle(
            halo="#ff800099",
            glow=(0, 1, 0.5, 0.3),
            edge=(1, 1, 0, 0.8),
            arc=pv.Color(0, 0.5, 1),
            nebula_base=(0.1, 0, 0),
            nebula_primary=(0, 0.6, 0),
            nebula_secondary=(0.5, 0.5, 0),
            nebula_accent=(0, 0.4, 0.4),
            nebula_seed=99,
            arcs_per_member=9,
            halo_reach=1.8,
            glow_width=5,
            edge_width=1,
            arc_width=2.5,
            pulse_depth=0.4,
            ripple_alpha=0.7,
            merge_rims=True,
        ),
        "camera": pv.Camera(2, -1, 0.8, 0.3, 1.25, True),
        "groups": groups,
        "scene": pv.Scene(groups),
        "target": pv.Target(
            bytearray(b"\x60" * 260 * 40), size=(64, 40), stride=260, order="BGRA", alpha="layer", bottom_up=True
        ),
        "clip": pv.Rect(5, 3, 50, 30),
        "render": pv.render_warp_puddles,
        "error": pv.LimitError("too large"),
    }


def draw(objects):
    pv.set_vignette_style(objects["vignette"])
    pv.set_puddle_style(objects["puddles"])
    render, target, camera = objects["render"], objects["target"], objects["camera"]
    render(target, objects["groups"], time=1.5, camera=camera, clip=objects["clip"])
    render(target, objects["scene"], time=12.3, camera=camera, active_group_id=2, warp_t=0.4, vignette=True)
    return bytes(target.picture)


if __name__ == "__main__":
    assert pv.__version__ == "0.1.0"
    stored = {protocol: pickle.dumps(make_objects(), protocol) for protocol in (2, 4, 5)}
    Path(__file__).with_name("objects.pickle").write_bytes(pickle.dumps((stored, draw(make_objects()))))
