"""Times whole renders of examples/film.cueline in software OpenGL, and Blender's Workbench on the same film, exported.

Blender needs a display, so run it under xvfb-run. It is too slow to wait for, so it renders an even sample of the frames:
30, or as many as the one argument says. It saves none of them, while Cueline's time includes its sound and its encoder.
"""

from __future__ import annotations

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, TypeVar

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "scripts/exports"))

from tools import BLENDER, PROJECT, cueline, in_blender, run  # noqa: E402

FILM = PROJECT / "examples/film.cueline"
SIZE, FPS = (1280, 720), 30
Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, float, Result]:
    """The seconds by the clock, the seconds of the processor, and the result."""
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    clock, processor = time.perf_counter(), used()
    result = work()
    return time.perf_counter() - clock, used() - processor, result


def frames_of(video: Path) -> int:
    return int(run("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", "stream=nb_frames", "-of", "default=nw=1:nk=1", video))


def blenders_time(folder: Path, frames: int, samples: int) -> float:
    """For the whole film. Starting, importing and the first frame, which compiles shaders, count once."""
    cueline("export", FILM, "-o", folder / "film.glb")
    chosen = [0, *(int((i + 0.5) * frames / samples) for i in range(samples))]
    clock, _, seconds = timed(lambda: in_blender(HERE / "workbench.py", {"file": folder / "film.glb", "size": SIZE, "frames": chosen}))
    return clock - sum(seconds[1:]) + (frames - 1) * statistics.mean(seconds[1:])


def main() -> None:
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
    with tempfile.TemporaryDirectory() as name:
        video = Path(name) / "film.mp4"
        times = {(quality, style): timed(lambda: cueline("render", FILM, "-o", video, "--size", "{}x{}".format(*SIZE), "--quality", quality, "--style", style))
                 for style in ("colour", "pencil") for quality in ("draft", "final")}
        frames = frames_of(video)
        theirs = blenders_time(Path(name), frames, int(sys.argv[1]) if len(sys.argv) > 1 else 30) if BLENDER else None
    print(f"| Blender's Workbench | {f'{1000 * theirs / frames:.0f} ms a frame' if theirs else 'skipped: it is not installed'} |")
    for (quality, style), (clock, processor, _) in times.items():
        print(f"| `film`, {quality} in {style} | {clock:.1f} s, {clock * FPS / frames:.2f} times its length; {1000 * clock / frames:.0f} ms a frame, "
              f"{1000 * processor / frames:.0f} ms of the processor" + (f"; {theirs / clock:.1f} times Blender's speed |" if theirs else " |"))


if __name__ == "__main__":
    main()
