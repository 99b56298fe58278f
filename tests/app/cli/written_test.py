"""Sentences that were written without sight of the grammar. docs/directions.md has the method."""

import json
import re
import unittest

from programs import PROJECT, ProgramTest

WRITTEN = PROJECT / "tests/app/cli/written"
HOME = json.loads(re.sub(r"(?m)^//.*", "", (WRITTEN / "home.cueline").read_text()))
ABOUT_ONE_PERSON = 50  # the first lines of each file


class Written(ProgramTest):
    def outcomes(self, name):
        """For each sentence: whether a step that it asks for is played, whether all are, and whether anything is said."""
        lines = [line for line in (WRITTEN / name).read_text().splitlines() if not line.startswith("#")]
        for number, (sentence, wanted) in enumerate(line.split(" => ") for line in lines):
            scene = {"cueline": 1, "actors": HOME["actors"][:1]} if number < ABOUT_ONE_PERSON else HOME
            (self.folder / "scene.cueline").write_text(json.dumps(scene | {"directions": [{"id": "d", "text": sentence}]}))
            plan = json.loads(self.cueline("plan", "scene.cueline", "--json", status=None).stdout)
            done = {(step["actor"], step["action"]) for step in plan["steps"]}
            found = [any((actor.lower(), action) in done for action in actions.split("|"))
                     for actor, _, actions in (each.partition(":") for each in wanted.split(", "))]
            yield sentence, any(found), all(found), bool(plan["diagnostics"])

    def test_most_are_played_and_none_falls_short_in_silence(self):
        for name, least in (("practice.txt", 90), ("second_practice.txt", 82), ("held_out.txt", 88)):
            outcomes = list(self.outcomes(name))
            self.assertGreaterEqual(sum(is_played for _, is_played, _, _ in outcomes), least, name)
            self.assertEqual([sentence for sentence, _, is_whole, is_told in outcomes if not is_whole and not is_told], [])


if __name__ == "__main__":
    unittest.main()
