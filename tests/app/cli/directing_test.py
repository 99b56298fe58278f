"""What was asked for is done, or a diagnostic says why not."""

import json
import math
import unittest

from programs import SceneTest, actions_of, codes_of, replies_of

ADA = {"id": "ada", "name": "Ada", "at": [0, 0, 0]}
GLASS = [{"id": "table", "kind": "table", "at": [2, 0, 0]},
         {"id": "glass", "kind": "glass", "at": [1.7, 0.75, 0], "state": {"empty": True}}]
ROOMS = {"rooms": [{"id": "near", "outline": [[-3, -2], [3, -2], [3, 3], [-3, 3]]},
                   {"id": "far", "outline": [[-3, 3], [3, 3], [3, 8], [-3, 8]]}],
         "props": [{"id": "door", "kind": "door", "at": [0, 0, 3], "facing": 180}]}
BOX = {"pieces": [{"from": [-0.5, 0, -0.5], "to": [0.5, 1, 0.5]}]}
FRONT = {"places": {"front": {"at": [0, 0, "0.5+0.4m"], "facing": 180}}}


def path(name, *points, **more):
    return {"id": name, "points": [[x, 0, z] for x, z in points]} | more


class OwnProps(SceneTest):
    def used(self, verb, *said, **more):
        self.write("post.object", BOX | FRONT | {"size": [0.1, 1.2, 0.1], "state": {"used": False}, "grip": [0, 0.9, 1],
                                                 "uses": {verb: {"goal": "(used ?x)"}}, "domain": "post.pddl"} | more)
        self.write("post.pddl", f"(define (domain post) (:action {verb} :parameters (?a - actor ?x - post)"
                                " :precondition (beside ?a ?x) :effect (used ?x)))")
        plan = self.plan("Ada, use the post", *said, props=[{"id": "post", "kind": "post.object", "at": [2, 0, 0], "facing": -90}])
        self.assertTrue(plan["final"]["post"]["state"]["used"])
        return plan

    def test_no_name_is_reserved(self):
        for verb in ("push", "walk", "travel", "grasp", "mount", "shove", "nod"):
            with self.subTest(verb):
                self.assertEqual(self.used(verb)["final"]["post"]["at"], [2, 0, 0])

    def test_verbs_take_their_right_forms(self):
        for verb, past in [("tap", "tapped"), ("tape", "taped"), ("pry", "pried"), ("ring", "rang"), ("fix", "fixed")]:
            self.assertIn(f"I {past} the post", replies_of(self.used(verb, {"text": "Ada, what have you done?", "at": 12})))

    def test_a_verb_is_played_as_the_action_that_its_kind_names(self):
        plan = self.used("quaff", business={"quaff": {"skill": "drink"}})
        step = self.step(plan, "quaff")
        ada = self.frame((step["start"] + step["end"]) / 2)["actors"]["ada"]
        self.assertLess(min(math.dist(ada[hand], ada["Head"]) for hand in ("LeftHand", "RightHand")), 0.3)

    def test_what_is_portable_can_be_picked_up(self):
        self.write("pebble.object", BOX | {"size": [0.1, 0.1, 0.1], "traits": ["portable"]})
        plan = self.plan("Ada, pick up the pebble", props=[{"id": "pebble", "kind": "pebble.object", "at": [2, 0, 0]}])
        self.assertEqual(plan["final"]["ada"]["holding"], ["pebble"])

    def from_a_bin(self, verb, gem, action):
        self.write("bin.object", BOX | FRONT | {"size": [0.5, 0.5, 0.4], "state": {"open": False}, "grip": [0, 1, 0.5], "domain": "bin.pddl"})
        self.write("bin.pddl", "(define (domain bin) (:action unlid :parameters (?a - actor ?x - bin)"
                               " :precondition (beside ?a ?x) :effect (open ?x)))")
        self.write("gem.object", BOX | {"size": [0.1, 0.1, 0.1], "state": {"inside": "", "seen": False}, "domain": "gem.pddl"} | gem)
        self.write("gem.pddl", f"(define (domain gem) (:action {action}))")
        plan = self.plan(f"Ada, {verb} the gem", props=[
            {"id": "bin", "kind": "bin.object", "at": [2, 0, 0], "facing": -90},
            {"id": "gem", "kind": "gem.object", "at": [2, 0.3, 0], "facing": -90, "state": {"inside": "bin"}}])
        self.assertEqual(plan["final"]["ada"]["holding"], ["gem"])
        return [action for action in actions_of(plan) if action != "walk"]

    def test_an_effect_can_put_a_prop_into_a_hand(self):
        gem = {"uses": {"pluck": {"goal": "(holds ?a ?x)"}}, "places": {"front": {"at": [0, 0, "0+0.6m"], "facing": 180}}}
        self.assertEqual(self.from_a_bin("pluck", gem, "pluck :parameters (?a - actor ?x - gem ?b - bin)"
                                         " :precondition (and (beside ?a ?x) (inside ?x ?b) (open ?b)) :effect (holds ?a ?x)"),
                         ["unlid", "pluck"])

    def test_the_whole_goal_of_grasping_is_met(self):
        gem = {"traits": ["portable"], "uses": {"grasp": {"goal": "(and (holds ?a ?x) (seen ?x))"}}}
        self.assertEqual(self.from_a_bin("grasp", gem, "spot :parameters (?a - actor ?b - bin ?x - gem) :precondition"
                                         " (and (beside ?a ?b) (inside ?x ?b) (open ?b) (not (taken ?x))) :effect (seen ?x)"),
                         ["unlid", "spot", "grasp"])

    def test_a_surface_does_not_shrink_a_model(self):
        self.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n")
        heights = []
        for surface in (1, 0.1):
            self.write("tub.object", BOX | {"size": [1, 0.6, 1], "surface": surface, "traits": ["surface"]})
            self.cueline("export", self.staged(actors=[], props=[{"id": "tub", "kind": "tub.object", "at": [0, 0, 0], "model": "wedge.obj"}]),
                         "-o", "tub.glb")
            heights.append(self.cueline("inspect", "tub.glb").stdout.split(" high")[0].split()[-1])
        self.assertEqual(heights, ["0.6", "0.6"])


