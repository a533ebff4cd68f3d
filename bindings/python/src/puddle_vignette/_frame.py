"""The arguments of a frame, packed into a PvFrame."""

from collections.abc import Iterable
from ctypes import sizeof

from . import _abi
from ._color import ColorLike, to_color
from ._errors import INT64, flag, integer
from ._scene import Camera, Group, Scene

Groups = Scene | Group | Iterable[Group]

_FRAME_SIZE = sizeof(_abi.PvFrame)
_DEFAULT_CAMERA = Camera()


def pack_frame(
    groups: Groups,
    time: float,
    camera: Camera | None,
    active_group_id: int | None,
    warp_t: float,
    smooth_warp: bool,
    void_color: ColorLike | None,
    no_void: bool,
    vignette: bool,
) -> _abi.PvFrame:
    scene = groups if isinstance(groups, Scene) else Scene(groups)
    camera = _DEFAULT_CAMERA if camera is None else camera
    if not isinstance(camera, Camera):
        raise TypeError(f"camera must be a Camera or None, not {camera!r}")
    flags = (
        _abi.PV_FRAME_Y_UP * flag("y_up", camera.y_up)
        | _abi.PV_FRAME_SMOOTH_WARP * flag("smooth_warp", smooth_warp)
        | _abi.PV_FRAME_NO_VOID * flag("no_void", no_void)
        | _abi.PV_FRAME_VIGNETTE * flag("vignette", vignette)
    )
    active = _abi.PV_NO_GROUP if active_group_id is None else integer("active_group_id", active_group_id, INT64)
    view = camera.x, camera.y, camera.zoom, camera.rotation, camera.pixel_ratio
    frame = _abi.PvFrame(_FRAME_SIZE, flags, *scene._arrays(), active, warp_t, time, *view)
    frame.y_scale = camera.y_scale
    frame.states = scene._states.buffer_info()[0]
    if void_color is not None:
        frame.void_color = to_color("void_color", void_color)
    frame.scene = scene  # keeps alive the arrays that the frame points into
    return frame
