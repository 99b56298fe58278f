"""An action is one file, which a scene can bring with it."""

import json
import math
import re
import shutil
import subprocess
import unittest

from programs import CUELINE, PROJECT, SceneTest, actions_of, codes_of, replies_of

BUILT_IN = PROJECT / "motionlib/actions/built_in"
CHAIRS = [{"id": "c1", "kind": "chair", "name": "red chair", "at": [0, 0, -0.8]},
          {"id": "c2", "kind": "chair", "name": "blue chair", "at": [-0.62, 0, -0.8]}]
ADA = {"id": "ada", "name": "Ada", "at": [0, 0, 0]}
BOB = {"id": "bob", "name": "Bob", "at": [-1, 0, 0.6]}


class OwnAction:
    """All that can be done with any action. A subclass says which."""

    def setUp(self):
        super().setUp()
        shutil.copy(PROJECT / f"examples/actions/{self.name}.action", self.folder)

    def staged(self, *said, **entries):
        return super().staged(*said, **{"actions": [f"{self.name}.action"], "actors": [ADA, BOB]} | entries)

    def performed(self, *said, **entries):
        plan = self.plan(*said, **entries)
        self.assertEqual(plan["diagnostics"], [])
        self.check_motion(self.step(plan, self.name))
        return plan

    def test_it_can_be_pinned(self):
        stroke = {"id": "s", "as": self.name, "points": [[-0.245, 0.89, 0.07], [-0.9, 1.2, 0.55]]}
        self.assertEqual(self.step(self.performed(strokes=[stroke]), self.name)["source"], "s")

    def test_it_is_drawn_by_its_own_rule(self):
        strokes = [{"id": "s", "points": self.ink}]
        self.performed(strokes=strokes)
        self.assertNotIn(self.name, actions_of(self.plan(strokes=strokes, actions=[])))

    def test_it_can_be_said(self):
        self.performed(f"Ada, {self.command}")

    def test_it_can_be_banned(self):
        plan = self.plan(f"Ada, never {self.command}", f"Ada, {self.command}", status=1)
        self.assertNotIn(self.name, actions_of(plan))
        self.assertIn(f"told not to {self.name}", plan["diagnostics"][0]["message"])

    def test_a_role_can_use_it(self):
        self.write("own.role", {"duties": {"once": {"when": ["not noted done me"], "do": ["note done me", self.command]}}})
        plan = self.performed(actors=[ADA | {"role": "own"}, BOB], duration=8)
        self.assertEqual(self.step(plan, self.name)["source"], "role")

    def test_it_can_be_asked_about(self):
        plan = self.plan(f"Ada, {self.command}", {"text": "Ada, what have you done?", "at": 15},
                         {"text": f"Ada, did you {self.command}?", "at": 20})
        self.assertIn(self.past, replies_of(plan))
        self.assertIn("Yes", plan["replies"][-1]["text"])

    @unittest.skipUnless(CUELINE.with_name("cueline-render").exists(), "needs the renderer")
    def test_it_is_captioned(self):
        self.cueline("render", self.staged(f"Ada, {self.command}"), "-o", "board.pdf", "--size", "160x90")
        text = subprocess.run(["pdftotext", self.folder / "board.pdf", "-"], check=True, capture_output=True, text=True).stdout
        self.assertIn(self.caption, " ".join(text.split()))

    def test_it_is_done_without_getting_up(self):
        plan = self.performed("Ada, sit on the red chair", "Bob, sit on the blue chair",
                              {"text": f"Ada, {self.command}", "at": 10}, props=CHAIRS)
        self.assertEqual(actions_of(plan)[-2:], ["sit", self.name])
        self.assertEqual([plan["final"][actor]["posture"] for actor in ("ada", "bob")], ["sit", "sit"])

    def test_it_is_listed(self):
        listed = json.loads(self.cueline("actions", self.staged(), "--json").stdout)["actions"]
        [entry] = [each for each in listed if each["name"] == self.name]
        self.assertEqual((entry["file"], entry["roles"], entry["drawn"]), (f"{self.name}.action", self.roles, True))


class Shrug(OwnAction, SceneTest):
    name, command, past, caption, roles = "shrug", "shrug", "I shrugged", "shrugs", ["actor"]
    ink = [[0, 1.3, 0.1], [0, 1.42, 0.14], [0, 1.55, 0.18]]

    def check_motion(self, step):
        before, top = (self.frame(time)["actors"]["ada"] for time in (step["start"], step["moments"]["top"] + 0.1))
        for joint in ("LeftArm", "RightArm"):
            self.assertGreater(top[joint][1] - top["Hips"][1] - (before[joint][1] - before["Hips"][1]), 0.025)

    def test_another_can_start_at_its_moment(self):
        plan = self.plan("Ada, shrug", {"text": "Bob, nod", "at": {"of": "d1", "moment": "top"}})
        self.assertAlmostEqual(self.step(plan, "nod", "bob")["start"], self.step(plan, "shrug")["moments"]["top"], delta=0.02)
        plan = self.plan("Ada, shrug", {"text": "Bob, nod", "at": {"of": "d1", "moment": "topp"}})
        self.assertIn('did you mean "top"', plan["diagnostics"][0]["message"])


