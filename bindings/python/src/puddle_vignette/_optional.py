"""Libraries that the package works with but never imports, so that it needs none and a freezer bundles none."""

import sys
from typing import Any


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance` without an import: nobody holds an object of a module that has not been loaded."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name, ()))


def loaded(module: str) -> Any:
    """A module of which the caller has handed us an object."""
    return sys.modules[module]
