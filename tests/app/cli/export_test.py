"""What `cueline export` writes, read as other programs read it."""

import csv
import json
import struct
import sys
import unittest
import wave
from math import dist
from pathlib import Path
from typing import Any

from programs import PROJECT, SceneTest

sys.path.append(str(PROJECT / "scripts/exports"))
import tools

TABLE = [{"id": "table", "kind": "table", "at": [1.5, 0, 1]}, {"id": "ball", "kind": "ball", "at": [1.5, 0.75, 0.75]}]
CAMERAS = [{"id": "wide", "at": [4, 1.5, 1], "look_at": "ada"}, {"id": "Camera", "at": [0, 1.6, 3], "look_at": "ada", "lens": 50}]
SHOTS = [{"id": "one", "camera": "wide", "start": 0}, {"id": "two", "camera": "Camera", "start": 1.01}]
TALK = "ADA: Good morning, Bob.\nBOB: Is it morning already?"


class Glb:
    def __init__(self, file: Path) -> None:
        data = file.read_bytes()
        [length] = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.rest = data[20 + length:]
        self.nodes = {node.get("name"): node for node in self.json["nodes"]}

    def parent_of(self, name: str) -> str | None:
        number = self.json["nodes"].index(self.nodes[name])
        return next((node["name"] for node in self.json["nodes"] if number in node.get("children", [])), None)

    def values(self, number: int) -> list[tuple[float, ...]]:
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        start = 8 + view.get("byteOffset", 0)
        return list(struct.iter_unpack({"SCALAR": "<f", "VEC3": "<3f", "VEC4": "<4f"}[accessor["type"]], self.rest[start:start + view["byteLength"]]))

    def channels(self) -> dict[tuple[str, str], dict[str, Any]]:
        [animation] = self.json["animations"]
        return {(self.json["nodes"][each["target"]["node"]]["name"], each["target"]["path"]): animation["samplers"][each["sampler"]]
                for each in animation["channels"]}

    def write(self, file: Path) -> None:
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        file.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self.rest), len(text), b"JSON") + text + self.rest)


class ExportTest(SceneTest):
    def export(self, name: str, *flags: Any, status: int = 0) -> Path:
        self.said = self.cueline("export", "scene.cueline", "-o", name, *flags, status=status).stderr
        return self.folder / name

    def errand(self, **entries: Any) -> None:
        self.staged("Ada, pick up the ball, then give it to Bob", props=TABLE, **entries)

    def model(self) -> list[dict[str, Any]]:
        """The cast, with Ada in a model that has its bones under a turned and scaled node, as Blender writes them."""
        self.staged("Ada, wave")
        model = Glb(self.export("model.glb", "--actor", "ada"))
        model.nodes["ada"] |= {"scale": [0.01] * 3, "rotation": [0, 1, 0, 0]}
        model.write(self.folder / "model.glb")
        return [{"id": "ada", "name": "Ada", "at": [0, 0, 0], "model": "model.glb"}, {"id": "bob", "name": "Bob", "at": [0, 0, 2], "facing": 180}]


class Gltf(ExportTest):
    def test_a_prop_is_seen_in_one_place_at_a_time_and_steps_between_them(self) -> None:
        self.errand()
        take = Glb(self.export("take.glb"))
        names = [name for name in take.nodes if name.startswith("ball")]
        self.assertEqual([(take.parent_of(name) or "").replace("Left", "Right") for name in names], ["", "ada_RightHand", "bob_RightHand"])
        samplers = [take.channels()[name, "scale"] for name in names]
        self.assertEqual({each["interpolation"] for each in samplers}, {"STEP"})
        seen = [tuple(round(scale[0]) for scale in frame) for frame in zip(*(take.values(each["output"]) for each in samplers))]
        self.assertEqual(list(dict.fromkeys(seen)), [(1, 0, 0), (0, 1, 0), (0, 0, 1)])

    def test_a_prop_that_grows_still_goes_in_one_step(self) -> None:
        self.staged(props=TABLE, duration=3, keys=[{"id": "k1", "of": "ball", "at": 1, "scale": 2}, {"id": "k2", "of": "ball", "at": 2, "visible": False}])
        take = Glb(self.export("take.glb"))
        sampler = take.channels()["ball", "scale"]
        keys = [(time, scale[0]) for (time,), scale in zip(take.values(sampler["input"]), take.values(sampler["output"]))]
        self.assertEqual(sampler.get("interpolation", "LINEAR"), "LINEAR")
        self.assertLess(min(time for time, scale in keys if scale < 0.01) - max(time for time, scale in keys if scale > 1.99), 0.002)

    def test_every_node_rests_as_in_the_first_frame(self) -> None:
        self.staged("Ada, wave", actors=[{"id": "ada", "name": "Ada", "at": [3, 0, 1], "facing": 70}, {"id": "bob", "at": [0, 0, 0], "enters": 1.5}])
        take = Glb(self.export("take.glb", "--from", 1))
        usual = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
        for (name, path), sampler in take.channels().items():
            if path in usual:
                self.assertLess(dist(take.nodes[name].get(path, usual[path]), take.values(sampler["output"])[0]), 1e-5, (name, path))
        self.assertLess(dist(take.nodes["ada_Hips"]["translation"], self.frame(1)["actors"]["ada"]["Hips"]), 1e-4)
        self.assertEqual(take.channels()["bob_Hips", "scale"]["interpolation"], "STEP")

    def test_animation_only_has_bones_and_nothing_to_see(self) -> None:
        self.errand(cameras=CAMERAS)
        take = Glb(self.export("take.glb", "--animation-only"))
        self.assertFalse({"meshes", "materials", "cameras"} & take.json.keys())
        self.assertEqual(len(take.json["skins"]), 2)
        self.assertIn(("ada_LeftArm", "rotation"), take.channels())

    def test_choices_that_cannot_be_had_are_refused_with_their_cause(self) -> None:
        self.errand()
        for name, flags, cause in (("a.glb", ["--rig", "original"], "--actor"), ("a.glb", ["--rig", "mixamo"], "mixamo"),
                                   ("a.glb", ["--rig", "original", "--actor", "bob"], '"bob" wears no model'),
                                   ("a.bvh", ["--root-motion"], "only a .glb or a .gltf"), ("a.txt", [], ".srt and .csv")):
            self.assertFalse(self.export(name, *flags, status=2).exists())
            self.assertIn(cause, self.said)


