import pytest
from desktop import eventually, started, xdotool


@pytest.fixture(scope="session")
def window_manager(tmp_path_factory):
    """For focus, resizing and minimising."""
    ready = tmp_path_factory.mktemp("desktop") / "ready"
    with started("openbox", "--startup", f"touch {ready}"):
        eventually(ready.exists)
        xdotool("mousemove", 0, 0)  # Out of the screenshots.
        yield
