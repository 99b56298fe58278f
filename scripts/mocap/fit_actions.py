#!/usr/bin/python3
"""Measures recordings in the terms of an action file, and sets each action as played beside its recording.

    fit_actions.py measure RECORDING.bvh --stands SECONDS [--leads Left] TIME...
    fit_actions.py compare CUELINE MOCAP_FOLDER [--actions FOLDER] [--poses] [ACTION...]

fit_actions.json has a row for each comparison. Its `times` are those in the recording at which the action starts and
each of its phases ends, with null for one that the recording lacks. `stands` is a time at which the person stands at
ease: angles are measured from that pose, since no two skeletons agree on what a straight back is. `leads` is the side
of the hand that leads, and `partner` compares the partner's poses. `only` names the parts that can be compared, if
the person does something else with the rest. A loop is compared by its mean pose, and by the rate of what `swings`.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bvh import Floats, Recording, read, turn_about

TABLE = Path(__file__).with_suffix(".json")
BUILT_IN = Path(__file__).parents[2] / "motionlib/actions/built_in"

# Of the built-in body at 1.75 m: its arm to the wrist, and its shoulder from the point that a `wrist` is measured from.
ARM = 0.545
SHOULDER = np.array([0.18, 0.122, 0])

ANGLES = ("hips_turn", "spine", "head")
WRISTS = ("arm", "other_arm")
LEGS = ("hips", "foot", "other_foot")

# The joints at the small of the back, the chest, the neck and the two collarbones: in Cueline's skeleton, in the one for
# Daz, and in the CMU library's own.
TRUNKS = (("Spine", "Spine2", "Neck", "LeftShoulder", "RightShoulder"),
          ("abdomen", "chest", "neck", "lCollar", "rCollar"),
          ("upperback", "thorax", "Neck", "LeftArm", "RightArm"))

Pose = dict[str, Floats]


@dataclass
class Row:
    action: str
    recording: str
    stands: float
    times: list[float | None]
    leads: str = "Right"
    partner: bool = False
    only: tuple[str, ...] = ANGLES + WRISTS + LEGS
    swings: str = ""


@dataclass
class Motion:
    """Each part has a row for each frame. Lengths are metres, and angles degrees. A head's yaw cannot be seen."""

    frame_time: float
    parts: Pose

    def between(self, start: float, end: float) -> Pose:
        frames = slice(round(start / self.frame_time), round(end / self.frame_time) + 1)
        return {name: part[frames] for name, part in self.parts.items()}

    def mean(self, start: float, end: float) -> Pose:
        return {name: part.mean(axis=0) for name, part in self.between(start, end).items()}

    def swing(self, name: str, start: float, end: float) -> tuple[float, float]:
        """Cycles a second, and the swing to either side, along the line on which that part moves most."""
        part = self.between(start, end)[name]
        frames = np.arange(len(part))
        part = part - np.polynomial.polynomial.polyval(frames, np.polynomial.polynomial.polyfit(frames, part, 1)).T
        along = part @ np.linalg.svd(part, full_matrices=False)[2][0]
        rates = np.fft.rfftfreq(4096, self.frame_time)
        return float(rates[np.abs(np.fft.rfft(along, 4096)).argmax()]), float(np.sqrt(2) * along.std())


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def axes(across: Floats, up: Floats) -> Floats:
    """The columns are out, up and forward."""
    forward = unit(np.cross(across, up))
    return np.stack([np.cross(unit(up), forward), unit(up), forward], axis=-1)


def within(frames: Floats, vectors: Floats) -> Floats:
    return np.einsum("...ji,...j->...i", frames, vectors)


def angles_of(turns: Floats) -> Floats:
    """Pitch, yaw and roll."""
    return np.degrees(np.stack([-np.arcsin(np.clip(turns[:, 1, 2], -1, 1)), np.arctan2(turns[:, 0, 2], turns[:, 2, 2]),
                                np.arctan2(turns[:, 1, 0], turns[:, 1, 1])], axis=-1))