@unittest.skipUnless(tools.has_validator(), "Khronos's validator is not installed; scripts/test installs it")
class Validator(ExportTest):
    def test_every_sort_of_export_is_valid(self) -> None:
        cast = [*self.model(), {"id": "late", "at": [-3, 0, 0], "enters": 1}]
        self.errand(actors=cast, cameras=CAMERAS, shots=SHOTS, keys=[{"id": "k", "of": "ball", "at": 1, "scale": 2}])
        original = ["--rig", "original", "--actor", "ada"]
        files = [self.export(f"take{number}.glb", "--fps", 10, *rig, *more) for number, (rig, more) in enumerate(
            (rig, more) for rig in ([], original) for more in ([], ["--animation-only"], ["--root-motion"], ["--from", 7, "--to", 7]))]
        files.append(self.export("take.gltf", "--fps", 10))
        self.write("robot.wrl", (PROJECT / "tests/fuzz/seeds/vrml/figure").read_text())
        self.staged("Ada, wave", actors=[cast[0] | {"model": "robot.wrl"}])
        files.append(self.export("robot.glb", *original, "--root-motion"))
        self.cueline("export", PROJECT / "examples/film.cueline", "-o", "film.glb", "--fps", 5)
        self.assertEqual(tools.validator_errors(*files, self.folder / "film.glb"), [])

    def test_a_fault_is_seen(self) -> None:
        self.staged("Ada, wave")
        take = Glb(self.export("take.glb"))
        take.nodes["ada"]["rotation"] = [1, 1, 0, 0]
        take.write(self.folder / "take.glb")
        self.assertIn("ROTATION_NON_UNIT", " ".join(tools.validator_errors(self.folder / "take.glb")))


