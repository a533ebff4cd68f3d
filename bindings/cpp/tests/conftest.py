import shutil

import pytest
from support import ROOT, SHARED_CARGO, run, run_snippet


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A package installed as the docs say, then moved, with its build tree gone."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "-S", ROOT / "bindings/cpp", "-B", folder / "build", SHARED_CARGO, "-DCMAKE_BUILD_TYPE=Release")
    run_snippet("install", cwd=ROOT, BUILD=folder / "build", PREFIX=folder / "first")
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved")
