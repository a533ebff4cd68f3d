"""The scene by mouse, by keyboard and by touch."""

import pytest
from playwright.sync_api import expect
from pytest import approx

LONE = 5
"""The seed of a puddle that touches no other."""


def drag(studio, start, dx, dy):
    mouse = studio.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(start[0] + dx, start[1] + dy, steps=2)
    mouse.up()


def test_mouse(visit):
    studio = visit("?classic")
    zoom, before = studio.stage.evaluate("(stage) => stage.camera.zoom"), studio.members()[LONE]
    drag(studio, studio.place(before), -10, 20)
    moved = studio.members()[LONE]
    assert moved == approx(before | {"x": before["x"] - 10 / zoom, "y": before["y"] + 20 / zoom}, abs=0.01)
    drag(studio, studio.place({"x": moved["x"] - moved["radius"], "y": moved["y"]}), 15, 0)
    assert studio.members()[LONE] == approx(moved | {"radius": moved["radius"] - 15 / zoom}, abs=0.01)

    x, y = studio.place(moved)
    drag(studio, (250, 60), 30, 5)
    assert studio.place(moved) == approx((x + 30, y + 5))
    studio.page.mouse.move(round(x + 30), round(y + 5))
    studio.page.mouse.wheel(0, 200)
    studio.page.wait_for_function("([stage, zoom]) => stage.camera.zoom < zoom", arg=[studio.stage, zoom])
    assert studio.place(moved) == approx((x + 30, y + 5), abs=1)

    studio.page.mouse.dblclick(250, 60)
    assert studio.place(studio.members()[6]) == approx((250, 60))
    studio.press("Remove")
    assert sorted(studio.members()) == [1, 2, 3, 4, 5]

    (player_x, player_y), (x, y) = studio.place(studio.stage.evaluate("(s) => s.world.player")), studio.place(moved)
    drag(studio, (player_x, player_y), x - player_x, y - player_y)
    assert studio.settle()["warp_t"] == 1


def test_keyboard(visit):
    studio = visit("?classic")
    keys, before, camera = studio.page.keyboard, studio.members()[1], studio.settle()
    studio.page.focus("#overlay")
    keys.press("ArrowRight")
    keys.press("+")
    assert studio.settle()["camera_x"] > camera["camera_x"]
    assert studio.settle()["zoom"] > camera["zoom"]

    for key in ("Tab", "ArrowUp", "-"):
        keys.press(key)
    after = studio.members()[1]
    assert after["x"] == before["x"] and after["y"] < before["y"] and after["radius"] < before["radius"]
    keys.press("Enter")
    assert studio.settle()["warp_t"] == 1
    keys.press("Delete")
    assert 1 not in studio.members()
    assert studio.settle()["warp_t"] == 0

    for _ in range(5):
        keys.press("Tab")
    expect(studio.page.get_by_role("button", name="Player")).to_be_focused()
    goal = studio.stage.evaluate("(stage) => stage.world.goal")
    keys.press("ArrowLeft")
    studio.settle()
    assert studio.stage.evaluate("(stage) => stage.world.player.x") < goal["x"]
    keys.press("Tab")
    keys.press("Enter")
    assert 6 in studio.members()

    studio.page.focus("#tab-puddle")
    keys.press("ArrowLeft")
    expect(studio.page.locator("#panel-export")).to_be_visible()


def test_a_scene_with_no_puddle(visit):
    studio = visit("?classic")
    for _ in studio.members():
        studio.page.locator(".handle").first.press("Delete")
        studio.settle()
    for button in ("Walk in", "Show everything", "Add"):
        studio.press(button)
    assert list(studio.members()) == [6]


def test_touch(visit):
    studio = visit("?classic", viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    session = studio.page.context.new_cdp_session(studio.page)

    def touch(start, end):
        for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    x, y = studio.place(studio.members()[LONE])
    touch([(x, y)], [(x - 30, y - 20)])
    assert studio.place(studio.members()[LONE]) == approx((x - 30, y - 20), abs=1)
    zoom = studio.settle()["zoom"]
    touch([(140, 100), (180, 100)], [(120, 100), (200, 100)])
    assert studio.settle()["zoom"] == approx(2 * zoom)


@pytest.mark.parametrize(("width", "height"), [(320, 640), (640, 320), (740, 360)])
def test_a_phone_holds_the_page_either_way_up(visit, width, height):
    studio = visit("?classic", viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    assert len({preset.bounding_box()["y"] for preset in studio.page.locator(".preset").all()}) == 1
    for tab in studio.page.get_by_role("tab").all():
        tab.tap()
        cut_off = studio.page.evaluate("""[...document.querySelectorAll("header, button, input, select, pre")]
            .filter((it) => {
                const { left, right } = it.getBoundingClientRect();
                return left < 0 || right > screen.width || it.scrollWidth > it.clientWidth + 1;
            })
            .map((it) => it.outerHTML)""")
        assert cut_off == []
        expect(studio.page.locator("#canvas")).to_be_in_viewport(ratio=0.99)
    assert len({group.bounding_box()["y"] for group in studio.page.locator("#tools > div").all()}) == 1