class Pat(OwnAction, SceneTest):
    name, command, roles = "pat", "pat Bob on the back", ["actor", "partner"]
    past, caption = "patted Bob on the back", "pats Bob on the back"
    ink = [[-0.245, 0.89, 0.07], [-0.4, 1.3, 0.2], [-0.5, 0.95, 0.28], [-0.65, 1.35, 0.38], [-0.78, 1.0, 0.46], [-0.92, 1.35, 0.55]]

    def check_motion(self, step):
        self.assertEqual(step["target"], "bob")
        actors = self.frame(step["moments"]["contact"])["actors"]
        gaps = [math.dist(actors["ada"][hand], actors["bob"]["Spine2"]) for hand in ("LeftHand", "RightHand")]
        self.assertLess(min(gaps), 0.22)


class Files(SceneTest):
    def test_a_copy_of_nod_with_the_word_changed_is_a_new_action(self):
        self.write("bob_head.action", (BUILT_IN / "nod.action").read_text().replace("nod", "assent"))
        plan = self.plan("Ada, assent then nod", actions=["bob_head.action"])
        self.assertEqual(actions_of(plan), ["assent", "nod"])
        self.assertAlmostEqual(*(step["end"] - step["start"] for step in plan["steps"]), delta=0.01)

    def test_a_file_of_a_built_in_name_replaces_it(self):
        self.write("mine/nod.action", {"phases": [{"seconds": 2, "pose": {"head": [30, 0, 0]}}, {"seconds": 1}]})
        self.assertAlmostEqual(self.step(self.plan("Ada, nod", actions=["mine"]), "nod")["end"], 3, delta=0.01)

    def test_a_posture_is_a_file(self):
        key = {"seconds": 0.6, "pelvis": [0.7, -0.15], "pitch": 25, "wrist": [0.2, 0.7, 0.3]}
        self.write("mine/squatting.posture", {"from": "stand", "keys": [key]})
        self.write("mine/squat.action", {"effects": {"posture": "squatting"}})
        plan = self.plan("Ada, squat", actions=["mine"])
        self.assertEqual(plan["final"]["ada"]["posture"], "squatting")
        self.assertAlmostEqual(self.frames()[-1]["actors"]["ada"]["Hips"][1], 0.7, delta=0.03)

    def test_an_attached_prop_goes_and_turns_with_its_socket(self):
        self.write("don.action", {"prop": {"traits": ["portable"], "held": True}, "effects": {"attach": "head", "at": "on"},
                                  "phases": [{"seconds": 0.6, "moment": "on", "pose": {"arm": {"wrist": [0, 0.15, 0.1], "from": "eyes"}}}]})
        self.write("stoop.action", {"phases": [{"seconds": 0.6, "moment": "low", "pose": {"spine": [40, 0, 0]}}]})
        plan = self.plan("Ada, don the glass, walk back 1 metre, and stoop", actions=["don", "stoop"],
                         props=[{"id": "glass", "kind": "glass", "at": [1, 0, 0]}])
        frame = self.frame(self.step(plan, "stoop")["moments"]["low"])
        glass = frame["props"]["glass"]
        self.assertIn("ada", glass["parent"])
        self.assertLess(math.dist(glass["at"], frame["actors"]["ada"]["Head_end"]), 0.1)
        self.assertGreater(math.hypot(glass["rotation"][0], glass["rotation"][2]), math.sin(math.radians(25) / 2))

    def test_a_held_prop_is_fetched_and_shown_to_somebody(self):
        self.write("toast.action", {"prop": {"traits": ["portable"], "held": True},
                                    "phases": [{"seconds": 0.7, "pose": {"arm": {"wrist": [0, 0.1, 0.4]}}}]})
        plan = self.plan("Ada, toast to Bob", {"text": "Ada, did you toast the glass to Bob?", "at": 15},
                         actions=["toast"], props=[{"id": "glass", "kind": "glass", "at": [0, 0, -2]}])
        self.assertEqual(self.step(plan, "toast")["target"], "bob")
        self.assertAlmostEqual(plan["final"]["ada"]["facing"], 0, delta=40)
        self.assertIn("Yes", replies_of(plan))

    def test_an_action_names_one_clip_of_a_file(self):
        self.cueline("export", self.staged("Ada, wave"), "-o", "moves.gltf", "--actor", "ada")
        model = json.loads((self.folder / "moves.gltf").read_text())
        model["animations"] = [model["animations"][0] | {"name": name} for name in ("Hello", "Goodbye")]
        self.write("moves.gltf", model)
        self.write("part.action", {"motion": {"clip": "moves.gltf#Goodbye"}})
        self.assertEqual(self.step(self.plan("Ada, part", actions=["part"]), "part")["clip"], "Goodbye")
        self.write("part.action", {"motion": {"clip": "moves.gltf"}})
        self.assertIn("holds 2 clips", self.plan("Ada, part", actions=["part"], status=1)["diagnostics"][0]["message"])

    def test_a_wrong_file_is_an_error_with_its_place_and_cause(self):
        phases = '"phases": [{"seconds": 1, "pose": {"head": [9, 0, 0]}}]'
        for text, culprit, cause in [
            ('"phases": [{"seconds": -1}]', '"seconds"', "0.05"),
            ('"phases": [{"seconds": 1, "pose": {"haed": [9, 0, 0]}}]', '"haed"', "head"),
            ('"motion": {"generator": "gate"}', '"generator"', "gait"),
            ('"effects": {"posture": "crouhc"}', '"posture"', "crouch"),
            ('"played_as": "wlak"', '"played_as"', "walk"),
            (phases + ', "contacts": [{"on": "self", "socket": "head", "from": "x", "until": "x"}]', '"from"', "no moment"),
            (phases + ', "words": {"patterns": ["boo <thnig:goal>"]}', "<thnig", "thnig"),
            (phases + ', "words": {"patterns": ["boo <person:goal>"]}', "<person", "only thing"),
            (phases + ', "drawing": ["takes s: from_head", "looks s.swigns > 2"]', "swigns", "swigns"),
        ]:
            with self.subTest(text):
                self.write("wrong.action", "{\n" + text + "\n}")
                message = self.cueline("plan", self.staged(actions=["wrong.action"]), status=2).stderr
                line, column = map(int, re.search(r"wrong\.action:(\d+):(\d+): ", message).groups())
                self.assertEqual(line, 2, message)
                self.assertIn(column - 1 - text.index(culprit), range(len(culprit)), message)
                self.assertIn(cause, message)


