"""Plans for problems of the International Planning Competition, checked by an independent tool."""

import csv
import itertools
import re
import sys
import unittest

from programs import PROJECT, ProgramTest

SHARED = PROJECT.parent / "shared"
PROBLEMS = SHARED / "data/pddl"


@unittest.skipUnless(PROBLEMS.exists(), "no shared data")
class Competition(ProgramTest):
    def cost(self, domain, problem, plan):
        sys.path.append(str(SHARED / "tools"))
        from plan_check import plan_cost

        self.assertTrue(plan.endswith("; solved\n"))
        return plan_cost(domain, problem, plan)

    def test_every_plan_is_valid_and_the_optimal_ones_cheapest(self):
        with (PROBLEMS / "lama-first.tsv").open() as table:
            for row in csv.DictReader(table, delimiter="\t"):
                files = PROBLEMS / row["domain"] / "domain.pddl", PROBLEMS / row["domain"] / row["problem"]
                with self.subTest(files[1]):
                    self.assertGreater(self.cost(*files, self.cueline("solve", *files).stdout), 0)
                    if row["optimal_cost"]:
                        plan = self.cueline("solve", *files, "--optimal").stdout
                        self.assertEqual(self.cost(*files, plan), float(row["optimal_cost"]))

    def test_branching_plans_reach_the_goal_from_every_start(self):
        one_of = re.compile(r"\(oneof((?:\s*\([^()]*\))*)\s*\)")
        for folder in (PROBLEMS / "contingent").iterdir():
            domain, problem = folder / "domain.pddl", folder / "problem.pddl"
            groups = [re.findall(r"\([^()]*\)", group) for group in one_of.findall(problem.read_text())]
            certain = re.sub(r"\(unknown\s*\([^()]*\)\s*\)", "", one_of.sub("", problem.read_text()))
            certain = re.sub(r"\(:init\s*\(and((?:\s*\([^()]*\))*)\s*\)", r"(:init \1", certain)
            (self.folder / "d.pddl").write_text(re.sub(r":observe\s*\([^()]*\)", ":effect (and)", domain.read_text()))
            plans = []
            for world in itertools.product(*groups):
                (self.folder / "world").write_text("\n".join(world))
                (self.folder / "p.pddl").write_text(certain.replace("(:init", "(:init " + " ".join(world)))
                plan = self.cueline("solve", domain, problem, "--world", "world").stdout
                self.cost(self.folder / "d.pddl", self.folder / "p.pddl", plan)
                plans.append(re.findall(r"^\(.*", plan, re.M))
            self.assertGreater(len(plans), 3)
            # Two starts may be told apart only by an action that senses.
            sensing = tuple("(" + name for name in re.findall(r"\(:action\s+(\S+)(?:(?!\(:action).)*:observe", domain.read_text(), re.S))
            for a, b in itertools.combinations(plans, 2):
                shared = next((i for i, (x, y) in enumerate(itertools.zip_longest(a, b)) if x != y), None)
                self.assertTrue(shared is None or (shared > 0 and a[shared - 1].startswith(sensing)), (a, b))


if __name__ == "__main__":
    unittest.main()
