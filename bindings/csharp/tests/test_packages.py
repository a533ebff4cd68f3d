"""Packs the two release files as scripts/dist does, and looks at them as NuGet and Unity would."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
import tomllib
import yaml
from PIL import Image

ROOT = Path(__file__).parents[3]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
HOST_LIBRARY = "x86_64-unknown-linux-gnu/libpuddle_vignette.so"
RUNTIMES = {
    "linux-x64": HOST_LIBRARY,
    "linux-arm64": "aarch64-unknown-linux-gnu/libpuddle_vignette.so",
    "win-x64": "x86_64-pc-windows-gnu/puddle_vignette.dll",
    "osx-x64": "x86_64-apple-darwin/libpuddle_vignette.dylib",
    "osx-arm64": "aarch64-apple-darwin/libpuddle_vignette.dylib",
}
# Unity's name for a player: its library, its CPU, and the editor that shares it.
PLAYERS = {
    "Linux64": (HOST_LIBRARY, "x86_64", "Linux"),
    "Win64": (RUNTIMES["win-x64"], "x86_64", "Windows"),
    "OSXUniversal": (RUNTIMES["osx-arm64"], "AnyCPU", "OSX"),
    "iOS": ("aarch64-apple-ios/libpuddle_vignette.a", "AnyCPU", None),
    "Android": ("aarch64-linux-android/libpuddle_vignette.a", "ARM64", None),
    "WebGL": ("wasm32-unknown-emscripten/libpuddle_vignette.a", "AnyCPU", None),
}


def run(*command, **options):
    return subprocess.run(command, check=True, **options)


def unpack_unity(native, out):
    run(ROOT / "scripts/dist.d/unity", native, out)
    with tarfile.open(out / f"com.puddlevignette.effects-{VERSION}.tgz") as tarball:
        tarball.extractall(out)
    return out / "package"


def guids(package):
    return {meta.relative_to(package): re.search("guid: (.*)", meta.read_text())[1] for meta in package.rglob("*.meta")}


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    """The real library for this machine. For the others, a file that says which it is."""
    folder = tmp_path_factory.mktemp("native")
    (folder / "THIRD-PARTY-NOTICES.txt").write_text("notices")
    for library in {*RUNTIMES.values(), *(library for library, _, _ in PLAYERS.values())}:
        path = folder / library
        path.parent.mkdir()
        path.write_text(library)
        if path.suffix == ".dylib":
            run("llvm-mc-14", f"-triple={path.parent.name}", "-filetype=obj", "-o", path, input=b"nop")
    shutil.copy(ROOT / "target/release/libpuddle_vignette.so", folder / HOST_LIBRARY)
    return folder


@pytest.fixture(scope="module")
def feed(native, tmp_path_factory):
    folder = tmp_path_factory.mktemp("feed")
    run(ROOT / "scripts/dist.d/nuget", native, folder)
    return folder


@pytest.fixture(scope="module")
def unity(native, tmp_path_factory):
    return unpack_unity(native, tmp_path_factory.mktemp("unity"))


def test_nuget_package_has_each_runtime_the_docs_and_the_notices(native, feed):
    with zipfile.ZipFile(feed / f"PuddleVignette.{VERSION}.nupkg") as package:
        for runtime, library in RUNTIMES.items():
            assert package.read(f"runtimes/{runtime}/native/{Path(library).name}") == (native / library).read_bytes()
        assert b"M:PuddleVignette.Renderer.DrawVignette" in package.read("lib/netstandard2.1/PuddleVignette.xml")
        assert {"LICENSE.txt", "README.md", "THIRD-PARTY-NOTICES.txt"} <= set(package.namelist())


def test_example_restores_from_a_folder_and_draws(feed, tmp_path):
    project = shutil.copytree(ROOT / "examples/dotnet", tmp_path / "app", ignore=shutil.ignore_patterns("bin", "obj"))
    env = {**os.environ, "NUGET_PACKAGES": str(tmp_path / "packages"), "LD_LIBRARY_PATH": ""}
    run("dotnet", "build", "--source", feed, "-warnaserror", "--output", "app", cwd=project, env=env)
    run("dotnet", "app/Puddles.dll", cwd=project, env=env)

    picture = Image.open(project / "puddles.tga").convert("RGB")
    ground = (0x3C, 0x6E, 0x50)
    assert picture.getpixel((560, 230)) == ground
    assert picture.getpixel((0, 0)) == pytest.approx([0.4 * channel for channel in ground], abs=1)
    red, green, blue = picture.getpixel((730, 190))
    assert blue > green and red > green, "the nebula is violet, and the small puddle is above the middle"


@pytest.mark.parametrize("script", ["nuget", "unity"])
def test_packing_without_a_library_is_refused(script, tmp_path):
    (tmp_path / "THIRD-PARTY-NOTICES.txt").touch()
    result = subprocess.run([ROOT / "scripts/dist.d" / script, tmp_path, tmp_path / "out"], capture_output=True)
    assert result.returncode != 0 and b"holds no" in result.stderr
    assert not (tmp_path / "out").exists()


def test_unity_manifest_names_this_version_and_real_samples(unity):
    manifest = json.loads((unity / "package.json").read_text())
    assert manifest["version"] == VERSION
    assert [path.name for sample in manifest["samples"] for path in (unity / sample["path"]).glob("*.cs")]
    assert (unity / "Third Party Notices.md").read_text() == "notices"


def test_every_file_has_a_meta_and_every_guid_is_unique(unity):
    for package in ROOT / "bindings/unity", unity:
        assets = [path for path in package.rglob("*") if not path.name.endswith((".meta", "~"))]
        found = guids(package)
        assert set(found) == {Path(f"{path.relative_to(package)}.meta") for path in assets}
        assert len(set(found.values())) == len(found)
        assert all(re.fullmatch("[0-9a-f]{32}", guid) for guid in found.values())


def test_guids_do_not_depend_on_the_build(native, unity, tmp_path):
    host_only = shutil.copytree(native, tmp_path / "native", ignore=shutil.ignore_patterns("aarch64*", "*-apple-*"))
    assert guids(unpack_unity(host_only, tmp_path)).items() < guids(unity).items()
    assert guids(ROOT / "bindings/unity").items() < guids(unity).items()


def test_each_player_gets_its_own_plugin_and_no_other(native, unity):
    found = {}
    for path in unity.glob("Plugins/*/*.meta"):
        entries = yaml.safe_load(path.read_text())["PluginImporter"]["platformData"]
        enabled = {e["first"].popitem()[1]: e["second"]["settings"] for e in entries if e["second"]["enabled"]}
        editor = enabled.pop("Editor", {}).get("OS")
        [(player, settings)] = enabled.items()
        found[player] = (settings["CPU"], editor)
        assert (native / PLAYERS[player][0]).read_bytes() in path.with_suffix("").read_bytes()
    assert found == {player: (cpu, editor) for player, (_, cpu, editor) in PLAYERS.items()}
    run("llvm-lipo-14", unity / "Plugins/macOS/libpuddle_vignette.dylib", "-verify_arch", "x86_64", "arm64")


@pytest.mark.parametrize(
    ("defines", "library"),
    [
        ("UNITY_EDITOR;UNITY_IOS", "puddle_vignette"),
        ("UNITY_IOS", "__Internal"),
        ("UNITY_WEBGL", "__Internal"),
        ("UNITY_ANDROID", "__Internal"),
    ],
)
def test_unity_source_compiles_as_its_assembly_definitions_say(unity, tmp_path, defines, library):
    sdk = Path(os.environ["DOTNET_ROOT"])
    [csc] = sdk.glob("sdk/*/Roslyn/bincore/csc.dll")
    [standard] = sdk.glob("packs/NETStandard.Library.Ref/*/ref/*/netstandard.dll")
    sources = set(unity.glob("Runtime/**/*.cs"))
    for path in "Runtime/Core/PuddleVignette.asmdef", "Runtime/PuddleVignette.Unity.asmdef":
        assembly = json.loads((unity / path).read_text())
        own = {source for source in sources if source.is_relative_to((unity / path).parent)}
        sources -= own
        engine = [] if assembly.get("noEngineReferences") else [Path(__file__).parent / "Unity/Engine.cs"]
        options = ["-nologo", "-target:library", "-langversion:9", "-warnaserror", "-nowarn:649", f"-define:{defines}"]
        options += [f"-out:{assembly['name']}.dll", "-unsafe+" if assembly["allowUnsafeCode"] else "-unsafe-"]
        options += [f"-reference:{name}.dll" for name in [standard.with_suffix(""), *assembly.get("references", [])]]
        run("dotnet", csc, *options, *own, *engine, cwd=tmp_path)

    modules = subprocess.check_output(["monodis", "--moduleref", tmp_path / "PuddleVignette.dll"], text=True)
    assert re.findall(r"^\d+: (\S+)", modules, re.MULTILINE) == [library]
