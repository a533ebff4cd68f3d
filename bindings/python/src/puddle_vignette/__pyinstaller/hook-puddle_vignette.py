"""Bundles the native library. PyInstaller cannot see it, because ctypes loads it by a computed path."""

from puddle_vignette import LIBRARY_PATH

binaries = [(str(LIBRARY_PATH), "puddle_vignette")]