class Version1(SceneTest):
    def test_own_objects_roles_rules_and_domains_are_read_as_they_were(self):
        plan = json.loads(self.cueline("plan", PROJECT / "tests/scene/frozen/version_1_files/scene.cueline", "--json", "--strict").stdout)
        self.assertEqual(actions_of(plan), ["walk", "walk", "pull", "walk", "open", "skip"])
        self.assertEqual(actions_of(plan, "gus"), ["walk", "close", "nod"])


class BuiltIn(SceneTest):
    def test_every_action_is_performed_by_its_example(self):
        listed = json.loads(self.cueline("actions", "--json").stdout)["actions"]
        self.assertGreater(len(listed), 35)
        for action in (each for each in listed if each["name"] != "clip"):  # it needs a model that has clips
            with self.subTest(action["name"]):
                self.assertTrue((BUILT_IN / action["file"]).exists())
                self.write("example.cueline", self.cueline("actions", "--example", action["name"]).stdout)
                plan = json.loads(self.cueline("plan", "example.cueline", "--json", "--strict").stdout)
                self.assertIn(action["name"], actions_of(plan))

    def test_strict_makes_a_warning_fail(self):
        strokes = [{"id": "far", "points": [[9, 3, 9], [9, 4, 9]]}]
        self.assertEqual(codes_of(self.plan(strokes=strokes)), ["unread_stroke"])
        for command in ("parse", "plan", "sample"):
            self.cueline(command, "scene.cueline", "--strict", status=1)
        self.cueline("plan", self.staged("Ada, nod"), "--strict")

    def test_a_given_prop_passes_from_hand_to_hand_without_a_leap(self):
        plan = self.plan("Ada, give Bob the glass", props=[{"id": "glass", "kind": "glass", "at": [1, 0, 0]}])
        self.assertEqual(plan["final"]["bob"]["holding"], ["glass"])
        glass = [frame["props"]["glass"] for frame in self.frames()]
        self.assertLess(max(math.dist(a["at"], b["at"]) for a, b in zip(glass, glass[1:])), 0.12)
        self.assertIn("bob", glass[-1]["parent"])
        self.assertNotIn("parent", glass[0])


if __name__ == "__main__":
    unittest.main()
