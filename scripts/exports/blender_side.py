"""What the scripts that run inside Blender share."""

from __future__ import annotations

import builtins
import json
import sys
from pathlib import Path
from typing import IO, Any, Callable

import bpy
import numpy


def mend_importers() -> None:
    """Blender 3.4's are older than Debian 12's Python and NumPy."""
    plain_open = builtins.open

    def open_without_u(file: Any, mode: str = "r", *more: Any, **options: Any) -> IO[Any]:
        return plain_open(file, mode.replace("U", ""), *more, **options)

    numpy.bool = bool
    builtins.open = open_without_u


def y_up(place: Any) -> list[float]:
    return [place.x, place.z, -place.y]


def answer(work: Callable[[Any], Any]) -> None:
    """Does the job of tools.in_blender(), in an empty scene of 30 frames a second."""
    file = Path(sys.argv[sys.argv.index("--") + 1])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    file.write_text(json.dumps(work(json.loads(file.read_text()))))
