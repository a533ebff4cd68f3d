"""Builds the docs' programs outside the checkout, in each way that the docs offer."""

import filecmp
import re
import shutil

import pytest
import tomllib
from support import ROOT, SHARED_CARGO, SNIPPETS, STRICT, attempt, path_without_rust, run, run_snippet

VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
SONAME = "libpuddle_vignette.so.0"


def write_project(folder, link, source="game.cpp"):
    language = "C" if source.endswith(".c") else "CXX"
    (folder / source).write_text(SNIPPETS[source])
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(Game {language})\nadd_executable(game {source})\n{link}"
    )


def assert_draws(game, shared, **variables):
    assert (f"[{SONAME}]" in run("readelf", "-d", game)) == shared
    assert run(game, **variables) == SNIPPETS["output"]


def build_and_check(folder, shared, *options, **variables):
    run("cmake", "-S", folder, "-B", folder / "build", "-Werror=dev", *STRICT, *options, **variables)
    run("cmake", "--build", folder / "build", **variables)
    assert_draws(folder / "build/game", shared)


def configure_error(*arguments, **variables):
    result = attempt("cmake", *arguments, **variables)
    assert result.returncode != 0
    return " ".join(result.stdout.split())


@pytest.fixture(scope="module")
def archives(installed, tmp_path_factory):
    """Unpacked release archives: the host's, and one of a platform that has only a static library."""
    folder = tmp_path_factory.mktemp("archives")
    host = re.search(r"host: (\S+)", run("cargo", "-vV"))[1]
    triples = {"host": host, "static": "aarch64-apple-ios"}
    for triple in triples.values():
        (folder / "native" / triple).mkdir(parents=True)
        shutil.copy(installed / "lib/libpuddle_vignette.a", folder / "native" / triple)
    shutil.copy(installed / "lib/libpuddle_vignette.so", folder / "native" / host)
    (folder / "native/THIRD-PARTY-NOTICES.txt").write_text("notices")
    run(ROOT / "scripts/dist.d/c", folder / "native", folder)
    for archive in folder.glob("*.tar.gz"):
        run("tar", "-xf", archive, "-C", folder)
    return {kind: folder / f"puddle-vignette-{VERSION}-{triple}" for kind, triple in triples.items()}


@pytest.fixture(params=["install", "archive"])
def package(request, installed, archives):
    return installed if request.param == "install" else archives["host"]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("source", ["game.c", "game.cpp"])
def test_find_package_needs_no_rust(package, source, shared, tmp_path):
    write_project(tmp_path, SNIPPETS["find_package"] * 2, source)  # Large projects look for it more than once.
    options = f"-DCMAKE_PREFIX_PATH={package}", f"-DPuddleVignette_SHARED={shared}"
    build_and_check(tmp_path, shared, *options, PATH=path_without_rust())


@pytest.mark.parametrize(("snippet", "shared"), [("pkg_config_static", False), ("pkg_config_shared", True)])
def test_pkg_config_needs_no_rust(package, snippet, shared, tmp_path):
    (tmp_path / "game.c").write_text(SNIPPETS["game.c"])
    variables = {"PKG_CONFIG_PATH": package / "lib/pkgconfig", "PATH": path_without_rust()}
    run_snippet(snippet, cwd=tmp_path, **variables)
    assert_draws(tmp_path / "game", shared, LD_LIBRARY_PATH=package / "lib")
    assert run("pkg-config", "--modversion", "puddle-vignette", **variables).strip() == VERSION


def test_a_package_has_a_soname_and_a_licence(package):
    assert f"soname: [{SONAME}]" in run("readelf", "-d", package / "lib/libpuddle_vignette.so")
    assert filecmp.cmp(package / "share/doc/puddle-vignette/LICENSE", ROOT / "LICENSE", shallow=False)


def test_an_archive_has_the_notices(archives):
    assert (archives["host"] / "share/doc/puddle-vignette/THIRD-PARTY-NOTICES.txt").read_text() == "notices"


def test_a_static_only_package_refuses_to_be_shared(archives, tmp_path):
    write_project(tmp_path, SNIPPETS["find_package"])
    configure = "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={archives['static']}"
    run("cmake", *configure, "-DBUILD_SHARED_LIBS=ON")
    assert "is static only" in configure_error(*configure, "-DPuddleVignette_SHARED=ON")


def test_add_subdirectory(tmp_path):
    project = tmp_path / "my game"
    project.mkdir()
    (project / "puddle-vignette").symlink_to(ROOT)
    ship = "install(IMPORTED_RUNTIME_ARTIFACTS PuddleVignette::PuddleVignette DESTINATION .)"
    write_project(project, f"{SNIPPETS['add_subdirectory']}if(BUILD_SHARED_LIBS)\n{ship}\nendif()\n", "game.c")
    for shared in False, True:
        build_and_check(project, shared, SHARED_CARGO, f"-DBUILD_SHARED_LIBS={shared}")
    run("cmake", "--install", project / "build", "--prefix", tmp_path / "shipped")
    assert [file.name for file in (tmp_path / "shipped").iterdir()] == [SONAME]


def test_fetch_content_is_optimised_in_a_debug_build(request, tmp_path):
    remote = tmp_path / "remote"
    run("git", "init", "-b", "main", remote)
    git = "git", f"--git-dir={remote}/.git", f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email=test"
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "-m", "The working tree")
    write_project(tmp_path, SNIPPETS["fetch_content"].replace("<repository URL>", remote.as_uri()))
    for shared in False, True:
        options = "-GNinja", "-DCMAKE_BUILD_TYPE=Debug", f"-DPuddleVignette_SHARED={shared}"
        build_and_check(tmp_path, shared, SHARED_CARGO, *options)
    debug = tmp_path / "build/_deps/puddlevignette-build/lib" / SONAME
    release = request.getfixturevalue("installed") / "lib" / SONAME
    assert filecmp.cmp(debug, release, shallow=False)


def test_a_missing_cargo_says_what_to_install(tmp_path):
    configure = "-S", ROOT / "bindings/cpp", "-B", tmp_path, "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF"
    error = configure_error(*configure, PATH=path_without_rust(), HOME=tmp_path, CARGO_HOME=tmp_path)
    assert re.search(r"cargo, which was not found. Install Rust 1\.\d+ or later from https://rustup.rs", error)


@pytest.mark.parametrize(
    ("script", "cause"),
    [("printf 'release: 1.65.0\\nhost: any\\n'", "is version 1.65.0, which is too old"), ("exit 1", "does not run")],
)
def test_an_unusable_cargo_says_what_to_install(script, cause, tmp_path):
    cargo = tmp_path / "cargo"
    cargo.write_text(f"#!/bin/sh\n{script}\n")
    cargo.chmod(0o755)
    error = configure_error("-S", ROOT / "bindings/cpp", "-B", tmp_path / "build", f"-DPuddleVignette_CARGO={cargo}")
    assert f"{cause}. Install Rust" in error


def test_a_cross_build_asks_for_the_target(tmp_path):
    error = configure_error("-S", ROOT / "bindings/cpp", "-B", tmp_path, "-DCMAKE_SYSTEM_NAME=Linux")
    assert "set PuddleVignette_RUST_TARGET" in error
