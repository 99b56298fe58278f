"""The JSON Schema agrees with the reader."""

import json
import subprocess
import unittest

from programs import PROJECT, ProgramTest

SCHEMA = PROJECT / "docs/scene.schema.json"
FROZEN = PROJECT / "tests/scene/frozen/version_1.cueline"
LATER_KEYS = {
    "actor": {"body", "mood", "acting", "starts", "hide", "offstage"},
    "room": {"ground", "floor_color", "wall_color"},
    "prop": {"hide", "furniture"},
    "stroke": {"pixel", "timing"},
    "camera": {"roll", "zoom_to", "keys", "lag", "handheld"},
    "shot": {"frame"},
    "key": {"pose"},
}


def is_valid(*files):
    instances = [word for file in files for word in ("-i", file)]
    return subprocess.run(["jsonschema", *instances, SCHEMA], capture_output=True).returncode == 0


class Schema(ProgramTest):
    def test_every_example_is_valid(self):
        self.assertTrue(is_valid(FROZEN, *PROJECT.glob("examples/**/*.cueline")))

    def test_it_names_every_key_that_is_read(self):
        definitions = json.loads(SCHEMA.read_text())["$defs"]
        scene = json.loads(FROZEN.read_text())
        for kind in ("actor", "room", "prop", "stroke", "direction", "camera", "shot", "key"):
            used = {key for entry in scene[kind + "s"] for key in entry} - {"favourite"}
            self.assertEqual(used | LATER_KEYS.get(kind, set()), set(definitions[kind]["properties"]), kind)

    def test_both_refuse_the_same(self):
        for kind, key, value in (("actors", "height", 9), ("actors", "at", [0, 0]), ("strokes", "energy", 2),
                                 ("cameras", "lens", "long"), ("keys", "part", "chest"), ("shots", "start", -1),
                                 ("shots", "start", {"of": "d1", "at": 0, "moment": "contact"})):
            scene = json.loads(FROZEN.read_text())
            scene[kind][0][key] = value
            (self.folder / "bad.cueline").write_text(json.dumps(scene))
            self.assertFalse(is_valid(self.folder / "bad.cueline"), key)
            self.assertIn(f"{kind}[0].{key}", self.cueline("parse", "bad.cueline", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
