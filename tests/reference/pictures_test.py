"""A few scenes look as they did when their pictures were recorded, but for what differs between graphics drivers.

After a change that is meant to show, record them again, and look at them:

    CUELINE_BUILD=build PYTHONPATH=tests/support python3 tests/reference/pictures_test.py record [NAME...]
"""

from __future__ import annotations

import json
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from pictures import Picture, read_picture, render

FOLDER = Path(__file__).parent / "pictures"
BLOCK = 4  # pixels each way, over which differences are averaged, so that an edge may shift a little
TOLERANCE = 10  # of 255, in any channel of a block
STRAY_BLOCKS = 0.004  # the share that may be beyond it

# Each picture's scene, changes to that, and flags.
PICTURES: dict[str, tuple[str, dict[str, Any], list[str]]] = {
    "cast": ("cast", {}, []),
    "cast_in_pencil": ("cast", {}, ["--style", "pencil"]),
    "room_by_day": ("room", {}, []),
    "room_by_lamplight": ("room", {"time_of_day": "night"}, []),
    "room_in_pencil": ("room", {}, ["--style", "pencil"]),
    "terrace_at_dusk_in_draft": ("terrace", {"time_of_day": "dusk"}, ["--quality", "draft"]),
    "terrace_at_night": ("terrace", {"time_of_day": "night"}, []),
}


def scene_of(name: str) -> dict[str, Any]:
    source, changes, _ = PICTURES[name]
    return json.loads((FOLDER / f"{source}.cueline").read_text()) | changes


def picture_of(name: str, scene: dict[str, Any], file: Path | None = None) -> Picture:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "scene.cueline").write_text(json.dumps(scene))
        return render(Path(folder) / "scene.cueline", file or Path(folder) / "new.png", "--size", "320x180", *PICTURES[name][2])


def share_that_differs(old: Picture, new: Picture) -> float:
    if (old.width, old.height) != (new.width, new.height):
        return 1
    columns = old.width // BLOCK
    sums = [[0, 0, 0] for _ in range(columns * (old.height // BLOCK))]
    for i, (was, now) in enumerate(zip(old.rgb, new.rgb)):
        if was != now:
            y, x = divmod(i // 3, old.width)
            sums[y // BLOCK * columns + x // BLOCK][i % 3] += now - was
    return sum(max(map(abs, block)) > TOLERANCE * BLOCK * BLOCK for block in sums) / len(sums)


class Pictures(unittest.TestCase):
    def test_each_is_as_it_was_recorded(self) -> None:
        for name in PICTURES:
            with self.subTest(name):
                old = read_picture(FOLDER / f"{name}.png")
                self.assertLessEqual(share_that_differs(old, picture_of(name, scene_of(name))), STRAY_BLOCKS)

    def test_the_loss_of_one_shadow_is_noticed(self) -> None:
        """The pillar is out of the picture, and only its shadow is in it."""
        scene = scene_of("cast")
        scene["props"] = [prop for prop in scene["props"] if prop["id"] != "pillar"]
        self.assertGreater(share_that_differs(read_picture(FOLDER / "cast.png"), picture_of("cast", scene)), 2 * STRAY_BLOCKS)


if __name__ == "__main__":
    if sys.argv[1:2] != ["record"]:
        unittest.main()
    for each in sys.argv[2:] or PICTURES:
        picture_of(each, scene_of(each), FOLDER / f"{each}.png")
