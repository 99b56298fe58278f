"""Fingers and faces through the command line: sampled, exported, and on imported characters."""

import json
import struct
import unittest
from array import array
from math import dist, hypot

from programs import PROJECT, SceneTest

VRM = PROJECT.parent / "shared/data/characters/vrm/Godette_vrm_v4.vrm"
LINE = "ADA: Look at all the marks that you have made. I told you to stop."


class Glb:
    def __init__(self, file):
        content = file.read_bytes()
        (length,) = struct.unpack_from("<I", content, 12)
        self.json = json.loads(content[20:20 + length])
        self.rest = content[20 + length:]

    def write(self, file):
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        file.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self.rest), len(text), b"JSON") + text + self.rest)

    def node(self, name):
        return [node.get("name") for node in self.json["nodes"]].index(name)

    def morphs(self):
        return self.json["meshes"][self.json["nodes"][self.node("ada_face")]["mesh"]]["extras"]["targetNames"]

    def weights(self):
        """Of each of Ada's morphs, at every frame."""
        [take] = self.json["animations"]
        [channel] = [each for each in take["channels"] if each["target"] == {"node": self.node("ada_face"), "path": "weights"}]
        accessor = self.json["accessors"][take["samplers"][channel["sampler"]]["output"]]
        start = 8 + self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        numbers = array("f", self.rest[start:start + 4 * accessor["count"]])
        return {name: numbers[i::len(self.morphs())] for i, name in enumerate(self.morphs())}


class Acting(SceneTest):
    def cast(self, **ada):
        return self.staged(LINE, duration=10, actors=[{"id": "ada", "name": "Ada", "at": [0, 0, 0]} | ada])

    def exported(self, **ada):
        self.cueline("export", self.cast(**ada), "-o", "take.glb")
        return Glb(self.folder / "take.glb")

    def assertMoves(self, weights, least):
        self.assertLess(min(weights), 0.05)
        self.assertGreater(max(weights), least)

    def assertMakesAFist(self, **ada):
        reach = {}
        for mood in ("neutral", "angry"):
            self.cast(mood=mood, acting=False, **ada)
            joints = self.frames("--detail", "--fps", 1)[2]["actors"]["ada"]
            reach[mood] = dist(joints["RightHandMiddle3_end"], joints["RightHand"])
        self.assertLess(reach["angry"], 0.7 * reach["neutral"])

    def test_detail_adds_fingers_and_faces_and_changes_nothing_else(self):
        self.staged("ADA: (sadly) I have to go now.")
        plain, detailed = self.frames(), self.frames("--detail")
        self.assertNotIn("faces", plain[0])
        self.assertEqual(len(detailed[0]["actors"]["ada"]) - len(plain[0]["actors"]["ada"]), 2 * 5 * 4)
        self.assertLessEqual(plain[20]["actors"]["ada"].items(), detailed[20]["actors"]["ada"].items())
        ada, bob = (detailed[20]["faces"][name] for name in ("ada", "bob"))
        self.assertEqual((ada["mood"], bob["mood"]), ("sad", "neutral"))
        self.assertAlmostEqual(hypot(*bob["gaze"]), 1, 3)
        self.assertLess(bob["gaze"][2], -0.9)
        self.assertMoves([frame["faces"]["ada"]["mouth"] for frame in detailed], 0.5)
        self.assertMakesAFist()

    def test_an_export_speaks_and_blinks_and_can_be_cast_again(self):
        own = self.exported()
        self.assertMoves(own.weights()["aa"], 0.6)
        self.assertMoves(own.weights()["blink"], 0.8)
        own.write(self.folder / "ada.glb")
        report = json.loads(self.cueline("inspect", "ada.glb", "--json").stdout)
        self.assertEqual((report["finger_bones"], "blink" in report["face"]), (30, True))
        self.assertEqual(self.exported(model="ada.glb").weights()["aa"], own.weights()["aa"])
        self.assertMakesAFist(model="ada.glb")

    def test_morphs_are_found_by_each_familys_names(self):
        for mouth, lid in (("jawOpen", "eyeBlinkLeft"), ("viseme_aa", "eyesClosed"), ("A", "Blink")):
            with self.subTest(mouth):
                model = self.exported()
                names = model.morphs()
                names[:] = [{"aa": mouth, "blink": lid}.get(name, f"shape{i}") for i, name in enumerate(names)]
                model.write(self.folder / "model.glb")
                weights = self.exported(model="model.glb").weights()
                self.assertEqual(sorted(weights), sorted([mouth, lid]))
                self.assertMoves(weights[mouth], 0.4)
                self.assertMoves(weights[lid], 0.8)

    @unittest.skipUnless(VRM.exists(), "no shared data")
    def test_a_real_vrm_speaks_blinks_and_makes_a_fist(self):
        weights = {name.lower(): each for name, each in self.exported(model=str(VRM)).weights().items()}
        self.assertMoves(weights.get("aa") or weights["a"], 0.6)
        self.assertMoves(weights["blink"], 0.8)
        self.assertMakesAFist(model=str(VRM))


if __name__ == "__main__":
    unittest.main()
