"""`cueline stage`."""

import json
import re
import subprocess
import unittest

from programs import PROJECT, ProgramTest

EXAMPLE = PROJECT / "examples/the-last-slice.fountain"
SHARED = PROJECT.parent / "shared/data/screenplays"
TEA = """INT. KITCHEN - NIGHT

ZOË sits at the table.

Enter Al.

AL
(angrily)
Where is my umbrella?

ZOË
Here.

She picks up the umbrella and gives it to him. It weeps softly.

AL (CONT'D)
Thank you.

EXT. STREET - LATER

AL AND ZOË
Rain!
"""


class StageTest(ProgramTest):
    def stage(self, text, *flags, name="play.fountain", status=0):
        (self.folder / name).write_text(text)
        return self.cueline("stage", name, "-o", "out", *flags, status=status)

    def scenes(self):
        return sorted((self.folder / "out").glob("*.cueline"))

    def plan(self, scene):
        return json.loads(self.cueline("plan", scene, "--json").stdout)

    def lines(self, scene):
        names = {actor["id"]: actor["name"] for actor in json.loads(scene.read_text()).get("actors", [])}
        return [(names[step["actor"]], step["text"]) for step in self.plan(scene)["steps"] if step.get("text")]


class Stage(StageTest):
    def test_people_start_with_what_they_are_said_to_have_and_use_it_themselves(self):
        self.stage("INT. KITCHEN - DAY\n\nNORA VANCE (60s) sits at the table. DANNY stands.\n\nNORA\nWell.\n\n"
                   "Nora sets down her mug. Danny drinks a beer.\n\nPRIYA enters with a tray.\n")
        nora, danny, priya = (next(actor for actor in json.loads(self.scenes()[0].read_text())["actors"] if actor["id"] == name)
                              for name in ("nora", "danny", "priya"))
        self.assertEqual((nora["body"]["age"], nora["starts"]["holding"]), ("old", ["cup"]))
        self.assertEqual((danny.get("starts"), priya["starts"]["holding"]), (None, ["tray"]))
        steps = [(step["actor"], step["action"]) for step in self.plan(self.scenes()[0])["steps"]]
        self.assertEqual([action for actor, action in steps if actor == "nora"], ["say", "release"])
        self.assertIn(("danny", "drink"), steps)

    def test_a_roles_variable_in_the_action_is_only_a_note(self):
        self.assertIn("not staged: to ?x", self.stage("INT. HALL - DAY\n\nAL\nHi.\n\nBOB runs to ?x.\n\nBOB\nHo.\n").stdout)

    def test_an_added_line_is_seen_spoken(self):
        talk = "INT. HALL - DAY\n\nAL\nIt is getting rather late.\n\nBO\nI have a long story to tell you, and it starts at sea.\n"
        self.stage(talk)
        self.stage(talk + "\nAL\nPlease do not tell it to me now.\n")
        scene = json.loads(self.scenes()[0].read_text())
        self.assertEqual((scene["shots"][-1]["start"]["of"], scene["shots"][-1]["frame"]["of"][0]), (scene["directions"][-1]["id"], "al"))

    def test_each_scene_gets_a_set_a_cast_its_things_and_shots(self):
        said = self.stage(TEA).stdout
        self.assertEqual([file.name for file in self.scenes()], ["01-kitchen.cueline", "02-street.cueline"])
        kitchen, street = (json.loads(file.read_text()) for file in self.scenes())
        self.assertEqual((kitchen["time_of_day"], street["time_of_day"]), ("night", "night"))
        looks = [{actor["name"]: (actor["body"], actor["color"], actor["voice"]) for actor in scene["actors"]}
                 for scene in (kitchen, street)]
        self.assertEqual(looks[0], looks[1])
        self.assertEqual({name: body["kind"] for name, (body, _, _) in looks[0].items()}, {"Zoë": "woman", "Al": "man"})
        self.assertGreater(len(kitchen["shots"]), 3)

        plan = self.plan(self.scenes()[0])
        self.assertEqual(plan["diagnostics"], [])
        deeds = [(step["actor"], step["action"]) for step in plan["steps"] if step["source"] != "planner"]
        self.assertEqual(deeds, [("al", "walk"), ("al", "say"), ("zoë", "say"), ("zoë", "grasp"), ("zoë", "give"), ("al", "say")])
        self.assertEqual(sorted(self.lines(self.scenes()[1])), [("Al", "Rain!"), ("Zoë", "Rain!")])
        self.assertEqual([line for line in said.splitlines() if "not staged" in line], ["play.fountain:14: not staged: It weeps softly."])
        self.stage(TEA, "--strict", status=1)

    def test_the_example_is_staged_without_a_problem(self):
        self.stage(EXAMPLE.read_text())
        self.assertEqual(len(self.scenes()), 3)
        for scene in self.scenes():
            self.cueline("plan", scene, "--strict")

    def test_a_revision_changes_its_lines_and_keeps_the_users_work(self):
        self.stage(TEA)
        kitchen = json.loads(self.scenes()[0].read_text())
        question, answer = (next(each for each in kitchen["directions"] if words in each["text"]) for words in ("Where", "Here."))
        answer["delay"] = 2
        kitchen["actors"][0]["height"] = 1.6
        kitchen["keys"] = [{"id": "k", "of": "al", "part": "head", "offset": [0, 0, 0.1], "at": {"of": question["id"], "at": 0.5}}]
        kitchen["strokes"] = [{"id": "s", "as": "nod", "actor": "zoë", "points": [[0, 1.6, 0]]}]
        self.scenes()[0].write_text(json.dumps(kitchen))

        draft = TEA.replace("Where is my", "Who has my").replace("AL (CONT'D)\nThank you.\n\n", "").replace("Here.\n", "Here.\n\nAL\nWhere?\n")
        said = self.stage("INT. OFFICE - DAY\n\nBO\nFirst.\n\n" + draft[:draft.index("EXT.")]).stdout
        self.assertEqual([file.name for file in self.scenes()], ["01-office.cueline", "02-kitchen.cueline"])
        self.assertEqual([file.name for file in (self.folder / "out/cut").iterdir()], ["02-street.cueline"])
        self.assertIn("3 paragraphs changed", said)
        revised = json.loads(self.scenes()[1].read_text())
        self.assertEqual(self.lines(self.scenes()[1]), [("Al", "Who has my umbrella?"), ("Zoë", "Here."), ("Al", "Where?")])
        self.assertEqual(self.plan(self.scenes()[1])["final"]["al"]["holding"], ["umbrella"])
        self.assertIn(answer, revised["directions"])
        for key in ("actors", "keys", "strokes"):
            self.assertEqual(revised[key], kitchen[key])

    def test_staging_again_changes_nothing(self):
        self.stage(TEA)
        first = [file.read_text() for file in self.scenes()]
        self.stage(TEA.replace("\n", "\r\n"))
        self.assertEqual([file.read_text() for file in self.scenes()], first)

    def test_no_other_scene_is_written_over(self):
        (self.folder / "out").mkdir()
        (self.folder / "out/02-street.cueline").write_text('{"cueline": 1}')
        self.assertIn("would be written over", self.stage(TEA, status=2).stderr)
        self.assertEqual([file.read_text() for file in self.scenes()], ['{"cueline": 1}'])

    def test_a_bad_file_is_refused_with_its_cause(self):
        for name, text, cause in (("a.pdf", TEA, "Fountain"), ("a.txt", " \n", "empty"), ("a.fdx", TEA, "damaged"),
                                  ("a.fountain", TEA * 30_000, "too many lines"), ("b.fountain", "AL\nHi\0", "b.fountain")):
            self.assertIn(cause, self.stage(text, name=name, status=2).stderr)
        self.assertFalse((self.folder / "out").exists())