class Timeline(ExportTest):
    def timeline(self, *flags: Any) -> dict[str, Any]:
        return json.loads(self.export("take.json", *flags).read_text())

    def test_events_agree_with_the_plan_and_with_who_has_the_prop(self) -> None:
        plan = self.plan("Ada, pick up the ball, then throw it to Bob", props=TABLE)
        events = self.timeline()["events"]
        self.assertEqual([each["time"] for each in events], sorted(each["time"] for each in events))
        self.assertEqual([(each["action"], each["time"], each["end"]) for each in events if each["type"] == "step"],
                         [(each["action"], each["start"], each["end"]) for each in plan["steps"]])
        moments = {(each["action"], each["name"], each["time"]) for each in events if each["type"] == "moment"}
        self.assertEqual(moments, {(step["action"], *moment) for step in plan["steps"] for moment in step.get("moments", {}).items()})
        self.assertTrue(moments)
        holds = [each for each in events if each.get("prop") == "ball"]
        self.assertEqual([(each["type"], each["actor"]) for each in holds], [("attach", "ada"), ("release", "ada"), ("attach", "bob")])
        for event in holds:
            parents = [self.frame(event["time"] + gap)["props"]["ball"].get("parent") for gap in (-0.01, 0.01)]
            self.assertEqual(parents, [None, event["actor"]] if event["type"] == "attach" else [event["actor"], None])

    def test_each_line_has_a_sound_and_times_count_from_the_start_of_the_export(self) -> None:
        with wave.open(str(self.folder / "hum.wav"), "wb") as hum:
            hum.setparams((1, 2, 8000, 0, "NONE", ""))
            hum.writeframes(b"\0\x20\0\xe0" * 4000)
        plan = self.plan(TALK, {"text": "BOB: Hm.", "sound": "hum.wav", "at": 6}, cameras=CAMERAS, shots=SHOTS)
        (self.folder / "out").mkdir()
        timeline = json.loads(self.export("out/take.json", "--from", 0.5, "--fps", 24).read_text())
        first, _, last = timeline["lines"]
        step = self.step(plan, "say")
        self.assertEqual((timeline["fps"], first["text"], last["sound"]), (24, "Good morning, Bob.", "../hum.wav"))
        self.assertAlmostEqual(first["end"], step["end"] - 0.5, 4)
        self.assertAlmostEqual(first["offset"], 0.5 - step["start"], 4)
        with wave.open(str(self.folder / "out" / first["sound"])) as spoken:
            self.assertAlmostEqual(spoken.getnframes() / spoken.getframerate(), step["end"] - step["start"], delta=0.3)
            self.assertGreater(max(sample for sample, in struct.iter_unpack("<h", spoken.readframes(10**6))), 2000)
        self.assertEqual([(each["id"], each["start"], each["first_frame"]) for each in timeline["shots"]], [("one", 0, 0), ("two", 0.51, 13)])
        self.assertEqual([each["actor"] for each in self.timeline("--actor", "bob")["lines"]], ["bob", "bob"])

    def test_captions_are_subrip_and_hold_no_markup(self) -> None:
        plan = self.plan("ADA: Is 1 < 2?\nBOB: Type <b>this</b> --> there.")
        first, second = [block.split("\n") for block in self.export("take.srt").read_text().strip().split("\n\n")]
        step = self.step(plan, "say")
        self.assertEqual(first, ["1", f"00:00:{step['start']:06.3f} --> 00:00:{step['end']:06.3f}".replace(".", ","), "Ada: Is 1 < 2?"])
        self.assertEqual(second[2].replace("\u2060", ""), "Bob: Type <b>this</b> --> there.")
        self.assertNotRegex(second[2], "<b|</|-->")

    def test_no_name_in_the_shot_list_is_a_formula(self) -> None:
        notes = ['=SUM(A1:A9)', ' +1', '-1', '@x', 'a "plain", note\non two lines']
        self.staged(TALK, cameras=[CAMERAS[0] | {"name": "=1+1"}], duration=6,
                    shots=[{"id": f"s{i}", "camera": "wide", "start": i, "note": note} for i, note in enumerate(notes)])
        with self.export("take.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["note"] for row in rows], [*("'" + note for note in notes[:-1]), notes[-1]])
        self.assertEqual((rows[1]["camera_name"], rows[1]["start"], rows[1]["duration"], rows[1]["first_frame"]), ("'=1+1", "1.000", "1.000", "30"))
        self.assertIn("Ada: Good morning, Bob.", [row["dialogue"] for row in rows])


@unittest.skipUnless(tools.BLENDER, "Blender is not installed")
class AddOn(ExportTest):
    def imported(self, name: str, **more: Any) -> dict[str, Any]:
        return tools.in_blender(Path(__file__).with_name("add_on_in_blender.py"),
                                {"add_on": PROJECT / "app/blender/cueline_take.py", "file": self.folder / name} | more)

    def test_a_take_comes_in_with_its_range_cuts_sound_and_captions(self) -> None:
        self.staged(TALK, "Ada, walk back 2 metres", cameras=CAMERAS, shots=SHOTS)
        flags = ("--fps", 23.976, "--from", 0.5)
        self.export("take.glb", *flags)
        timeline = json.loads(self.export("take.json", *flags).read_text())
        last = self.frames(*flags)[-10]
        seen = self.imported("take.glb", frame=timeline["frames"] - 10)
        self.assertAlmostEqual(seen["fps"], 23.976, 4)
        self.assertEqual(seen["range"], [0, timeline["frames"] - 1])
        self.assertEqual(seen["markers"], [["one", 0, "wide"], ["two", 13, "Camera"]])
        self.assertEqual(seen["camera"], "Camera")
        self.assertLess(dist(seen["foot"], last["actors"]["ada"]["LeftFoot"]), 1e-3)
        spans = [[round(23.976 * line[edge]) for edge in ("start", "end")] for line in timeline["lines"]]
        self.assertEqual(seen["captions"], [["Ada: Good morning, Bob.", *spans[0]], ["Bob: Is it morning already?", *spans[1]]])
        self.assertEqual([each[:2] for each in seen["sounds"]], [["line_001.wav", spans[0][0]], ["line_002.wav", spans[1][0]]])
        self.assertEqual(seen["sounds"][0][2], round(23.976 * timeline["lines"][0]["offset"]))
        self.assertGreater(seen["captioned_pixels"], 0.001)
        self.assertLess(seen["captioned_pixels"], 0.2)

    def test_a_timeline_that_is_missing_or_wrong_is_named(self) -> None:
        self.staged(TALK)
        self.export("take.glb")
        self.assertIn("take.json is missing; write it with: cueline export SCENE -o take.json", self.imported("take.glb")["error"])
        self.write("take.json", {"fps": 30})
        self.assertIn("take.json is no Cueline timeline: it lacks 'frames'", self.imported("take.json")["error"])
        self.export("take.json", "--from", 0.6)
        self.assertIn("take.glb and take.json are not of one length", self.imported("take.json")["error"])


if __name__ == "__main__":
    unittest.main()
