"""Opacity, styles and the other settings of a renderer."""

import dataclasses
import inspect
import math
import pickle

import numpy as np
import puddle_vignette as pv
import pygame
import pytest
from numpy.testing import assert_array_equal
from support import draw, expected, noise


def test_each_method_is_a_function_of_the_module_and_all_are_documented():
    methods = {name for name, _ in inspect.getmembers(pv.Renderer, inspect.isfunction) if not name.startswith("_")}
    assert methods - set(pv.__all__) == {"close"}
    assert [name for name in pv.__all__ if not getattr(pv, name).__doc__] == []


def test_opacity():
    assert pv.get_vignette_opacity() == pv.VIGNETTE_DEFAULT_OPACITY
    assert [pv.set_vignette_opacity(value) for value in (7, -1, np.float32(0.25), math.nan)] == [1, 0, 0.25, 0.25]
    with pytest.raises(TypeError):
        pv.set_vignette_opacity("0.5")


@pytest.mark.parametrize(
    ("url", "opacity"),
    [("game://é/?a=1&vignette=40#top", 0.4), ("?a=\0\udcff&vignette=25%", 0.25), ("?vignette=4\x000", 0.6), ("", 0.6)],
)
def test_opacity_from_a_url(url, opacity):
    pv.init_vignette_from_url(url)
    assert pv.get_vignette_opacity() == pytest.approx(opacity)


def test_renderers_keep_their_own_settings():
    with pv.Renderer() as renderer:
        renderer.set_vignette_opacity(0.1)
        renderer.set_puddle_style(pv.PuddleStyle(merge_rims=True))
        assert (pv.get_vignette_opacity(), pv.get_puddle_style()) == (0.6, pv.PuddleStyle())
        assert (draw(noise(), renderer) != expected(noise())).any()


def test_the_default_styles_are_the_librarys():
    assert (pv.get_vignette_style(), pv.get_puddle_style()) == (pv.VignetteStyle(), pv.PuddleStyle())


@pytest.mark.parametrize(
    ("get", "put", "changes"),
    [
        (pv.get_vignette_style, pv.set_vignette_style, {"color": "#301", "roundness": 1 / 3, "dither": True}),
        (
            pv.get_puddle_style,
            pv.set_puddle_style,
            {"arc": (1.1, -0.1, 0.3), "nebula_seed": 2**32 - 1, "merge_rims": 1},
        ),
    ],
)
def test_a_style_reads_back_as_it_was_set_until_none_resets_it(get, put, changes):
    default = get()
    style = dataclasses.replace(default, **changes)
    put(pickle.loads(pickle.dumps(style)))
    assert get() == style != default
    put(None)
    assert get() == default


def test_a_style_shows_the_numbers_that_were_typed():
    assert (pv.get_vignette_style().inner_radius, pv.get_puddle_style().halo.a) == (0.2, 0.45)


@pytest.mark.parametrize(
    "color",
    [
        (1, 0.2, 0),
        [1, 0.2, 0, 1],
        np.array([1, 0.2, 0], "f4"),
        "#ff3300",
        " F30F",
        pygame.Color(255, 51, 0).normalize(),
    ],
)
def test_colours_however_they_are_held(color):
    assert pv.PuddleStyle(halo=color).halo == pv.Color(1, 0.2, 0, 1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pv.PuddleStyle(halo=(255, 128, 0)), pv.InvalidError, "halo .* divide by 255"),
        (lambda: pv.PuddleStyle(halo=pygame.Color("black")), pv.InvalidError, "divide by 255"),
        (lambda: pv.PuddleStyle(halo="orange"), pv.InvalidError, "'orange' is not a colour"),
        (lambda: pv.PuddleStyle(halo=0.5), pv.InvalidError, "three or four numbers"),
        (lambda: pv.PuddleStyle(arc_width="2"), TypeError, "arc_width must be a number"),
        (lambda: pv.PuddleStyle(arcs_per_member=2**32 + 1), pv.LimitError, "arcs_per_member"),
        (lambda: pv.set_puddle_style(pv.PuddleStyle(halo_reach=9)), pv.InvalidError, "halo_reach"),
        (lambda: pv.set_puddle_style(pv.PuddleStyle(glow=(math.nan, 0, 0))), pv.InvalidError, "glow"),
        (lambda: pv.set_vignette_style(pv.PuddleStyle()), TypeError, "must be a VignetteStyle"),
        (lambda: pv.set_threads(-1), pv.InvalidError, "count is -1"),
        (lambda: pv.set_threads(257), pv.LimitError, "256"),
        (lambda: pv.init_vignette_from_url(None), TypeError, "url must be a str"),
        (lambda: draw(noise(), camera=pv.Camera(zoom=-1)), pv.InvalidError, "zoom"),
        (lambda: draw(noise(), camera=(0, 0)), TypeError, "camera must be a Camera"),
        (lambda: draw(noise(), active_group_id=2**64 + 1), pv.LimitError, "active_group_id"),
        (lambda: draw(np.zeros((1, 40_000, 4), np.uint8)), pv.LimitError, "width"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(call, error, message):
    with pytest.raises(error, match=message):
        call()
    assert (pv.get_vignette_style(), pv.get_puddle_style()) == (pv.VignetteStyle(), pv.PuddleStyle())


def test_housekeeping_changes_no_pixel():
    want = expected(noise())
    for call in pv.dispose, pv.prepare, lambda: pv.resize_warp_puddles(9, 9), lambda: pv.set_threads(0):
        call()
        assert_array_equal(draw(noise()), want)
