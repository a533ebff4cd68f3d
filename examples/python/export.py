"""Exports a frame or an animation of the effects. Needs pillow and tqdm.

python export.py frame.png
python export.py warp.webp --seconds 4 --background level.jpg
"""

import argparse
import math
from pathlib import Path

import puddle_vignette as pv
from PIL import Image, ImageOps
from tqdm import tqdm

WORLD_SIZE = 1120, 630
SCENE = pv.Scene(
    [
        pv.Group(1, [(140, 30, 160, 1), (320, -80, 110, 2), (300, 160, 80, 3)]),
        pv.Group(2, [(-300, -110, 110, 4)]),
        pv.Group(3, [(-350, 170, 60, 5), (-270, 200, 45, 6)]),
    ]
)
ANIMATED = ".webp", ".gif", ".png", ".apng"


def size(text: str) -> tuple[int, int]:
    width, height = map(int, text.lower().split("x"))
    if min(width, height) < 1:
        raise ValueError(text)
    return width, height


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("output", type=Path, help=f"any format that Pillow writes; for an animation, {', '.join(ANIMATED)}")
    add("--background", type=Path, help="a picture to draw on")
    add("--size", type=size, metavar="WxH", help="default: the background's, or 960x540")
    add("--time", type=float, default=0.0, help="of the first frame, in seconds")
    add("--vignette", type=float, default=60, metavar="PERCENT", help="opacity (default: 60)")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--warp", type=float, default=0.0, help="of a single frame: 0 is outside, 1 inside a puddle")
    kind.add_argument("--seconds", type=positive, help="export an animation this long, that warps in and out")
    add("--fps", type=positive, default=25, help="of an animation (default: 25)")
    return parser


def load_background(path: Path | None, size: tuple[int, int] | None) -> Image.Image:
    if path is None:
        return Image.new("RGB", size or (960, 540), (58, 92, 70))
    with Image.open(path) as file:
        image = ImageOps.exif_transpose(file).convert("RGBA" if file.has_transparency_data else "RGB")
    return ImageOps.fit(image, size) if size else image


def render(background: Image.Image, time: float, warp_t: float) -> Image.Image:
    frame = background.copy()
    camera = pv.Camera(zoom=min(frame.width / WORLD_SIZE[0], frame.height / WORLD_SIZE[1]))
    pv.render_warp_puddles(frame, SCENE, time=time, camera=camera, active_group_id=1, warp_t=warp_t, vignette=True)
    return frame


def export(options: argparse.Namespace) -> None:
    background = load_background(options.background, options.size)
    pv.set_vignette_opacity(options.vignette / 100)
    if options.seconds is None:
        render(background, options.time, options.warp).save(options.output)
        return

    count = max(round(options.seconds * options.fps), 1)
    frames = [
        # The cosine overshoots 0 and 1, where warp_t is clamped, so the animation rests outside and inside.
        render(background, options.time + index / options.fps, 0.5 - math.cos(math.tau * index / count))
        for index in tqdm(range(count), desc="drawing", unit="frame")
    ]
    print(f"encoding {options.output}")
    frames[0].save(options.output, save_all=True, append_images=frames[1:], duration=1000 / options.fps, loop=0)


def main() -> None:
    parser = make_parser()
    options = parser.parse_args()
    if options.seconds is not None and options.output.suffix.lower() not in ANIMATED:
        parser.error(f"an animation's name must end in one of {', '.join(ANIMATED)}")
    if not options.output.parent.is_dir():
        parser.error(f"there is no folder {options.output.parent}")
    try:
        export(options)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
