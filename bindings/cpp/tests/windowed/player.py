"""Plays the SDL2 game from outside: real key presses in, screenshots and its printed state out."""

import queue
import threading
from types import SimpleNamespace

from desktop import PATIENCE, active_window, screenshot, xdotool


class Player:
    """Drives a game that was started with --paused, in the active window."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line) for line in process.stdout], daemon=True).start()
        self.state = None
        self.wait(lambda state: state.width and state.focus)
        self.window = active_window()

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
        return screenshot(self.window)

    def quit(self):
        xdotool("key", "Escape")
        assert self.process.wait(PATIENCE) == 0