def angle_between(first: Floats, second: Floats) -> float:
    a, b = (turn_about(1, it[1:2])[0] @ turn_about(0, it[:1])[0] @ turn_about(2, it[2:])[0] for it in (first, second))
    return float(np.degrees(np.arccos(np.clip((np.trace(a.T @ b) - 1) / 2, -1, 1))))


def measure(recording: Recording, stands: float, start: float, leads: str) -> Motion:
    """As if the left hand led. Places are from the floor between the feet at `start`, the way that the hips then face."""
    other = "Left" if leads == "Right" else "Right"
    mirror = 1 if leads == "Left" else -1
    joints = {name: track * [mirror, 1, 1] for name, track in recording.tracks.items()}
    back, ribs, neck, left, right = next([joints[name] for name in names] for names in TRUNKS if names[0] in joints)
    rest, first = round(stands / recording.frame_time), round(start / recording.frame_time)

    hips = (joints["LeftUpLeg"] + joints["RightUpLeg"]) / 2
    across = joints[leads + "UpLeg"] - joints[other + "UpLeg"]
    heading = axes(across, np.tile([0.0, 1, 0], (len(hips), 1)))
    pelvis, chest = (turns @ turns[rest].T @ heading[rest]
                     for turns in (axes(across, back - hips), axes(mirror * (left - right), neck - ribs)))
    x, y, z = within(chest, unit(joints["Head_end"] - joints["Head"])).T
    head = np.degrees(np.stack([np.arctan2(z, y), 0 * x, -np.arcsin(x)], axis=-1))

    parts = {"hips_turn": angles_of(heading[first].T @ pelvis),
             "spine": angles_of(pelvis.transpose(0, 2, 1) @ chest), "head": head - head[rest]}
    for name, side, out in (("arm", leads, 1), ("other_arm", other, -1)):
        shoulder, elbow, wrist = (joints[side + joint] for joint in ("Arm", "ForeArm", "Hand"))
        length = np.linalg.norm(shoulder[0] - elbow[0]) + np.linalg.norm(elbow[0] - wrist[0])
        reach = within(chest, wrist - ribs) - within(chest, shoulder - ribs)[rest]
        parts[name] = SHOULDER + reach * [out, 1, 1] * ARM / length
    ankles = (joints["LeftFoot"] + joints["RightFoot"]) / 2
    origin = np.array([ankles[first, 0], ankles[rest, 1], ankles[first, 2]])
    parts["hips"] = within(heading[first], hips - origin) - within(heading[rest], hips[rest] - ankles[rest])
    parts["foot"] = within(heading[first], joints[leads + "Foot"] - origin)
    parts["other_foot"] = within(heading[first], joints[other + "Foot"] - origin) * [-1, 1, 1]
    return Motion(recording.frame_time, parts)


def written(pose: Pose) -> str:
    return "  ".join(f"{name} [{', '.join(f'{x:z.{0 if name in ANGLES else 2}f}' for x in value)}]"
                     for name, value in pose.items())


