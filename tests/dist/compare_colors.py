"""Fails unless two RGBA files have the same colours, give or take the rounding of a GPU's blending."""

import sys
from pathlib import Path

actual, expected = (Path(name).read_bytes() for name in sys.argv[1:])
worst = max(abs(a - b) for index, (a, b) in enumerate(zip(actual, expected, strict=True)) if index % 4 != 3)
if worst > 2:
    sys.exit(f"a channel is off by {worst}")
