import shutil

import pytest
from support import ROOT, SHARED_CARGO, run, run_snippet


def pytest_collection_modifyitems(items):
    # A new clone always compiles the library. When it comes first, cargo finds that build fresh for the checkout too.
    items.sort(key=lambda item: "fetch_content" not in item.name)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A package installed as the docs say, then moved, with its build tree gone."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "-S", ROOT / "bindings/cpp", "-B", folder / "build", SHARED_CARGO, "-DCMAKE_BUILD_TYPE=Release")
    run_snippet("install", cwd=ROOT, BUILD=folder / "build", PREFIX=folder / "first")
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved")
