"""Times each kind of picture, and what the package adds to a call of the C API.

Needs numpy, pygame-ce, pycairo and pillow. Each figure is the best of 30 runs.
"""

import timeit
from collections.abc import Callable
from functools import partial

import cairo
import numpy as np
import puddle_vignette as pv
import pygame
from PIL import Image


def seconds(call: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(call, number=number, repeat=30)) / number


def pictures(width: int, height: int) -> dict[str, object]:
    """Opaque pictures of each kind. The first is what the others are compared with."""
    rgba = np.full((height, width, 4), (58, 92, 70, 255), np.uint8)
    rgb = rgba[..., :3].copy()
    return {
        "NumPy RGBA": rgba.copy(),
        "NumPy RGB, OpenCV BGR": pv.Target(rgb.copy(), order="BGR"),
        "pygame, 32-bit": pygame.Surface((width, height), 0, 32),
        "pygame, 24-bit": pygame.Surface((width, height), 0, 24),
        "Cairo": cairo.ImageSurface(cairo.FORMAT_RGB24, width, height),
        "Pillow RGBA (copied)": Image.fromarray(rgba).copy(),
        "Pillow RGB (copied)": Image.fromarray(rgb),
        "NumPy, mirrored (copied)": np.fliplr(rgb.copy()),
    }


def main() -> None:
    puddle = pv.Scene([pv.Group(1, [(0, 0, 20)])])
    out_of_view = pv.Scene([pv.Group(1, [(1e6, 0, 20)])])  # the library has next to nothing to do
    print("At 1920x1080, with each time as a share of the first vignette's:")
    print(f"  {'':26}{'vignette':>20}{'puddle of radius 20':>22}{'nothing in view':>18}")
    unit = 0.0
    for name, picture in pictures(1920, 1080).items():
        vignette = seconds(partial(pv.draw_vignette, picture))
        small, nothing = (seconds(partial(pv.render_warp_puddles, picture, each), 10) for each in (puddle, out_of_view))
        unit = unit or vignette
        print(
            f"  {name:26}{vignette * 1e3:10.2f} ms {vignette / unit:6.2f}"
            f"{small * 1e3:12.2f} ms {small / unit:6.2f}{nothing * 1e6:15.0f} µs"
        )

    print("A Scene of 10,000 members:")
    members = np.random.default_rng(0).uniform(1, 100, (10_000, 4))
    for name, group in ("from an array", pv.Group(1, members)), ("from lists", pv.Group(1, members.tolist())):
        print(f"  {name:28}{seconds(partial(pv.Scene, [group]), 5) * 1e3:8.2f} ms")


if __name__ == "__main__":
    main()
