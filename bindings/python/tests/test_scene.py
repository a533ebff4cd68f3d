"""Groups and members, however they are held."""

import copy
import pickle
import sys

import numpy as np
import puddle_vignette as pv
import pytest
from numpy.testing import assert_array_equal
from support import GROUPS, MEMBERS, draw, expected, noise

# Large enough for the arcs, and so the seeds, to show.
SEEDED = [(-12, -6, 19, 7), (1, 3, 16, 120)]
UNSEEDED = [member[:3] for member in SEEDED]


def picture_of(members):
    return draw(noise(), groups=[pv.Group(1, members)])


def structured(rows, names, kind="f4"):
    return np.array(rows, [(name, kind) for name in names.split()])


HELD = {
    "lists": lambda rows: [list(row) for row in rows],
    "Members": lambda rows: [pv.Member(*row) for row in rows],
    "a generator": lambda rows: (row for row in rows),
    "dict values": lambda rows: dict(enumerate(rows)).values(),
    "rows of an array": lambda rows: list(np.array(rows, np.float32)),
    **{kind: lambda rows, kind=kind: np.array(rows, kind) for kind in ["f8", "f4", "f2", ">f8", "i8", "i1", "object"]},
    "Fortran order": np.asfortranarray,
    "columns of a wider array": lambda rows: np.hstack([rows, rows])[:, : len(rows[0])],
    "named fields": lambda rows: structured(rows, " ".join(["x", "y", "radius", "color_seed"][: len(rows[0])])),
    "short names": lambda rows: structured(rows, " ".join(["x", "y", "r", "seed"][: len(rows[0])]), "i4"),
    "unnamed fields": np.rec.fromrecords,
}


@pytest.mark.parametrize("rows", [SEEDED, UNSEEDED], ids=["4", "3"])
@pytest.mark.parametrize("hold", HELD.values(), ids=HELD)
def test_members_however_they_are_held(hold, rows):
    groups = [pv.Group(1, hold(rows))]
    for _ in range(2):
        assert_array_equal(draw(noise(), groups=groups), picture_of(rows))


def test_the_seed_shows_and_is_0_by_default():
    assert (picture_of(SEEDED) != picture_of(UNSEEDED)).any()
    assert_array_equal(picture_of(UNSEEDED), picture_of([(*row, 0) for row in UNSEEDED]))


def test_fields_are_found_by_name_among_others():
    particles = structured([(9, r, y, x) for x, y, r in UNSEEDED], "speed radius y x")
    assert_array_equal(picture_of(particles), picture_of(UNSEEDED))


@pytest.mark.parametrize(("seed", "same"), [(-1, 2**32 - 1), (2**40 + 5, 5), (-3.0, 2**32 - 3), (7.9, 7), (2.0**70, 0)])
def test_the_low_32_bits_of_a_seed_count(seed, same):
    for members in [(0, 0, 18, seed)], np.array([(0, 0, 18, seed)]):
        assert_array_equal(picture_of(members), picture_of([(0, 0, 18, same)]))


@pytest.mark.parametrize("members", [[], np.array([]), np.zeros((0, 3)), structured([], "x y radius")])
def test_a_group_may_be_empty(members):
    assert_array_equal(draw(noise(), groups=[pv.Group(7, members), *GROUPS]), expected(noise()))


def test_a_lone_group_or_member_needs_no_list():
    assert_array_equal(draw(noise(), groups=pv.Group(1, pv.Member(0, 0, 9))), picture_of([(0, 0, 9)]))


def test_an_array_is_packed_with_no_python_loop():
    def lines_run(count):
        groups, events, previous = [pv.Group(1, np.ones((count, 4)))], [], sys.gettrace()

        def trace(frame, event, argument):
            events.append(event)
            return trace

        sys.settrace(trace)
        pv.Scene(groups)
        sys.settrace(previous)
        return len(events)

    assert lines_run(2) >= lines_run(5000) > 0


def test_a_scene_is_a_snapshot_that_can_be_copied():
    members = np.array(MEMBERS)
    scene = pv.Scene([pv.Group(1, members), GROUPS[1]])
    members[:] = 0
    copies = [pickle.loads(pickle.dumps(scene)), copy.deepcopy(scene), copy.copy(scene)]
    assert repr(scene) == "<Scene of 2 groups and 3 members>"
    del scene
    for each in copies:
        assert_array_equal(draw(noise(), groups=each), expected(noise()))


def test_none_is_no_active_group_and_0_is_an_id():
    groups = [pv.Group(np.int64(0), MEMBERS)]
    assert not pv.render_warp_puddles(noise(), groups, active_group_id=None, warp_t=1)
    assert pv.render_warp_puddles(noise(), groups, active_group_id=0, warp_t=1) == (0, 0, 67, 41)


@pytest.mark.parametrize(
    ("group", "error", "message"),
    [
        ((0, 0, 9), TypeError, r"groups\[1\] is \(0, 0, 9\), not a Group"),
        (pv.Group("lake", []), TypeError, r"groups\[1\].id must be an integer"),
        (pv.Group(2**64 + 1, []), pv.LimitError, r"groups\[1\].id is .* too large"),
        (pv.Group(-1, []), pv.InvalidError, r"groups\[1\].id"),
        (pv.Group(5, (0, 0, 9)), pv.InvalidError, r"groups\[1\].members\[0\] must be a Member or a tuple"),
        (pv.Group(5, [(0, 0, 9), (0, 0)]), pv.InvalidError, r"members\[1\] must be .* not \(0, 0\)"),
        (pv.Group(5, [("0", 0, 9)]), pv.InvalidError, "tuple of numbers"),
        (pv.Group(5, [(0, 0, float("nan"))]), pv.InvalidError, "radius is NaN"),
        (pv.Group(5, [(1e13, 0, 9)]), pv.LimitError, r"members\[2\].x"),
        (pv.Group(5, np.zeros((3, 5))), pv.InvalidError, r"shape \(3, 5\), not \(n, 3 or 4\)"),
        (pv.Group(5, np.zeros(3)), pv.InvalidError, r"shape \(3,\)"),
        (pv.Group(5, np.zeros((2, 3), complex)), pv.InvalidError, "complex128.*real numbers"),
        (pv.Group(5, np.array([(0, 0, 9, 1), (0, 0, 9, np.nan)])), pv.InvalidError, r"\[1\].color_seed is not finite"),
        (pv.Group(5, structured([(0, 0, 9)], "x y size")), pv.InvalidError, "needs x, y and radius"),
        (pv.Group(5, MEMBERS, style=64), pv.LimitError, r"groups\[1\].style is 64.*limit is 63"),
        (pv.Group(5, MEMBERS, style="deep"), TypeError, r"groups\[1\].style must be an integer"),
        (pv.Group(5, MEMBERS, fade="1"), TypeError, r"groups\[1\].fade must be a number"),
        (pv.Group(5, MEMBERS, inside=float("nan")), pv.InvalidError, r"groups\[1\].inside is NaN"),
        (pv.Group(5, MEMBERS, bounds=(0, 0, 9)), pv.InvalidError, r"bounds must be \(min_x"),
        (pv.Group(5, MEMBERS, bounds=(9, 0, 0, 9)), pv.InvalidError, r"groups\[1\]"),
    ],
)
@pytest.mark.parametrize("channels", [3, 4])
def test_a_refusal_names_the_cause_and_writes_nothing(channels, group, error, message):
    pixels = noise(channels)
    with pytest.raises(error, match=message):
        draw(pixels, groups=[GROUPS[0], group], clear=True)
    assert_array_equal(pixels, noise(channels))
