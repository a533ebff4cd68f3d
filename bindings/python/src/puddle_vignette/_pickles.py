"""Pickles of every release load: a field that a pickle lacks takes its default."""

from dataclasses import MISSING, fields
from typing import Any, cast

# Release 0.1 pickled its frozen classes as lists, in this order. All others are pickled by name.
_POSITIONS = {
    "PuddleStyle": "halo glow edge arc nebula_base nebula_primary nebula_secondary nebula_accent nebula_seed "
    "arcs_per_member halo_reach glow_width edge_width arc_width pulse_depth ripple_alpha merge_rims",
    "VignetteStyle": "color center_x center_y inner_radius outer_radius roundness smoothness dither",
    "Target": "picture size stride order alpha bottom_up",
}


class Growable:
    """The base of a dataclass that may gain fields."""

    __slots__ = ()

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, list):
            state = dict(zip(self._positions(), state, strict=True))
        elif isinstance(state, tuple):  # of a class with slots: its __dict__, if it has one, and the slots
            state = (state[0] or {}) | state[1]
        defaults = {field.name: field.default for field in fields(cast(Any, self)) if field.default is not MISSING}
        for name, value in (defaults | state).items():
            object.__setattr__(self, name, value)

    def _positions(self) -> list[str]:
        """The fields of a list, with those that a user's subclass adds."""
        ours: Any = next(base for base in reversed(type(self).__mro__) if base.__name__ in _POSITIONS)
        added = fields(cast(Any, self))[len(fields(ours)) :]
        return [*_POSITIONS[ours.__name__].split(), *(field.name for field in added)]
