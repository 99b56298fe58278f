"""Exports motions, and has an independent tool measure them against the ranges of recorded people."""

import json
import sys
import unittest
from math import cos, dist, pi, sin
from subprocess import run

from programs import MEET, PROJECT, ProgramTest

TOOLS = PROJECT.parent / "shared/tools"


def traced(point_at, gaps=30):
    return [point_at(i / gaps) for i in range(gaps + 1)]


@unittest.skipUnless(TOOLS.exists(), "no shared tools")
class MotionCheck(ProgramTest):
    def check(self, scene, *bands, actor="ada"):
        self.cueline("export", scene, "-o", "take.bvh", "--actor", actor)
        result = run([sys.executable, TOOLS / "motion_check.py", self.folder / "take.bvh", *map(str, bands)],
                     capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_steady_gaits(self):
        self.check(self.scene([[0, 0, 0], [0, 0, 10]]), "--gait", "walk", "--from", 2, "--to", 6)
        self.check(self.scene({"as": "run", "points": [[0, 0, 0], [0, 0, 25]]}), "--gait", "run", "--from", 2, "--to", 6)

    def test_the_meeting(self):
        self.check(MEET, actor="ada")
        self.check(MEET, actor="bob")

    def test_hard_paths(self):
        paths = {"S-curve": traced(lambda u: [1.2 * sin(2 * pi * u), 0, 7 * u]),
                 "circle of 1 m radius": traced(lambda u: [1 - cos(2 * pi * u), 0, sin(2 * pi * u)]),
                 "circle 1 m across": traced(lambda u: [(1 - cos(2 * pi * u)) / 2, 0, sin(2 * pi * u) / 2]),
                 "hairpin": [[0, 0, 0], [0, 0, 3], [0.2, 0, 0.5]],
                 "there and back": [[0, 0, 0], [0, 0, 3], [0, 0, 0.5]],
                 "0.4 m": [[0, 0, 0], [0, 0, 0.4]]}
        for name, points in paths.items():
            with self.subTest(name):
                self.check(self.scene(points))

    def test_walk_into_run_into_jump(self):
        arch = traced(lambda u: [0, 1.8 * u * (1 - u), 6 + 1.8 * u])
        self.check(self.scene([[0, 0, 0], [0, 0, 6]], [[-0.2, 0, 2], [0.2, 0, 2]], arch))

    def test_every_sketch(self):
        for scene in sorted((PROJECT / "examples/sketches").glob("*.cueline")):
            with self.subTest(scene.stem):
                self.check(scene)

    def test_the_export_is_the_take(self):
        sys.path.append(str(TOOLS))
        from motion_check import read_bvh

        scene = PROJECT / "examples/sketches/flip.cueline"
        self.cueline("export", scene, "-o", "take.bvh")
        joints = read_bvh(self.folder / "take.bvh").joints
        for frame, line in enumerate(self.cueline("sample", scene).stdout.splitlines()):
            for name, place in json.loads(line)["actors"]["ada"].items():
                self.assertLess(dist(place, joints[name][frame]), 1e-4, name)


if __name__ == "__main__":
    unittest.main()
