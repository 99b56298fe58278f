"""Runs Cueline, Khronos's validator and Blender, for the checks here and for the tests."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
BUILD = Path(os.environ.get("CUELINE_BUILD", PROJECT / "build"))
VALIDATOR = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cueline/validator/node_modules"
BLENDER = shutil.which("blender")


class ToolError(Exception):
    """A program has failed. The message is the end of what it said."""


def run(*command: str | Path, **environment: str) -> str:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", env=os.environ | environment)
    if result.returncode != 0:
        raise ToolError(f"{Path(command[0]).name} gave status {result.returncode}: {(result.stderr or result.stdout)[-2000:]}")
    return result.stdout


def cueline(*arguments: str | Path) -> str:
    return run(BUILD / "cueline", *arguments)


def has_validator() -> bool:
    return (VALIDATOR / "gltf-validator").is_dir() and shutil.which("node") is not None


def validator_errors(*files: Path) -> list[str]:
    return run("node", HERE / "validate.cjs", *files, NODE_PATH=str(VALIDATOR)).splitlines()


def in_blender(script: Path, job: Any) -> Any:
    """Runs a script that calls blender_side.answer(), and returns what that makes of the job."""
    if BLENDER is None:
        raise ToolError("Blender is not installed")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "job.json"
        file.write_text(json.dumps(job, default=str))
        # Blender takes the libraries of the first Python on the path, which has to be its own.
        run(BLENDER, "-b", "--factory-startup", "--python-exit-code", "1",
            "--python-expr", f"import sys; sys.dont_write_bytecode = True; sys.path.append({str(HERE)!r})", "--python", script, "--", file,
            PATH=f"{Path(BLENDER).parent}:{os.defpath}", BLENDER_USER_SCRIPTS=folder, BLENDER_USER_CONFIG=folder)
        return json.loads(file.read_text())
