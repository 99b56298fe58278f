"""Runs the benchmarks, each in a process of its own, and times whole commands. scripts/bench runs it."""

from __future__ import annotations

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build"
PROBLEMS = PROJECT.parent / "shared/data/pddl"
PLAY = PROJECT.parent / "shared/data/screenplays/scripts/earnest.fountain"


def timed(*command: str | Path) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, output


def benchmarks(pattern: str) -> list[dict[str, float]]:
    _, output = timed("xvfb-run", "--auto-servernum", "--server-args=-screen 0 2000x1200x24",
                      BUILD / "cueline-bench", f"--benchmark_filter={pattern}", "--benchmark_format=json")
    return json.loads(output)["benchmarks"]


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def report_the_planner() -> None:
    with (PROBLEMS / "lama-first.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    runs = [timed(BUILD / "cueline", "solve", PROBLEMS / row["domain"] / "domain.pddl",
                  PROBLEMS / row["domain"] / row["problem"]) for row in rows]
    cost = sum(float(re.findall(r"; cost (\S+)", plan)[0]) for _, plan in runs)
    their_time = sum(float(row["translator_s"]) + float(row["search_s"]) for row in rows)
    report(f"`solve`, {len(rows)} problems",
           f"{sum(seconds for seconds, _ in runs):.2f} s, cost {cost:.0f}; "
           f"lama-first {their_time:.2f} s, cost {sum(float(row['plan_cost']) for row in rows):.0f}")


def report_ways_and_traffic() -> None:
    near, far = (each["real_time"] / 1000 for each in benchmarks("^errand"))
    report("an errand", f"{near:.2f} s across 50 rooms, {far:.2f} s across 200")
    report("a prop 1 km away", f"{benchmarks('^far_prop')[0]['real_time'] / 1000 / near:.2f} times the time without")
    for name in ("crossing", "queue"):
        few, many = (each["real_time"] / 1000 for each in benchmarks(f"^{name}"))
        report(f"a {name} of 200", f"{many:.2f} s; {many / few:.1f} times the time of 20")
    for name in ("milling", "on_a_path"):
        [extras] = benchmarks(f"^extras_{name}/1000")
        report(f"1,000 extras {name.replace('_', ' ')}",
               f"{extras['real_time'] / 1000:.2f} s, {extras['peak_MB']:.0f} MB")
    report("the 30-minute bar", f"{benchmarks('^long_bar')[0]['real_time'] / 1000:.1f} s")
    [move] = benchmarks("^moving_a_prop")
    report("moving a prop", f"{move['median_ms']:.1f} ms median, {move['worst_ms']:.0f} ms at worst")


def report_the_pen() -> None:
    for name, where in (("in_the_house", "ten actors"), ("among_a_thousand", "1,000 actors")):
        [pen] = benchmarks(f"^pen_{name}")
        for key, what in (("move", "a pen move"), ("playable", "pen-up to playable"), ("repainted", "and repainted"),
                          ("whole", "and all rehearsed"), ("frame", "a frame alone")):
            report(f"{what}, {where}", f"{pen[key + '_median_ms']:.1f} ms median, {pen[key + '_worst_ms']:.1f} ms at worst")
        report(f"99 pen moves in 100, {where}", f"{pen['move_99_ms']:.1f} ms")


def report_a_screenplay() -> None:
    with tempfile.TemporaryDirectory() as folder:
        staging, _ = timed(BUILD / "cueline", "stage", PLAY, "-o", folder)
        planning = sum(timed(BUILD / "cueline", "plan", scene)[0] for scene in Path(folder).glob("*.cueline"))
    report("a play", f"{staging:.1f} s to stage, {planning:.1f} s to plan")


def main() -> None:
    report_the_pen()
    report("a full rebuild of ten actors", f"{benchmarks('^house')[0]['real_time']:.0f} ms")
    small, large = benchmarks("crowd")
    report("1,000 actors", f"{large['real_time'] / 1000:.2f} s, {large['peak_MB']:.0f} MB; "
                           f"{large['real_time'] / small['real_time']:.1f} times the time of 100")
    report_ways_and_traffic()
    for name, label in (("walking_pose", "a walking pose"), ("acted_pose", "a pose with all layers")):
        [pose] = benchmarks(name)
        report(label, f"{pose['real_time']:.1f} µs, {pose['allocations']:.0f} allocations")
    ours, kdl = benchmarks("^ik_")
    report("general IK", f"{ours['real_time']:.1f} µs, {ours['solved_percent']:.2f}% solved; "
                         f"KDL {kdl['real_time']:.0f} µs, {kdl['solved_percent']:.1f}%")
    report_the_planner() if PROBLEMS.exists() else report("`solve`", "skipped: no shared data")
    report_a_screenplay() if PLAY.exists() else report("a play", "skipped: no shared data")
    report("the bar", f"{benchmarks('^bar')[0]['real_time'] / 1000:.2f} s")
    still, moving = benchmarks("^frame")
    report("a frame", f"{moving['real_time']:.1f} ms moving, {still['real_time']:.1f} ms still: "
                      f"{moving['real_time'] / still['real_time']:.2f} times")
    parses = [timed(BUILD / "cueline", "parse", PROJECT / "examples/meet.cueline")[0] for _ in range(21)]
    report("`parse`", f"{1000 * statistics.median(parses):.0f} ms")
    if "--build" in sys.argv:
        with tempfile.TemporaryDirectory() as folder:
            configuring, _ = timed("cmake", "-S", PROJECT, "-B", folder, "-G", "Ninja")
            building, _ = timed("cmake", "--build", folder, "--parallel", str(os.cpu_count()))
        report("clean build", f"{(configuring + building) / 60:.1f} minutes")


if __name__ == "__main__":
    main()
