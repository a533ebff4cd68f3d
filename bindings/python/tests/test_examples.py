"""The examples, and the snippets of the docs."""

import re
import runpy

import numpy as np
import puddle_vignette as pv
import pygame
import pytest
from PIL import Image
from support import ROOT, noise, run_python

EXPORT = ROOT / "examples/python/export.py"
PREVIEW = ROOT / "examples/python/preview.py"
SNIPPETS = [
    pytest.param(code, id=f"{page}-{index}")
    for page in ("docs/python.md", "bindings/python/README.md")
    for index, code in enumerate(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
]


@pytest.mark.parametrize("code", SNIPPETS)
def test_a_snippet_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(noise(3)).save("level.png")
    exec(code, {"pv": pv})


def test_export_a_frame(tmp_path):
    Image.new("P", (160, 90), (200, 200, 200)).save(tmp_path / "level.gif")
    assert run_python(EXPORT, "out.png", "--background", "level.gif", "--vignette", 50, cwd=tmp_path).returncode == 0
    with Image.open(tmp_path / "out.png") as frame:
        assert frame.size == (160, 90)
        assert frame.getpixel((0, 0)) == pytest.approx((100, 100, 100), abs=3)
        red, green, blue = frame.getpixel((100, 49))
        assert blue > max(red, green)


@pytest.mark.parametrize("name", ["out.gif", "out.webp", "out.png"])
def test_export_an_animation(tmp_path, name):
    result = run_python(EXPORT, name, "--seconds", 1, "--fps", 6, "--size", "160x90", cwd=tmp_path)
    assert "6/6" in result.stderr
    with Image.open(tmp_path / name) as animation:
        assert animation.n_frames == 6
        outside = animation.convert("RGB").getpixel((60, 5))
        animation.seek(3)
        assert max(animation.convert("RGB").getpixel((60, 5))) < 12 < min(outside)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("out.jpg --seconds 1", "must end in"), ("out.png --background no.png", "no.png"), ("out.png --time nan", "time")],
)
def test_export_refuses_without_a_traceback(tmp_path, arguments, message):
    result = run_python(EXPORT, *arguments.split(), cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_preview_played_by_script(monkeypatch):
    """Walks right into the large puddle, back out, and then turns the vignette off and adds a puddle."""
    shots, held = [], set()

    class Keys:
        def __getitem__(self, key):
            return key in held

    class Clock:
        def tick(self, fps):
            return 100

    def play():
        for key, frames in (None, 1), (pygame.K_d, 10), (pygame.K_LEFT, 12):
            held.clear()
            held.add(key)
            yield from range(frames)
            shots.append(pygame.surfarray.array3d(pygame.display.get_surface()))
        held.clear()
        for _ in range(7):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_MINUS, unicode="-"))
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(600, 100)))
        yield
        shots.append(pygame.surfarray.array3d(pygame.display.get_surface()))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        yield

    script = play()
    next(script)
    monkeypatch.setattr(pygame.key, "get_pressed", Keys)
    monkeypatch.setattr(pygame.time, "Clock", Clock)
    monkeypatch.setattr(pygame.display, "flip", lambda: next(script))
    runpy.run_path(str(PREVIEW), run_name="__main__")

    outside, inside, out_again, changed = (np.median(shot[1090:, 40:60], axis=(0, 1)) for shot in shots)
    assert 0 == inside[1] < outside[1] == pytest.approx(out_again[1], abs=2)
    assert tuple(changed) == (58, 92, 70)
    assert shots[2][600, 100].argmax() == 1
    assert shots[3][600, 100].argmax() == 2
