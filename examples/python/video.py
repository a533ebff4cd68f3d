"""Reads and writes video files for export.py, through PyAV."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image
from tqdm import tqdm


class Encoder:
    """A video stream, which takes its size from its first picture."""

    def __init__(self, container: OutputContainer, rate: Fraction) -> None:
        self.container = container
        stream = container.add_stream(container.default_video_codec, rate)
        assert isinstance(stream, av.VideoStream)
        self.stream = stream
        self.stream.pix_fmt = "yuv420p"
        self.stream.codec_context.colorspace = Colorspace.ITU709
        self.stream.codec_context.color_range = ColorRange.MPEG
        self.is_sized = False

    def add(self, image: Image.Image, seconds: float) -> None:
        stream = self.stream
        if not self.is_sized:  # yuv420p, which every player reads, needs even sides
            stream.width, stream.height = (side + side % 2 for side in image.size)
            stream.codec_context.time_base = Fraction(1, 60_000)
            self.is_sized = True
        frame = av.VideoFrame.from_image(image).reformat(  # type: ignore[no-untyped-call]
            stream.width, stream.height, "yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
        frame.time_base = stream.codec_context.time_base
        frame.pts = round(seconds / frame.time_base)
        self.container.mux(stream.encode(frame))

    def finish(self) -> None:
        self.container.mux(self.stream.encode(None))


def write(images: Iterable[Image.Image], fps: float, path: Path) -> None:
    rate = Fraction(fps).limit_denominator(1001)
    with av.open(str(path), "w") as output:
        encoder = Encoder(output, rate)
        for index, image in enumerate(images):
            encoder.add(image, index / fps)
        encoder.finish()


def convert(source: Path, path: Path, change: Callable[[Image.Image, float], Image.Image]) -> None:
    """Passes each frame and its time in seconds through `change`, and keeps the timing and the sound."""
    with av.open(str(source)) as clip, av.open(str(path), "w") as output:
        if not clip.streams.video:
            raise ValueError(f"{source} has no video")
        pictures, sounds = clip.streams.video[0], clip.streams.audio[:1]
        rate = pictures.guessed_rate or Fraction(25)
        encoder = Encoder(output, rate)
        sound = output.add_stream(output.default_audio_codec, 48_000) if sounds else None
        assert sound is None or isinstance(sound, av.AudioStream)
        waiting: list[av.AudioFrame] = []  # nothing can be written before the first picture has given the size

        count = pictures.frames or round((clip.duration or 0) / av.time_base * rate)
        with tqdm(total=count, desc="drawing", unit="frame") as progress:
            for frame in clip.decode(pictures, *sounds):
                if isinstance(frame, av.AudioFrame):
                    waiting.append(frame)
                elif isinstance(frame, av.VideoFrame):
                    seconds = float(progress.n / rate) if frame.pts is None else frame.time
                    # A phone stores its video on its side, and says how to turn it.
                    upright = frame.to_image().rotate(frame.rotation, expand=True)  # type: ignore[no-untyped-call]
                    encoder.add(change(upright, seconds), seconds)
                    progress.update()
                while sound is not None and waiting and encoder.is_sized:
                    output.mux(sound.encode(waiting.pop(0)))
        encoder.finish()
        if sound is not None:
            output.mux(sound.encode(None))
