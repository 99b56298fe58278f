"""Exports motions, and has an independent tool measure them against the ranges of recorded people."""

import json
import sys
import unittest
from math import cos, dist, pi, sin
from subprocess import run

from programs import MEET, PROJECT, ProgramTest

TOOLS = PROJECT.parent / "shared/tools"
DATA = PROJECT.parent / "shared/data"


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

    def test_every_mood_walks(self):
        path = traced(lambda u: [1.2 * sin(2 * pi * u), 0, 7 * u])
        for mood in json.loads(self.cueline("actions", "--json").stdout)["moods"]:
            with self.subTest(mood["name"]):
                self.check(self.scene([[0, 0, 0], [0, 0, 8]], mood=mood["name"]))
                self.check(self.scene(path, mood=mood["name"]))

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

    def test_every_real_character_walks_and_meets(self):
        models = [file for file in sorted(DATA.glob("characters/*/*")) if file.suffix not in (".txt", ".md", ".bin")]
        self.assertTrue(models)
        for model in models:
            with self.subTest(model.name):
                self.check(self.scene([[0, 0, 0], [0, 0, 5]], model=str(model)))
                meeting = json.loads(MEET.read_text())
                meeting["actors"][1]["model"] = str(model)
                (self.folder / "meeting.cueline").write_text(json.dumps(meeting))
                self.check("meeting.cueline", actor="bob")

    def test_real_cycles_follow_an_s_curve(self):
        path = traced(lambda u: [1.2 * sin(2 * pi * u), 0, 7 * u])
        for name, file in (("02_01_walk", "mocap/cmu/02_01_walk.bvh"),
                           ("Walk_Loop", "characters/quaternius_ual/AnimationLibrary_Godot_Standard.gltf")):
            with self.subTest(name):
                self.check(self.scene({"as": f"clip:{name}", "points": path}, clips=[str(DATA / file)]))

    def test_every_recording_plays(self):
        files = sorted(DATA.glob("mocap/*/*.bvh"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                scene = self.scene({"as": f"clip:{file.stem}", "points": [[0, 0, 0]]}, clips=[str(file)])
                result = self.cueline("sample", scene, "--fps", 10)
                self.assertEqual(result.stderr, "")
                for line in result.stdout.splitlines():
                    joints = json.loads(line)["actors"]["ada"]
                    self.assertGreater(min(joints[name][1] for name in ("Hips", "Head", "LeftFoot", "RightFoot")), -0.02)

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
