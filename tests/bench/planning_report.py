"""Solves the generated planning problems with each program given, checks every plan, and compares the programs.

    python3 -B tests/bench/planning_report.py build/cueline [another cueline] [--seed N] [--sizes N ...]
"""

from __future__ import annotations

import argparse
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from planning_families import FAMILIES, Problem

SHARED = Path(__file__).resolve().parents[3] / "shared"


def domain_text(problem: Problem) -> str:
    """The predicates and functions are declared from the way that the actions use them."""
    actions = "\n".join(problem.actions)
    arities = {name: terms.count("?") for name, terms in re.findall(r"\(([a-z]+)((?: \?\w+)+)\)", actions)}
    functions = re.findall(r"\(total-cost\) \((\w+)", actions)

    def declared(symbols: list[str]) -> str:
        return " ".join(f"({name} {' '.join(f'?x{n}' for n in range(arities[name]))})" for name in symbols)

    numbers = f"(:functions (total-cost) {declared(functions)})\n" if problem.has_costs() else ""
    return (f"(define (domain generated)\n(:requirements :adl :action-costs)\n(:types {' '.join(problem.objects)})\n"
            f"(:predicates {declared([name for name in arities if name not in functions])})\n{numbers}{actions})\n")


def problem_text(problem: Problem) -> str:
    objects = "\n".join(f"{' '.join(members)} - {kind}" for kind, members in problem.objects.items())
    start, goal = ("\n".join(f"({atom})" for atom in atoms) for atoms in (problem.start, problem.goal))
    metric = "(:metric minimize (total-cost))" if problem.has_costs() else ""
    return (f"(define (problem generated) (:domain generated)\n(:objects {objects})\n(:init {start})\n"
            f"(:goal (and {goal}))\n{metric})\n")


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solved(program: Path, domain: Path, problem: Path) -> tuple[float, float]:
    """The seconds taken, and the plan's cost as the independent checker finds it."""
    from plan_check import plan_cost

    before = processor_seconds()
    plan = subprocess.run([program, "solve", domain, problem], check=True, capture_output=True, text=True).stdout
    return processor_seconds() - before, plan_cost(domain, problem, plan)


def report(title: str, results: list[list[tuple[float, float]]]) -> None:
    """A row for each problem, of each program's result. The ratio is a geometric mean, to the first program's cost."""
    cells = []
    for column in zip(*results):
        seconds, costs = zip(*column)
        ratio = statistics.geometric_mean(cost / row[0][1] for cost, row in zip(costs, results))
        cells.append(f"{sum(seconds):.2f} s, cost {sum(costs):.0f} ({ratio:.3f})")
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", nargs="+", type=int, default=[2, 3, 4, 5])
    parser.add_argument("--shared", type=Path, default=SHARED, help="the folder that has tools/plan_check.py")
    options = parser.parse_args()
    sys.path.append(str(options.shared / "tools"))
    results = []
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
        for family in FAMILIES:
            for size in options.sizes:
                problem = family(Random(f"{options.seed} {size}"), size)
                files[0].write_text(domain_text(problem))
                files[1].write_text(problem_text(problem))
                results.append([solved(program, *files) for program in options.programs])
            report(family.__name__, results[-len(options.sizes):])
    report("all", results)


if __name__ == "__main__":
    main()
