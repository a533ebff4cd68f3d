"""Starts programs on the X server, and looks at their windows."""

import contextlib
import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab
from support import run

PATIENCE = 30  # seconds; only a failure waits this long


def eventually(probe):
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def xdotool(*arguments):
    return run("xdotool", *map(str, arguments)).strip()


@contextlib.contextmanager
def started(*command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def active_window():
    return eventually(lambda: subprocess.getoutput("xdotool getactivewindow 2>/dev/null"))


def screenshot(window):
    # `xdotool getwindowgeometry` counts the frame twice.
    info = dict(line.strip().partition(":")[::2] for line in run("xwininfo", "-id", window).splitlines())
    x, y = (int(info[f"Absolute upper-left {axis}"]) for axis in "XY")
    return np.asarray(ImageGrab.grab((x, y, x + int(info["Width"]), y + int(info["Height"]))), dtype=int)
