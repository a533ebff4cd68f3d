"""Run in each freshly installed environment: checks what was installed, draws, and prints a hash of the pixels."""

import hashlib
import importlib.metadata
import importlib.util

import puddle_vignette as pv

assert importlib.util.find_spec("numpy") is None, "the environment is not clean"
distribution = importlib.metadata.distribution("puddle-vignette")
assert not distribution.requires
assert distribution.version == pv.__version__
assert {"py.typed", "LICENSE", "libpuddle_vignette.so"} <= {file.name for file in distribution.files}

pixels = bytearray(b"\x80" * 200 * 100 * 3)
pv.render_warp_puddles(pv.Target(pixels, size=(200, 100), order="RGB"), [pv.Group(1, [(0, 0, 30)])], vignette=True)
assert len(set(pixels)) > 100
print(hashlib.sha256(pixels).hexdigest())