class Board(StageTest):
    def test_what_is_not_staged_is_noted_on_the_board(self):
        self.stage(TEA)
        self.cueline("render", self.scenes()[0], "-o", "board.pdf", "--quality", "draft")
        words = subprocess.run(["pdftotext", self.folder / "board.pdf", "-"], check=True, capture_output=True, text=True).stdout
        self.assertIn("[It weeps softly.]", " ".join(words.split()))


@unittest.skipUnless(SHARED.exists(), "no shared data")
class RealScreenplays(StageTest):
    def test_earnest_is_spoken_by_the_right_people_and_most_of_its_business_is_played(self):
        self.stage((SHARED / "scripts/earnest.fountain").read_text())
        bodily = {r"sits?|sitting": {"sit"}, r"rises?|rising": {"stand"}, r"enters?|go|goes|going|exit": {"walk", "run", "kneel"},
                  r"kisses": {"kiss"}, r"shak\w+ (\S+ \S+ )?hands?": {"handshake"}}
        speeches, played = 0, []
        for file in self.scenes():
            scene, steps = json.loads(file.read_text()), self.plan(file)["steps"]
            names = {actor["id"]: actor["name"].upper() for actor in scene["actors"]}
            for passage in scene["script"]:
                own = [step for step in steps if step["source"] in passage.get("directions", [])]
                if "speaker" in passage:
                    self.assertEqual({names[step["actor"]] for step in own if step.get("text")}, set(passage["speaker"].split(" AND ")))
                    speeches += 1
                words = " ".join(re.findall(r"(?m)^\(.*\)$", passage["text"])) if "speaker" in passage else passage["text"]
                played += [any(step["action"] in actions for step in own)
                           for pattern, actions in bodily.items() for _ in re.finditer(rf"(?i)\b({pattern})\b", words)]
        self.assertEqual(speeches, 879)
        self.assertGreater(sum(played) / len(played), 0.85)

    def test_each_final_draft_file_is_spoken_as_its_fountain_twin_is(self):
        twins = sorted(SHARED.rglob("*.fdx"))
        self.assertGreater(len(twins), 5)
        for twin in twins:
            heard = []
            for file in (twin, twin.with_suffix(".fountain")):
                self.cueline("stage", file, "-o", file.name)
                heard.append([line for scene in sorted((self.folder / file.name).iterdir()) for line in self.lines(scene)])
            self.assertEqual(heard[0], heard[1], twin)


if __name__ == "__main__":
    unittest.main()
