"""The canvas has the native library's bytes."""

import puddle_vignette as pv
import pytest
from playwright.sync_api import expect
from studio import native, png


@pytest.mark.parametrize("scale", [1, 1.5])
def test_every_preset(visit, scale):
    studio = visit(device_scale_factor=scale)
    studio.use_plain_ground()
    studio.tab("Puddles")
    for preset in pv.PUDDLE_PRESETS:
        studio.press(preset.title())
        studio.assert_drawn_by(native(preset))
    expect(studio.page.locator("#cost")).to_contain_text("ms a frame")


@pytest.mark.parametrize("warp", ["Smooth", "Classic"])
def test_inside_an_isometric_puddle(visit, warp):
    studio = visit("?preset=ember&vignette=25&vignette.color=204")
    studio.use_plain_ground()
    studio.page.select_option("#warp", label=warp)
    studio.page.select_option("#y-scale", "0.5")
    studio.page.fill("#void-color", "#ff0000")
    studio.press("Walk in")
    frame = studio.settle()
    assert (frame["warp_t"], frame["y_scale"], frame["void_color"][:3]) == (1, 0.5, [1, 0, 0])
    assert sorted(group["inside"] for group in frame["groups"]) == [0, 0, 1]
    studio.assert_drawn_by(native("ember", "color=204", 0.25))
    studio.press("Walk out")
    assert studio.settle()["warp_t"] == 0


def test_each_ground_differs(visit):
    studio = visit("?classic")
    studio.tab("Scene")
    grounds, seen = studio.page.get_by_role("radio").all(), set()
    for ground in grounds:
        ground.check()
        seen.add(studio.canvas())
    assert len(seen) == len(grounds) > 1


def drop(studio, use, data):
    transfer = studio.page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "<b>mine</b>.png", { type: "image/png" }));
            return transfer;
        }""",
        list(data),
    )
    studio.page.dispatch_event("#overlay", "dragover", {"dataTransfer": transfer})
    expect(studio.page.locator("#drop")).to_be_visible()
    studio.page.dispatch_event(f"[data-use={use}]", "drop", {"dataTransfer": transfer})
    expect(studio.page.locator("#drop")).to_be_hidden()


def test_a_screenshot_and_a_picture(visit):
    studio, renderer = visit("?classic"), native("classic")
    studio.tab("Scene")
    orange = bytes([200, 120, 30, 255])
    drop(studio, "ground", png(64, 16, orange * 64 * 16))
    expect(studio.page.get_by_role("radio", name="Yours")).to_be_checked()
    studio.press("Zoom in")
    studio.assert_drawn_by(renderer, orange)

    picture = b"".join(bytes([x * 40, y * 60, 90, 255]) for y in range(3) for x in range(5))
    with studio.page.expect_file_chooser() as chooser:
        studio.press("Choose a picture")
    chooser.value.set_files({"name": "window.png", "mimeType": "image/png", "buffer": png(5, 3, picture)})
    expect(studio.page.locator("#window-clear")).to_be_enabled()
    with_picture = native("classic")
    with_picture.set_puddle_picture(memoryview(picture).cast("B", (3, 5, 4)))
    studio.assert_drawn_by(with_picture, orange)

    drop(studio, "window", b"not an image")
    expect(studio.page.locator("#notice")).to_contain_text("<b>mine</b>.png is not an image")
    studio.assert_drawn_by(with_picture, orange)
    studio.press("Clear the picture")
    studio.assert_drawn_by(renderer, orange)

    drop(studio, "window", png(5000, 1, orange * 5000))  # wider than the library takes
    expect(studio.page.locator("#window-clear")).to_be_enabled()
