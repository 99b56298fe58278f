"""Repeats a build's commands with other releases of its libraries. scripts/check-newest fetches them, and runs this."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def flags_of(entry: dict[str, str]) -> list[str]:
    """The compiler and its definitions and folders, without optimisation or precompiled headers."""
    compiler, *words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
    return [compiler, *(word for word in words if word.startswith(("-D", "-I", "-isystem", "-std", "-fPIC")))]


def compiles_with_newest_headers(entries: list[dict[str, str]], packages: Path) -> bool:
    def is_of_vtk_or_qt(flag: str) -> bool:
        return bool(re.match(r"-isystem.*/(vtk-|qt6)", flag))

    patterns = ("vtk-base/include/vtk-*", "qt6-*/include/qt6", "qt6-*/include/qt6/Qt*")
    folders = [f"-isystem{folder}" for pattern in patterns for folder in packages.glob(pattern)]
    passed = True
    for entry in entries:
        flags = flags_of(entry)
        if not any(map(is_of_vtk_or_qt, flags)) or re.search(r"/tests/|/embedded/|_autogen/|cmake_pch", entry["file"]):
            continue
        print("compiling", entry["file"], flush=True)
        command = [flag for flag in flags if not is_of_vtk_or_qt(flag)] + folders + ["-fsyntax-only", entry["file"]]
        passed &= subprocess.run(command).returncode == 0
    return passed


def link_importer(entries: list[dict[str, str]], build: Path, assimp: Path, folder: Path) -> None:
    """From a copy of motionlib, in which the one file that includes Assimp is replaced."""
    entry = next(each for each in entries if each["file"].endswith("assimp_reader.cpp"))
    reader = folder / "assimp_reader.cpp.o"
    subprocess.run([*flags_of(entry), f"-isystem{assimp}/include", "-c", entry["file"], "-o", reader], check=True)
    archive = "motionlib/libcueline_motionlib.a"
    changes = {archive: shutil.copy(build / archive, folder), "cueline-import": folder / "cueline-import"}
    subprocess.run(["ar", "rs", changes[archive], reader], check=True)
    command = subprocess.check_output(["ninja", "-C", build, "-t", "commands", "-s", "cueline-import"], text=True)
    words = [changes.get(word, word) for word in shlex.split(command) if word not in (":", "&&") and "libassimp" not in word]
    subprocess.run([*words, f"-L{assimp}/lib", f"-Wl,-rpath,{assimp}/lib", "-lassimp"], cwd=build, check=True)


def imports_with(assimp: Path, entries: list[dict[str, str]], build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        link_importer(entries, build, assimp, Path(folder))
        shutil.copy(build / "cueline", folder)
        environment = os.environ | {"CUELINE_BUILD": folder, "PYTHONPATH": str(PROJECT / "tests/support")}
        return subprocess.run([sys.executable, "-B", PROJECT / "tests/app/cli/formats_test.py"], env=environment).returncode == 0


def main() -> int:
    build, packages = (Path(word).resolve() for word in sys.argv[1:])
    entries = json.loads((build / "compile_commands.json").read_text())
    for package in sorted(packages.iterdir()):
        print(*(record.stem for record in package.glob(f"conda-meta/{package.name}-[0-9]*.json")), flush=True)
    passed = imports_with(packages / "assimp", entries, build)
    if (packages / "vtk-base").exists():
        passed &= compiles_with_newest_headers(entries, packages)
    print("passed" if passed else "FAILED")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
