"""Plays the SDL2 game from outside: real key presses in, screenshots and its printed state out."""

import contextlib
import os
import queue
import subprocess
import threading
import time
from types import SimpleNamespace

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


class Player:
    """Drives a game that was started with --paused, in the active window."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line) for line in process.stdout], daemon=True).start()
        self.state = None
        self.wait(lambda state: state.width and state.focus)
        self.window = eventually(lambda: subprocess.getoutput("xdotool getactivewindow 2>/dev/null"))

    def wait(self, condition):
        while not (self.state and condition(self.state)):
            fields = (field.split("=") for field in self.lines.get(timeout=PATIENCE).split())
            self.state = SimpleNamespace(**{name: float(value) for name, value in fields})
        return self.state

    def advance(self, ticks, *held):
        """Holds the keys for this many ticks."""
        until = self.state.tick + ticks
        presses = ["key", "--delay", 0, *["period"] * ticks]
        xdotool(*(["keydown", *held, *presses, "keyup", *held] if held else presses))
        assert self.wait(lambda state: state.tick >= until).tick == until
        return self.state

    def creep(self, key, until):
        for _ in range(20):
            if until(self.advance(1, key, "Shift_L")):
                return
        raise AssertionError(f"still at {self.state}")

    def screenshot(self):
        # `xdotool getwindowgeometry` counts the frame twice.
        info = dict(line.strip().partition(":")[::2] for line in run("xwininfo", "-id", self.window).splitlines())
        x, y = (int(info[f"Absolute upper-left {axis}"]) for axis in "XY")
        return np.asarray(ImageGrab.grab((x, y, x + int(info["Width"]), y + int(info["Height"]))), dtype=int)

    def quit(self):
        xdotool("key", "Escape")
        assert self.process.wait(PATIENCE) == 0
