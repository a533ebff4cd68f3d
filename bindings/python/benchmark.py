"""Times what the package adds to a call of the C API, and what the pictures that need a copy cost.

Needs numpy, pygame-ce, pycairo and pillow. Each figure is the best of several runs.
"""

import ctypes
import timeit
from collections.abc import Callable
from functools import partial

import cairo
import numpy as np
import puddle_vignette as pv
import pygame
from PIL import Image

CALL_BUDGET = 20e-6


def seconds(call: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=30)) / number


def in_place(width: int, height: int) -> dict[str, object]:
    return {
        "NumPy RGBA": np.full((height, width, 4), 255, np.uint8),
        "NumPy, cropped and flipped": np.full((height, width + 2, 4), 255, np.uint8)[::-1, 1:-1],
        "pygame, 32-bit": pygame.Surface((width, height), 0, 32),
        "Cairo": cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height),
        "bytearray": pv.Target(bytearray(width * height * 4), size=(width, height)),
        "ctypes array": (ctypes.c_uint8 * 4 * width * height)(),
    }


def copied(width: int, height: int) -> dict[str, object]:
    return {
        "NumPy RGB, OpenCV BGR": pv.Target(np.zeros((height, width, 3), np.uint8), order="BGR"),
        "Pillow RGBA": Image.new("RGBA", (width, height)),
        "Pillow RGB": Image.new("RGB", (width, height)),
        "pygame, 24-bit": pygame.Surface((width, height), 0, 24),
    }


def main() -> None:
    # The scene is out of view, so the library has next to nothing to do, and the whole call counts as overhead.
    scene, camera = pv.Scene([pv.Group(1, [(1e6, 0, 50)])]), pv.Camera(zoom=2)
    print("A call with a prepared scene:")
    slowest = 0.0
    for name, picture in in_place(16, 16).items():
        took = seconds(partial(pv.render_warp_puddles, picture, scene, time=1.5, camera=camera), 100)
        slowest = max(slowest, took)
        print(f"  {name:28}{took * 1e6:8.1f} µs")
    print(f"  {'within' if slowest < CALL_BUDGET else 'OVER'} the budget of {CALL_BUDGET * 1e6:.0f} µs")

    print("The copy and write-back at 1920x1080:")
    for name, picture in copied(1920, 1080).items():
        print(f"  {name:28}{seconds(partial(pv.render_warp_puddles, picture, scene), 1) * 1e3:8.1f} ms")

    print("A Scene of 10,000 members:")
    members = np.random.default_rng(0).uniform(1, 100, (10_000, 4))
    for name, group in ("from an array", pv.Group(1, members)), ("from lists", pv.Group(1, members.tolist())):
        print(f"  {name:28}{seconds(partial(pv.Scene, [group]), 5) * 1e3:8.2f} ms")


if __name__ == "__main__":
    main()