class Timing(SceneTest):
    def test_an_anchor_is_one_time_for_all_that_use_it(self):
        anchor = {"of": "s", "at": 0.2}
        plan = self.plan({"text": "Bob, nod", "at": anchor}, strokes=[path("s", (0, 0), (4, 0))],
                         cameras=[{"id": "cam", "at": [5, 2, 5]}], shots=[{"id": "shot", "camera": "cam", "start": anchor}])
        time = self.step(plan, "nod", "bob")["start"]
        self.assertAlmostEqual(plan["shots"][-1]["start"], time, delta=0.002)
        self.assertAlmostEqual(self.frame(time)["actors"]["ada"]["Hips"][0], 0.8, delta=0.1)

    def test_no_duration_makes_a_walk_faster_than_a_body(self):
        plan = self.plan(actors=[ADA], strokes=[path("s", (0, 0), (0, 7), duration=2.5)], **ROOMS)
        [warning] = plan["diagnostics"]
        self.assertIn(f"{plan['duration']:.2f} s", warning["message"])
        hips = [frame["actors"]["ada"]["Hips"] for frame in self.frames("--fps", 10)]
        self.assertLess(10 * max(map(math.dist, hips, hips[1:])), 3)

    def test_a_line_does_not_start_a_delay_again(self):
        strokes = [path("s", (0, 0), (3, 0), delay=5)]
        self.assertAlmostEqual(self.step(self.plan({"text": "ADA: Not yet.", "at": 2}, strokes=strokes), "walk")["start"], 5, delta=0.05)


class Leaving(SceneTest):
    def test_the_others_speak_on(self):
        plan = self.plan("BOB: (leaves) Farewell.\nADA: Alone at last.")
        self.assertEqual(self.step(plan, "say")["text"], "Alone at last.")
        self.assertEqual(codes_of(plan), ["dropped_on_exit"])
        self.assertIn("Farewell.", plan["diagnostics"][0]["message"])

    def test_a_stroke_after_an_exit_is_named(self):
        plan = self.plan(actors=[ADA | {"leaves": 1}], strokes=[path("first", (0, 0), (4, 0)), path("second", (4, 0), (4, 4))])
        self.assertIn(["second", "ada"], [each["about"] for each in plan["diagnostics"]])

    def test_one_leaves_by_the_door_with_what_is_held(self):
        plan = self.plan("Ada, pick up the glass and leave", actors=[ADA], rooms=ROOMS["rooms"][:1], props=ROOMS["props"] + GLASS, duration=30)
        self.assertIn("open", actions_of(plan))
        frames = self.frames("--fps", 5)
        last = [frame for frame in frames if "ada" in frame["actors"]][-1]
        self.assertGreater(last["actors"]["ada"]["Hips"][2], 3.5)
        self.assertGreater(last["props"]["glass"]["at"][2], 3.5)
        self.assertFalse(frames[-1]["props"]["glass"]["visible"])


class Deeds(SceneTest):
    def test_a_ban_binds_every_action(self):
        for deed in ("sip the glass", "fill the glass", "nod", "wave", "jump", "crouch", "shake hands with Bob", "pick up the glass"):
            with self.subTest(deed):
                plan = self.plan(f"Ada, never {deed}", f"Ada, {deed}", props=GLASS, status=1)
                self.assertEqual(codes_of(plan), ["cannot_be_done"])

    def test_filling_is_done_with_the_hand(self):
        step = self.step(self.plan("Ada, fill the glass", props=GLASS), "fill")
        before, during = (self.frame(time)["props"]["glass"]["at"] for time in (step["end"], (step["start"] + step["end"]) / 2))
        self.assertGreater(math.dist(before, during), 0.08)


class Roles(SceneTest):
    PATROL = {"when": ["called ?p post"], "do": ["walk to ?p", "wait 20 seconds"]}
    POST = [{"id": "post", "kind": "mark", "name": "post", "at": [0, 0, -9]}]

    def on_duty(self, duties, **entries):
        self.write("own.role", "{\n" + json.dumps({"duties": duties})[1:])
        return self.plan(actors=[ADA | {"role": "own"}, {"id": "bob", "at": [0.9, 0, -4]}], duration=12, **{"props": self.POST} | entries)

    def test_only_a_person_can_be_followed(self):
        plan = self.on_duty({"tail": {"when": ["called ?p post"], "do": ["follow ?p"]}}, status=1)
        self.assertIn("own.role:2:", plan["diagnostics"][0]["message"])

    def test_a_role_does_not_wait_for_the_later_path_of_another(self):
        plan = self.on_duty({"patrol": self.PATROL}, strokes=[path("s", (0.9, -4), (0, -6), delay=10)])
        self.assertLess(self.step(plan, "walk")["start"], 0.6)

    def test_a_higher_duty_interrupts(self):
        greet = {"priority": 5, "when": ["called ?b bob", "near me ?b", "not noted met ?b"], "do": ["note met ?b", "wave"]}
        wave = self.step(self.on_duty({"patrol": self.PATROL, "greet": greet}), "wave")
        self.assertAlmostEqual(self.frame(wave["start"])["actors"]["ada"]["Hips"][2], -4, delta=1.5)


if __name__ == "__main__":
    unittest.main()