def play(cueline: Path, file: Path, as_partner: bool) -> tuple[Recording, dict[str, Any]]:
    """An action's example, and the action's own step of the plan."""
    def run(*arguments: str | Path) -> str:
        return subprocess.run([cueline, *arguments], check=True, capture_output=True, text=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        scene, export = Path(folder, "scene.cueline"), Path(folder, "played.bvh")
        own = {"cueline": 1, "actions": [str(file.resolve())]}
        scene.write_text(json.dumps(own))
        scene.write_text(json.dumps(json.loads(run("actions", scene, "--example", file.stem)) | own))
        step = [step for step in json.loads(run("plan", scene, "--json"))["steps"]
                if step["action"] == file.stem and step["actor"] == "ada"][-1]
        run("export", scene, "-o", export, "--fps", "60", "--actor", "bob" if as_partner else "ada")
        return read(export), step


def compare(row: Row, cueline: Path, mocap: Path, actions: Path, shows_poses: bool) -> dict[str, float]:
    """Mean differences: of an angle, a wrist, the hips or a foot, and the length of a phase that is no hold or loop."""
    file = actions / f"{row.action}.action"
    phases: list[dict[str, Any]] = json.loads(re.sub(r"(?m)^\s*//.*$", "", file.read_text()))["phases"]
    if len(row.times) != len(phases) + 1:
        raise SystemExit(f"{row.action} has {len(phases)} phases, so it needs {len(phases) + 1} times")
    take, step = play(cueline, file, row.partner)
    ends = np.cumsum([0] + [phase["seconds"] for phase in phases])
    # A step may begin with a turn to the partner, so a moment tells the time better than its start does.
    ends = ends + next((step["moments"][phase["moment"]] - end for phase, end in zip(phases, ends[1:]) if "moment" in phase),
                       step["start"])
    played = measure(take, 0, ends[0], "Right")
    recorded = measure(read(mocap / row.recording), row.stands, next(t for t in row.times if t is not None), row.leads)

    found: dict[str, list[float]] = {"degrees": [], "wrist cm": [], "leg cm": [], "seconds": []}
    for number, (phase, before, after) in enumerate(zip(phases, row.times, row.times[1:])):
        if after is None:
            continue
        is_a_loop = "loop" in phase and before is not None
        spans = [(begins if is_a_loop else finishes, finishes)
                 for begins, finishes in ((before, after), (ends[number], ends[number + 1]))]
        if before is not None and not is_a_loop and not phase.get("hold"):
            found["seconds"].append(abs(after - before - phase["seconds"]))
        if shows_poses:
            print(f"{row.action} {number + 1}: {phase['seconds']} s", "" if before is None else f"for {after - before:.2f} s")
        if number == len(phases) - 1:
            break
        poses = [motion.mean(*span) for motion, span in zip((recorded, played), spans)]
        for name in row.only:
            theirs, ours = (pose[name] for pose in poses)
            if name in ANGLES:
                found["degrees"].append(angle_between(theirs, ours))
            else:
                found["wrist cm" if name in WRISTS else "leg cm"].append(100 * float(np.linalg.norm(theirs - ours)))
        for label, motion, span, pose in zip(("recorded", "played"), (recorded, played), spans, poses) if shows_poses else ():
            swing = "  {:.1f} a second by {:.2f}".format(*motion.swing(row.swings, *span)) if is_a_loop and row.swings else ""
            print(f"  {label:8}", written({name: pose[name] for name in row.only}) + swing)
    return {name: float(np.mean(values)) for name, values in found.items() if values}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    measuring = commands.add_parser("measure")
    measuring.add_argument("recording", type=Path)
    measuring.add_argument("times", type=float, nargs="+")
    measuring.add_argument("--stands", type=float, required=True)
    measuring.add_argument("--leads", choices=("Left", "Right"), default="Right")
    comparing = commands.add_parser("compare")
    comparing.add_argument("cueline", type=Path)
    comparing.add_argument("mocap", type=Path)
    comparing.add_argument("names", nargs="*")
    comparing.add_argument("--actions", type=Path, default=BUILT_IN)
    comparing.add_argument("--poses", action="store_true", help="print both poses at the end of each phase")
    options = parser.parse_args()

    if options.command == "measure":
        motion = measure(read(options.recording), options.stands, options.times[0], options.leads)
        for before, time in zip(options.times[:1] + options.times, options.times):
            print(f"{time:5.2f} (+{time - before:.2f})", written(motion.mean(time, time)))
        return

    def report(label: str, figures: dict[str, float]) -> None:
        print(f"{label:20}", *(f"{value:6.{2 if name == 'seconds' else 0}f} {name}" for name, value in figures.items()))

    results = []
    for row in (Row(**entry) for entry in json.loads(TABLE.read_text())):
        if row.action in (options.names or [row.action]):
            results.append(compare(row, options.cueline, options.mocap, options.actions, options.poses))
            report(row.action + " (partner)" * row.partner, results[-1])
    names = dict.fromkeys(name for result in results for name in result)
    report("mean", {name: float(np.mean([result[name] for result in results if name in result])) for name in names})


if __name__ == "__main__":
    main()
