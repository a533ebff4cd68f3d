"""The page as a visitor uses it, and the native library to compare it with."""

import base64
import struct
import zlib
from pathlib import Path

import puddle_vignette as pv

ROOT = Path(__file__).parents[3]
PLAIN_GROUND = bytes([0x40, 0x48, 0x58, 255])
SMOOTH_WARP = 4


class Studio:
    def __init__(self, page):
        self.page = page
        self.begin()

    def begin(self):
        """Waits for the first frame, and pauses, so that what is read from the page is of one moment."""
        self.stage = self.page.evaluate_handle("import('./js/main.js').then((main) => main.stage)")
        self.settle()
        self.press("Pause")

    def reload(self):
        self.page.reload()
        self.begin()

    def settle(self):
        """Waits until the player has arrived and every tween has ended, and returns the frame that shows it."""
        return self.stage.evaluate("""async (stage) => {
            for (let before, still = 0; still < 3; ) {
                await new Promise((resolve) => stage.addEventListener("frame", resolve, { once: true }));
                const now = JSON.stringify(stage.world);
                [before, still] = [now, now === before ? still + 1 : 0];
            }
            return stage.frame;
        }""")

    def members(self):
        """By their seeds, which count from 1."""
        return {member["color_seed"]: member for group in self.settle()["groups"] for member in group["members"]}

    def place(self, point):
        """Where a point of the world is on the page."""
        at = self.stage.evaluate("(stage, point) => stage.camera.toStage(point)", point)
        return at["x"], at["y"]

    def canvas(self):
        self.settle()
        width, height, data = self.page.evaluate("""() => {
            const canvas = document.getElementById("canvas");
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return [canvas.width, canvas.height, new Uint8Array(data.buffer).toBase64()];
        }""")
        return width, height, base64.b64decode(data)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.press("Enter")

    def copy(self, button_id):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.page.click(f"#{button_id}")
        while not (text := self.page.evaluate("navigator.clipboard.readText()")):
            assert self.page.inner_text("#notice") == ""
        return text

    def text(self, kind="puddle"):
        return self.page.input_value(f"#{kind}-text")

    def use_plain_ground(self):
        self.tab("Scene")
        self.choose("Plain")

    def assert_drawn_by(self, renderer, ground=None):
        """The canvas has the bytes that a native renderer, or the module `pv`, gives the same frame."""
        width, height, actual = self.canvas()
        frame = self.settle()
        groups = [
            pv.Group(index, [pv.Member(**member) for member in group["members"]], inside=group["inside"])
            for index, group in enumerate(frame["groups"])
        ]
        view = {name: frame[name] for name in ("zoom", "pixel_ratio", "y_scale")}
        pixels = bytearray((ground or PLAIN_GROUND) * (width * height))
        renderer.render_warp_puddles(
            memoryview(pixels).cast("B", (height, width, 4)),
            groups,
            time=frame["time"],
            camera=pv.Camera(frame["camera_x"], frame["camera_y"], **view),
            active_group_id=None if frame["active_group_id"] < 0 else frame["active_group_id"],
            warp_t=frame["warp_t"],
            smooth_warp=bool(frame["flags"] & SMOOTH_WARP),
            void_color=tuple(map(float, frame["void_color"])),
            vignette=True,
        )
        wrong = 0 if actual == pixels else sum(a != b for a, b in zip(actual, pixels, strict=True))
        assert wrong == 0, f"{wrong} of {len(pixels)} bytes differ"


def native(puddle, vignette="", opacity=pv.VIGNETTE_DEFAULT_OPACITY):
    renderer = pv.Renderer()
    renderer.set_puddle_style(puddle)
    renderer.set_vignette_style(vignette)
    renderer.set_vignette_opacity(opacity)
    return renderer


def png(width, height, rgba):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + rgba[y * width * 4 : (y + 1) * width * 4] for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
