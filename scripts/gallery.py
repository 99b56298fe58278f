"""Writes docs/gallery.md and its pictures from the example in each action's file. scripts/pictures runs it."""

from __future__ import annotations

import json
import math
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
PICTURES = PROJECT / "docs/images/actions"
WIDTH, HEIGHT = 520, 150
DISTANCE = 8  # metres from the camera to the action
TITLES = {"actor": "Alone", "prop": "With a prop", "partner": "With somebody"}

Json = dict[str, Any]


def cueline(*arguments: object) -> str:
    return subprocess.run([PROJECT / "build/cueline", *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def camera_on(file: Path, start: float, end: float, cast: set[str]) -> tuple[Json, int]:
    """From the front for what is done on the spot, and else from the side. Also gives how many frames there is room for."""
    frames = [json.loads(line)["actors"] for line in cueline("sample", file, "--from", start, "--to", end, "--fps", 6).splitlines()]
    places = [place for frame in frames for actor in cast for place in frame[actor].values()]
    low, high = ([extreme(place[axis] for place in places) for axis in range(3)] for extreme in (min, max))
    left, right = (frames[-1 if len(cast) > 1 else 0]["ada"][hip] for hip in ("LeftUpLeg", "RightUpLeg"))
    span = math.hypot(high[0] - low[0], high[2] - low[2])
    yaw = math.atan2(right[2] - left[2], left[0] - right[0]) - math.radians(75 if len(cast) > 1 or span > 1.9 else 25)
    tall = max(high[1] + 0.15, 1.95)
    count = max(3, min(6, int(WIDTH / (HEIGHT * max(span, 1.1) / tall))))
    middle = [(low[0] + high[0]) / 2, tall / 2 - 0.03, (low[2] + high[2]) / 2]
    eye = [middle[0] + DISTANCE * math.sin(yaw), middle[1] + 0.6, middle[2] + DISTANCE * math.cos(yaw)]
    return {"id": "camera", "at": eye, "look_at": middle, "lens": 36 * DISTANCE / max(span + 0.2, tall * WIDTH / count / HEIGHT)}, count


def draw(name: str, folder: Path) -> None:
    scene = json.loads(cueline("actions", "--example", name))
    scene["actors"][0]["body"] = {"bottom": "trousers"}
    file = folder / f"{name}.cueline"
    file.write_text(json.dumps(scene))
    steps = json.loads(cueline("plan", file, "--json"))["steps"]
    step = [each for each in steps if (each["actor"], each["action"]) == ("ada", name)][-1]
    start, end = step["start"], step["end"]
    camera, count = camera_on(file, start, end, {each["actor"] for each in steps if each["end"] > start})
    file.write_text(json.dumps(scene | {"cameras": [camera]}))
    margin = (end - start) / (count + 2)
    strip = folder / f"{name}.png"
    cueline("render", file, "-o", strip, "--camera", "camera", "--strip", count, "--from", start + margin, "--to", end - margin,
            "--size", f"{WIDTH}x{HEIGHT}")
    subprocess.run(["ffmpeg", "-loglevel", "error", "-y", "-i", strip, "-filter_complex",
                    "split[a][b];[a]palettegen=max_colors=32[p];[b][p]paletteuse=dither=none", PICTURES / strip.name], check=True)


def main() -> None:
    # A clip needs a model that has some.
    actions = [each for each in json.loads(cueline("actions", "--json"))["actions"] if each["name"] != "clip"]
    PICTURES.mkdir(exist_ok=True)
    for old in PICTURES.iterdir():
        old.unlink()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda action: draw(action["name"], Path(folder)), actions))

    page = ["# Gallery", "",
            "Each action can be [asked for](directions.md) in words like these, or [pinned](sketching.md) on a stroke by its name. Those in bold have a stroke of their own.",
            "`scripts/pictures` makes this page from [the actions' files](actions.md)."]
    for role, title in TITLES.items():
        page += ["", f"## {title}", "", "| action | for example | |", "|---|---|---|"]
        for action in actions:
            if role == ("partner" if "partner" in action["roles"] else action["roles"][-1]):
                name = action["name"]
                page.append(f"| {f'**`{name}`**' if action['drawn'] else f'`{name}`'} | {action['example']} | ![{name}](images/actions/{name}.png) |")
    (PROJECT / "docs/gallery.md").write_text("\n".join(page) + "\n")


if __name__ == "__main__":
    main()
