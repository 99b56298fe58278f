import json
import resource
import subprocess
import unittest

from programs import CUELINE, MEET, ProgramTest


class Commands(ProgramTest):
    def test_parse_gives_the_tree_whose_nodes_the_plan_names(self):
        def nodes(node):
            return [node, *(each for child in node["children"] for each in nodes(child))]

        parsed = json.loads(self.cueline("parse", MEET, "--json").stdout)
        by_id = {node["id"]: node for node in nodes(parsed["tree"]) if node["children"]}
        plan = json.loads(self.cueline("plan", MEET, "--json").stdout)
        self.assertEqual([by_id[step["node"]]["symbol"] for step in plan["steps"]], ["turn", "jump", "walk"])
        self.assertIn({"symbol": "part", "id": "bob", "part": "feet", "children": []}, nodes(parsed["tree"]))
        self.assertEqual(plan["steps"][2]["limbs"], ["left_leg", "right_leg"])
        self.assertEqual(plan["final"]["ada"], {"at": [-0.2, 0, 0], "facing": 90, "posture": "stand", "holding": []})
        self.assertIn("    jump\n      curve jump\n", self.cueline("parse", MEET).stdout)

    def test_sample_covers_the_take(self):
        duration = json.loads(self.cueline("plan", MEET, "--json").stdout)["duration"]
        frames = [json.loads(line) for line in self.cueline("sample", MEET, "--fps", 10).stdout.splitlines()]
        self.assertEqual([frame["time"] for frame in frames[:3]], [0, 0.1, 0.2])
        self.assertTrue(duration <= frames[-1]["time"] < duration + 0.1)
        self.assertAlmostEqual(frames[-1]["actors"]["bob"]["Hips"][0], 0.65, delta=0.03)

    def test_export_writes_centimetres_from_the_time_asked(self):
        self.cueline("export", MEET, "-o", "bob.BVH", "--actor", "bob", "--from", 4, "--to", 5, "--fps", 60)
        rows = (self.folder / "bob.BVH").read_text().split("MOTION\n")[1].splitlines()
        self.assertEqual((rows[0], len(rows)), ("Frames: 61", 63))
        frame = json.loads(self.cueline("sample", MEET, "--from", 4, "--to", 4).stdout)
        for written, sampled in zip(rows[2].split(), frame["actors"]["bob"]["Hips"]):
            self.assertAlmostEqual(float(written), 100 * sampled, places=2)

    def test_unread_ink_is_a_warning(self):
        result = self.cueline("plan", self.scene([[3, 0, 0], [5, 0, 0]]), "--json")
        self.assertIn("nearly a walk", result.stderr)
        self.assertEqual(json.loads(result.stdout)["diagnostics"][0]["about"], ["s1"])

    def test_contradictory_cues_exit_1_and_the_rest_is_put_out(self):
        scene = self.scene([[0, 0, 0], [0, 0, 2]], {"pen": "cue", "joins": [{"of": "s1", "at": 1}, {"of": "s1"}]})
        result = self.cueline("plan", scene, "--json", status=1)
        self.assertIn('"s2"', result.stderr)
        self.assertEqual(len(json.loads(result.stdout)["steps"]), 1)
        self.cueline("export", scene, "-o", "out.bvh", status=1)
        self.assertIn("out.bvh", self.files())


class Refusals(ProgramTest):
    def test_a_bad_scene_gets_one_message(self):
        for text, message in ((None, "bad.cueline: cannot be read: No such file"),
                              ("", "bad.cueline:1:1: the file is empty"),
                              (MEET.read_text()[:60], "bad.cueline:4:29: the file ends too soon"),
                              ('{"cueline": 9}', "bad.cueline:1:2: cueline: this scene is in format 9")):
            if text is not None:
                (self.folder / "bad.cueline").write_text(text)
            for command in (["parse"], ["plan"], ["sample"], ["export", "-o", "out.bvh"]):
                result = self.cueline(*command, "bad.cueline", status=2)
                self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
                self.assertIn(message, result.stderr)
        self.assertEqual(self.files(), ["bad.cueline"])

    def test_a_wrong_call_writes_nothing(self):
        for arguments, message in ((["prase", MEET], 'did you mean "parse"'),
                                   (["export", MEET], "--output is required"),
                                   (["export", MEET, "-o", "x.fbx"], "all read .glb"),
                                   (["export", MEET, "-o", "x.bvh", "--actor", "bop"], 'did you mean "bob"'),
                                   (["export", MEET, "-o", "x.bvh", "--from", 99], "after the end"),
                                   (["export", MEET, "-o", "none/x.bvh"], "cannot be written"),
                                   (["sample", MEET, "--fps", "nan"], "--fps"),
                                   (["sample", MEET, "--fps", 0], "--fps")):
            self.assertIn(message, self.cueline(*arguments, status=2).stderr)
        self.assertEqual(self.files(), [])

    def test_a_thread_count_that_is_no_number_gets_one_warning(self):
        usual = self.cueline("plan", MEET, env={"CUELINE_THREADS": "2"})
        result = self.cueline("plan", MEET, env={"CUELINE_THREADS": "two"})
        self.assertEqual((usual.stderr, result.stdout), ("", usual.stdout))
        self.assertEqual(result.stderr.count('CUELINE_THREADS is "two", which is not a number'), 1)

    def test_a_name_in_capitals_is_the_same_name_in_any_script(self):
        for name in ("Zoë", "Strauß", "Οδυσσέας"):
            file = self.scene(name=name)
            scene = json.loads(file.read_text()) | {"directions": [{"id": "d1", "text": f"{name.upper()}: Hello."}]}
            file.write_text(json.dumps(scene))
            steps = json.loads(self.cueline("plan", file, "--json").stdout)["steps"]
            self.assertEqual([(step["actor"], step["action"]) for step in steps], [("ada", "say")])

    def test_a_write_that_fails_half_way_leaves_the_old_file(self):
        (self.folder / "out.bvh").write_text("old")
        result = self.cueline("export", MEET, "-o", "out.bvh", status=2,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)))
        self.assertIn("the old file is unchanged", result.stderr)
        self.assertEqual((self.files(), (self.folder / "out.bvh").read_text()), (["out.bvh"], "old"))


class Starting(ProgramTest):
    def test_no_heavy_library_is_loaded(self):
        libraries = subprocess.check_output(["ldd", CUELINE], text=True)
        self.assertIn("libc.so", libraries)
        self.assertNotRegex(libraries, "assimp|Qt|vtk")


if __name__ == "__main__":
    unittest.main()
