"""Runs clang-tidy on every source file of build/, skipping those that have passed as they now are.

Files that are compiled as one are checked as one, since most of the time goes on walking Eigen, Qt and VTK.
A verdict is keyed by the command, the text, the project's headers that it includes, and the checks.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VERDICTS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "cueline/tidy"
TIDY = "clang-tidy-19"


def flags_of(command: str) -> list[str]:
    """The compiler's flags, without its files, its optimising, and the precompiled header that only it can read."""
    command = re.sub(r" -include \S+| -Winvalid-pch| -[oc] \S+| -O\S*| -Werror", "", command)
    return shlex.split(command)[1:]


def batched_in(file: Path) -> list[Path]:
    """The files that are compiled as this one."""
    if file.parent.name != "Unity":
        return [file]
    return [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]


def text_with_includes(file: Path, seen: set[Path]) -> str:
    if file in seen:
        return ""
    seen.add(file)
    text = file.read_text()
    return text + "".join(text_with_includes(PROJECT / name, seen) for name in re.findall(r'#include "(.+)"', text))


def passes(file: Path, flags: list[str], checks: str) -> bool:
    key = (checks + " ".join(flags) + text_with_includes(file, set())).replace(str(PROJECT), "")
    verdict = VERDICTS / hashlib.sha256(key.encode()).hexdigest()
    if verdict.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", str(file), "--", *flags], capture_output=True, text=True, check=False)
    if result.returncode == 0:
        verdict.touch()
    else:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    VERDICTS.mkdir(parents=True, exist_ok=True)
    checks = subprocess.check_output([TIDY, "--version"], text=True) + (PROJECT / ".clang-tidy").read_text()
    entries: list[dict[str, str]] = json.loads((PROJECT / "build/compile_commands.json").read_text())
    sources = {Path(entry["file"]): flags_of(entry["command"]) for entry in entries}
    files = [file for file in sources if any(not part.resolve().is_relative_to(PROJECT / "build") for part in batched_in(file))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda file: passes(file, sources[file], checks), files)).count(False)
    print(f"clang-tidy: {len(files) - failures} of {len(files)} files and batches pass")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
