"""The renderer: one method for each function of the C API."""

import weakref
from collections.abc import Iterable
from ctypes import c_double, c_void_p, sizeof
from typing import TypeVar

from . import _abi
from ._abi import lib
from ._errors import INT64, UINT32, ClosedError, check, integer
from ._pictures import draw_on
from ._scene import Camera, Group, Scene
from ._styles import PuddleStyle, VignetteStyle, from_native, to_native
from ._target import Rect

_Self = TypeVar("_Self", bound="Renderer")
_FRAME_SIZE = sizeof(_abi.PvFrame)
_DEFAULT_CAMERA = Camera()


class _Handle(c_void_p):
    """A PvRenderer pointer. Every call holds a reference to it, so the renderer is never destroyed while in use."""


class Renderer:
    """Settings, the cached nebula and worker threads, apart from those behind the module's functions.

    Any method may be called from any thread. Close it, or use it in a `with` block, to free its memory at once;
    otherwise the garbage collector does.
    """

    def __init__(self) -> None:
        handle = _Handle()
        check(lib.pv_renderer_create(handle))
        # Not at exit, when a daemon thread may still be drawing.
        weakref.finalize(handle, lib.pv_renderer_destroy, handle.value).atexit = False
        self._handle: _Handle | None = handle

    def draw_vignette(self, picture: object, *, clip: Iterable[int] | None = None, clear: bool = False) -> None:
        """Shades the picture towards its corners.

        Args:
            picture: A NumPy array, pygame Surface, cairo ImageSurface or Pillow Image, or a `Target`.
            clip: (x, y, width, height): no pixel outside it is touched.
            clear: Starts from transparent black, or from opaque black if the picture has no alpha.
        """
        handle = self._open_handle()
        draw_on(picture, lambda target: lib.pv_draw_vignette(handle, target), clip, clear)

    def render_warp_puddles(
        self,
        picture: object,
        groups: Scene | Iterable[Group],
        *,
        time: float = 0.0,
        camera: Camera | None = None,
        active_group_id: int | None = None,
        warp_t: float = 0.0,
        vignette: bool = False,
        clip: Iterable[int] | None = None,
        clear: bool = False,
    ) -> Rect:
        """Draws the puddles, and returns a rectangle that holds every pixel drawn (clearing aside).

        Args:
            picture, clip, clear: As for `draw_vignette`.
            groups: The puddles, in drawing order. A `Scene` spares packing them for every call.
            time: Seconds, for the animation.
            camera: By default the world's origin is at the picture's centre, and a world unit is a pixel.
            active_group_id: The group that the player is in. Keep it until `warp_t` is back at 0.
            warp_t: The cross-fade from outside, 0, to inside the active group, 1.
            vignette: Draws the vignette last, in the same pass over memory.
        """
        handle = self._open_handle()
        scene = groups if isinstance(groups, Scene) else Scene(groups)
        camera = _DEFAULT_CAMERA if camera is None else camera
        if not isinstance(camera, Camera):
            raise TypeError(f"camera must be a Camera or None, not {camera!r}")
        flags = (_abi.PV_FRAME_Y_UP if camera.y_up else 0) | (_abi.PV_FRAME_VIGNETTE if vignette else 0)
        active = _abi.PV_NO_GROUP if active_group_id is None else integer("active_group_id", active_group_id, INT64)
        view = camera.x, camera.y, camera.zoom, camera.rotation, camera.pixel_ratio
        frame = _abi.PvFrame(_FRAME_SIZE, flags, *scene._arrays(), active, warp_t, time, *view)
        drawn = _abi.PvRect()
        draw_on(picture, lambda target: lib.pv_render_warp_puddles(handle, target, frame, drawn), clip, clear)
        return Rect(drawn.x, drawn.y, drawn.width, drawn.height)

    def get_vignette_opacity(self) -> float:
        """The vignette's opacity at the corners."""
        return float(lib.pv_get_vignette_opacity(self._open_handle()))

    def set_vignette_opacity(self, opacity: float) -> float:
        """Sets the opacity, clamped to [0, 1], and returns the value now in force. NaN changes nothing."""
        return float(lib.pv_set_vignette_opacity(self._open_handle(), c_double(opacity)))

    def init_vignette_from_url(self, url: str) -> None:
        """Sets the opacity from a percentage in a URL or query, such as "?vignette=40", if it has one."""
        if not isinstance(url, str):
            raise TypeError(f"url must be a str, not {type(url).__name__}")
        text = url.replace("\0", "%00").encode(errors="replace")  # C would stop reading at a NUL
        check(lib.pv_init_vignette_from_url(self._open_handle(), text))

    def get_vignette_style(self) -> VignetteStyle:
        """The vignette's style now in force."""
        native = _abi.PvVignetteStyle(sizeof(_abi.PvVignetteStyle))
        check(lib.pv_get_vignette_style(self._open_handle(), native))
        return from_native(native, VignetteStyle)

    def set_vignette_style(self, style: VignetteStyle | None) -> None:
        """Sets the vignette's style. None goes back to the default."""
        native = None if style is None else to_native(style, VignetteStyle, _abi.PvVignetteStyle)
        check(lib.pv_set_vignette_style(self._open_handle(), native))

    def get_puddle_style(self) -> PuddleStyle:
        """The puddles' style now in force."""
        native = _abi.PvPuddleStyle(sizeof(_abi.PvPuddleStyle))
        check(lib.pv_get_puddle_style(self._open_handle(), native))
        return from_native(native, PuddleStyle)

    def set_puddle_style(self, style: PuddleStyle | None) -> None:
        """Sets the puddles' style. None goes back to the default."""
        native = None if style is None else to_native(style, PuddleStyle, _abi.PvPuddleStyle)
        check(lib.pv_set_puddle_style(self._open_handle(), native))

    def set_threads(self, count: int) -> None:
        """Sets how many threads share a draw: 1, the default, is the caller's alone, and 0 is one for each core."""
        check(lib.pv_set_threads(self._open_handle(), integer("count", count, UINT32)))

    def resize_warp_puddles(self, width: int, height: int) -> None:
        """Tells the renderer of a new view size. It is never needed, and never changes a pixel."""
        size = integer("width", width, UINT32), integer("height", height, UINT32)
        check(lib.pv_resize_warp_puddles(self._open_handle(), *size))

    def prepare(self) -> None:
        """Builds the nebula now, on a loading screen, to spare the first frame that shows it."""
        check(lib.pv_prepare(self._open_handle()))

    def dispose(self) -> None:
        """Frees the nebula and stops the workers. Settings stay, and the next draw rebuilds the same pixels."""
        lib.pv_dispose(self._open_handle())

    def close(self) -> None:
        """Frees the renderer. Draws under way finish; later calls raise `ClosedError`. Closing twice is harmless."""
        handle, self._handle = self._handle, None
        if handle is not None:
            lib.pv_dispose(handle)  # now, since a traceback may keep the handle alive for long

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return self._handle is None

    def __enter__(self: _Self) -> _Self:
        self._open_handle()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError("a Renderer cannot be pickled or copied; make one in each process, and send it the styles")

    def _open_handle(self) -> _Handle:
        handle = self._handle
        if handle is None:
            raise ClosedError("the renderer is closed")
        return handle


class _DefaultRenderer(Renderer):
    """The library's process-wide renderer, whose methods are the module's functions."""

    def __init__(self) -> None:
        self._handle = _Handle(lib.pv_default_renderer())

    def __reduce__(self) -> str:
        return "default_renderer"  # by name, so that the module's functions can be sent to another process


default_renderer = _DefaultRenderer()
