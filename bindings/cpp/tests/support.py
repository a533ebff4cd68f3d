"""Paths, commands and the docs' snippets, for every test here."""

import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
WARNINGS = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Werror"
STRICT = [f"-DCMAKE_{language}_FLAGS={WARNINGS}" for language in ("C", "CXX")]
# Every build tree shares one cargo folder, so the dependencies are compiled once.
SHARED_CARGO = f"-DPuddleVignette_CARGO_TARGET_DIR={ROOT}/target/cmake"
# A code block is named by the word after its language.
SNIPPETS = dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", (ROOT / "docs/c-and-cpp.md").read_text(), re.M | re.S))


def attempt(*command, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, cwd=cwd, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def run(*command, **options):
    result = attempt(*command, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


def run_snippet(name, **options):
    return run("bash", "-ec", SNIPPETS[name], **options)


def path_without_rust():
    return os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("cargo", path=folder))
