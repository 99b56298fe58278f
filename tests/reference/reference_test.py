"""Every example is planned and posed as it was when its reference was recorded.

A change that is meant to move an example records it again:

    CUELINE_BUILD=build PYTHONPATH=tests/support python3 tests/reference/reference_test.py record NAME...
"""

import json
import math
import subprocess
import sys
import unittest
from pathlib import Path

from programs import CUELINE, PROJECT

HERE = Path(__file__).parent
FRAME = 1 / 30  # seconds
CENTIMETRE = 0.01
POSES = 16
JOINTS = ["Hips", "Head_end", "LeftHand", "RightHand", "LeftFoot", "RightFoot"]


def cueline(*arguments):
    return subprocess.run([CUELINE, *map(str, arguments)], capture_output=True, text=True, check=True)


def examples():
    return {file.stem: file for file in sorted((PROJECT / "examples").rglob("*.cueline"))}


def observed(scene, duration=None):
    """Poses are taken over the reference's duration, so that both are of the same times."""
    plan = json.loads(cueline("plan", scene, "--json").stdout)
    duration = duration or plan["duration"]
    lines = cueline("sample", scene, "--to", duration, "--fps", max(POSES / duration, 0.1)).stdout.splitlines()
    places = []
    for frame in map(json.loads, lines):
        points = [joints[name] for joints in frame["actors"].values() for name in JOINTS]
        points += [prop["at"] for prop in frame["props"].values()]
        places.append([round(x * 1000) for point in points for x in point])
    readings = json.loads(cueline("parse", scene, "--json").stdout)["readings"]
    return {
        "duration": duration,
        "readings": {stroke: " ".join([each["label"], "|", *each["others"]]) for stroke, each in readings.items()},
        "steps": [[" ".join([s["actor"], s["action"], s.get("target", "")]), round(s["start"], 3), round(s["end"], 3)]
                  for s in plan["steps"]] + [[s["id"], s["start"], s["end"]] for s in plan["shots"]],
        "millimetres": places,
    }


def differences(old, new):
    if old["readings"] != new["readings"]:
        yield f"readings {old['readings']} are {new['readings']}"
    if [step[0] for step in old["steps"]] != [step[0] for step in new["steps"]]:
        yield "the steps are not the same"
    for was, now in zip(old["steps"], new["steps"]):
        if max(abs(was[1] - now[1]), abs(was[2] - now[2])) > FRAME:
            yield f"{was} is {now}"
    for number, (was, now) in enumerate(zip(old["millimetres"], new["millimetres"], strict=True)):
        gap = max(math.dist(was[i:i + 3], now[i:i + 3]) for i in range(0, len(was), 3)) if len(was) == len(now) else 1e9
        if gap / 1000 > CENTIMETRE:
            yield f"pose {number} is out by {gap:.0f} mm"


class Reference(unittest.TestCase):
    def test_every_example_is_as_recorded(self):
        for name, scene in examples().items():
            with self.subTest(name):
                old = json.loads((HERE / "recorded" / f"{name}.json").read_text())
                self.assertEqual(list(differences(old, observed(scene, old["duration"])))[:5], [])

    def test_a_difference_is_seen(self):
        old = json.loads((HERE / "recorded" / "walk.json").read_text())
        new = json.loads(json.dumps(old))
        new["steps"][0][2] += 2 * FRAME
        new["millimetres"][3][0] += 11
        self.assertEqual(len(list(differences(old, new))), 2)


if __name__ == "__main__":
    if sys.argv[1:2] != ["record"]:
        unittest.main()
    for name in sys.argv[2:] or examples():
        (HERE / "recorded" / f"{name}.json").write_text(json.dumps(observed(examples()[name]), separators=",:") + "\n")
