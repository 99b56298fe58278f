"""Models and clips through the command line."""

import json
import random
import shutil
import subprocess
import unittest

from programs import CUELINE, MEET, ProgramTest


class Import(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cueline("export", MEET, "-o", "ada.glb", "--actor", "ada")
        self.cast = self.scene([[0, 0, 0], [0, 0, 2]], model="ada.glb")

    def test_inspect_tells_the_map_and_the_clips(self):
        report = json.loads(self.cueline("inspect", "ada.glb", "--json").stdout)
        self.assertEqual([report[key] for key in ("humanoid", "up", "facing", "pose")], [True, "+Y", "+Z", "A"])
        self.assertEqual(report["joints"]["LeftForeArm"], "ada_LeftForeArm")
        self.assertEqual([clip["name"] for clip in report["clips"]], ["take"])
        self.assertIn("no joints were found for Hips", self.cueline("inspect", MEET.with_name("loft.obj")).stdout)
        self.assertIn("none.fbx: cannot be read", self.cueline("inspect", "none.fbx", status=2).stderr)

    def test_a_damaged_model_never_stops_the_rest(self):
        sound = (self.folder / "ada.glb").read_bytes()
        chance = random.Random(3)
        statuses = set()
        for _ in range(40):
            damaged = bytearray(sound[:chance.choice([len(sound), len(sound), chance.randrange(len(sound))])])
            for _ in range(chance.choice([1, 30])):
                damaged[chance.randrange(min(len(damaged), chance.choice([9000, 10**9])))] = chance.choice(b"019\xff\x7f")
            (self.folder / "ada.glb").write_bytes(damaged)
            result = subprocess.run([CUELINE, "sample", self.cast, "--fps", "1"], capture_output=True, errors="replace")
            statuses.add(result.returncode)
            self.assertIn('"Hips"', result.stdout, result.stderr)
            self.assertNotIn("nan", result.stdout)
        self.assertEqual(statuses, {0, 1})

    def test_a_reader_that_crashes_costs_only_its_model(self):
        shutil.copy(CUELINE, self.folder)
        reader = self.folder / "cueline-import"
        reader.write_text("#!/bin/sh\nkill -SEGV $$\n")
        reader.chmod(0o755)
        result = subprocess.run([self.folder / "cueline", "plan", self.cast], capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn("stops its reader; the mannequin stands in", result.stderr)
        self.assertIn("walk", result.stdout)


if __name__ == "__main__":
    unittest.main()
