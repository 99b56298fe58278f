"""What switches lamps, how they are exported, and what light does to a picture."""

from __future__ import annotations

import json
import math
import unittest
from typing import Any

from materials_test import RED, TEXTURED, squares
from pictures import Picture, render
from programs import SceneTest, codes_of

Json = dict[str, Any]

ROOMS = [{"id": "room", "outline": [[-3, -3], [3, -3], [3, 3], [-3, 3]]}, {"id": "next", "outline": [[3, -3], [7, -3], [7, 3], [3, 3]]}]
SWITCH = {"id": "switch", "kind": "switch", "at": [1, 1.2, -2.95]}


def lamp(name: str, x: float, kind: str = "lamp", **state: Any) -> Json:
    return {"id": name, "kind": kind, "at": [x, 0, -1.5], "state": state}


class Lamps(SceneTest):
    def lit(self, *said: str, **entries: Any) -> list[list[str]]:
        """What is on at the start, and at the end."""
        self.assertEqual(codes_of(self.plan(*said, **entries)), [])
        frames = self.frames("--fps", 2)
        return [sorted(name for name, prop in frame["props"].items() if prop["state"].get("on")) for frame in (frames[0], frames[-1])]

    def test_an_actor_turns_a_lamp_on_and_a_streetlight_off(self) -> None:
        props = [lamp("lamp", -2), lamp("post", 2, "streetlight")]
        self.assertEqual(self.lit("Ada, turn on the lamp", "Bob, turn off the streetlight", props=props), [["post"], ["lamp"]])

    def test_a_switch_works_the_lamps_of_its_room(self) -> None:
        props = [SWITCH, lamp("here", -2), lamp("there", 5), lamp("outside", -5)]
        self.assertEqual(self.lit("Ada, turn on the switch", rooms=ROOMS, props=props), [[], ["here", "switch"]])

    def test_or_only_those_that_name_it_which_start_as_it_does(self) -> None:
        props = [SWITCH | {"state": {"on": True}}, lamp("here", -2, on=True), lamp("there", 5, switch="switch")]
        self.assertEqual(self.lit("Ada, turn off the switch", rooms=ROOMS, props=props), [["here", "switch", "there"], ["here"]])

    def test_a_wrong_light_is_refused_and_an_older_key_of_that_name_is_not(self) -> None:
        kind = {"size": [1, 1, 1], "pieces": [{"from": [0, 0, 0], "to": [1, 1, 1]}]}
        scene = self.staged(props=[{"id": "torch", "kind": "torch.object", "at": [3, 0, 0]}])
        self.write("torch.object", kind | {"lights": [{"at": [0, 1, 0], "reach": -1}]})
        self.assertRegex(self.cueline("plan", scene, status=2).stderr, r"torch.object:1:\d+: .*reach")
        self.write("torch.object", kind | {"lights": 3})
        self.assertIn("lights", self.cueline("plan", scene).stderr)

    def test_a_time_of_day_that_there_is_not_is_a_warning(self) -> None:
        [warning] = self.plan(time_of_day="noon")["diagnostics"]
        self.assertIn("day, dusk or night", warning["message"])

    def test_lights_are_exported_where_and_when_they_shine(self) -> None:
        props = [lamp("lamp", -2), lamp("post", 2, "streetlight"), lamp("unused", 6, "streetlight", on=False)]
        plan = self.plan("Ada, turn on the lamp", props=props, time_of_day="night")
        self.cueline("export", "scene.cueline", "-o", "lit.gltf")
        gltf = json.loads((self.folder / "lit.gltf").read_text())
        self.assertEqual(gltf["extensionsUsed"].count("KHR_lights_punctual"), 1)
        nodes = {node["name"]: node for node in gltf["nodes"] if "KHR_lights_punctual" in node.get("extensions", {})}
        lights = gltf["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual({name: lights[node["extensions"]["KHR_lights_punctual"]["light"]]["type"] for name, node in nodes.items()},
                         {"moonlight": "directional", "lamp_light": "point", "post_light": "spot"})
        self.assertLess(math.dist(nodes["post_light"]["translation"], [2, 4.34, -0.6]), 0.01)
        x, y, z, w = nodes["post_light"]["rotation"]
        self.assertAlmostEqual(2 * (w * x - y * z), -1, places=4)  # how far up its -Z points
        self.assertLess(nodes["lamp_light"]["translation"][1], -100)
        [[start, _]] = nodes["lamp_light"]["extras"]["on"]
        step = self.step(plan, "switch_on")
        self.assertTrue(step["start"] < start < step["end"])


class Pictures(SceneTest):
    def picture(self, *flags: object, **entries: Any) -> Picture:
        self.write("scene.cueline", {"cueline": 1} | entries)
        return render(self.folder / "scene.cueline", self.folder / "seen.png", "--size", "160x90", *flags)

    def test_a_face_is_lit_from_any_side_even_at_night(self) -> None:
        for hour, least, sky in (("day", 150, range(180, 256)), ("night", 80, range(70))):
            for facing, side in ((0, 1), (180, -1)):
                picture = self.picture(
                    time_of_day=hour, actors=[{"id": "ada", "at": [0, 0, 0], "facing": facing, "body": {"skin": "fair"}, "acting": False}],
                    cameras=[{"id": "c", "at": [0, 1.6, side], "look_at": [0, 1.6, 0], "lens": 50}])
                self.assertGreater(picture.brightness(0.52, 0.52), least, (hour, facing))
                self.assertIn(round(picture.brightness(0.05, 0.1)), sky)

    def test_a_wall_keeps_a_lamps_light_in_its_room(self) -> None:
        def floors(on: bool) -> list[float]:
            picture = self.picture("--quality", "draft", time_of_day="night", rooms=ROOMS, props=[lamp("lit", 2, on=on), lamp("unlit", 6.5)],
                                   cameras=[{"id": "c", "at": [3, 12, -0.4], "look_at": [3, 0, -0.5], "lens": 50}])
            return [picture.brightness(across, 0.5) for across in (0.38, 0.62)]

        (lit, beyond), (unlit, beyond_unlit) = floors(True), floors(False)
        self.assertGreater(lit, 1.5 * unlit)
        self.assertEqual(beyond, beyond_unlit)

    def test_only_a_final_picture_has_smooth_edges(self) -> None:
        self.write("model.gltf", squares({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}, [[RED]]))
        entries = {"props": [{"id": "p", "kind": "block", "at": [0, 2, 0], "facing": 40, "model": "model.gltf", "hide": ["back"]}],
                   "cameras": [{"id": "c", "at": [0, 1, 3], "look_at": [0, 2.5, 0], "lens": 40}]}
        greys = {quality: sum(30 < blue < 190 for blue in self.picture("--quality", quality, **entries).rgb[2::3]) for quality in ("draft", "final")}
        self.assertEqual(greys["draft"], 0)
        self.assertGreater(greys["final"], 60)

    def test_a_texture_that_is_seen_edge_on_does_not_hang_the_renderer(self) -> None:
        """Each pixel covers millions of repeats of it, all of which an anisotropic filter would visit."""
        self.write("model.gltf", squares(TEXTURED, [[RED] * 64] * 64, {}, repeats=10**6))
        picture = self.picture(props=[{"id": "p", "kind": "block", "at": [0, 0, 0], "facing": 85, "model": "model.gltf"}],
                               cameras=[{"id": "c", "at": [0, 0.5, 2], "look_at": [0, 0.5, 0], "lens": 60}])
        self.assertTrue(any(red > 3 * green for red, green in zip(picture.rgb[::3], picture.rgb[1::3])))


if __name__ == "__main__":
    unittest.main()
