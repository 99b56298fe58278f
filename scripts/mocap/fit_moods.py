#!/usr/bin/python3
"""Measures walks for the `gait` and `pose` of the mood files.

    fit_moods.py WALK.bvh...

Each figure is a median over the stretches in which the walker goes steadily. The first file is the plain walk, and
the others are printed beside it. It reads Cueline's own exports too, so a mood can be compared with its recording.
"""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np

from bvh import Floats, Recording, read
from strides import angle

WINDOW = 2.5  # seconds


def figures_in(joints: dict[str, Floats], frame_time: float) -> dict[str, float]:
    """`joints` travel along +Z. Lengths are centimetres, and angles degrees."""
    pelvis = (joints["LeftUpLeg"] + joints["RightUpLeg"]) / 2
    drift = pelvis - np.linspace(pelvis[0], pelvis[-1], len(pelvis))
    trunk = (joints["LeftArm"] + joints["RightArm"]) / 2 - pelvis
    head = joints["Head_end"] - joints["Head"]
    upper = joints["LeftForeArm"] - joints["LeftArm"]
    lower = joints["LeftHand"] - joints["LeftForeArm"]
    bend = np.einsum("fi,fi->f", upper, lower) / np.linalg.norm(upper, axis=1) / np.linalg.norm(lower, axis=1)
    feet = joints["LeftFoot"] - joints["RightFoot"]
    passings = np.flatnonzero(np.diff(np.sign(feet[:, 2])))

    def span(values: Floats) -> float:
        return float(np.percentile(values, 95) - np.percentile(values, 5))

    return {
        "speed": float(pelvis[-1, 2] - pelvis[0, 2]) / (len(pelvis) * frame_time),
        "cadence": 1 / (float(np.diff(passings).mean()) * frame_time) if len(passings) > 1 else np.nan,
        "track": 100 * float(np.abs(feet[:, 0]).mean()),
        "lift": 100 * span(joints["LeftFoot"][:, 1]),
        "bob": 100 * span(drift[:, 1]),
        "sway": 100 * span(drift[:, 0]),
        "trunk": float(angle(trunk[:, 2], trunk[:, 1]).mean()),
        "head": float(angle(head[:, 2], head[:, 1]).mean()),
        "arm_swing": span(angle(upper[:, 2], -upper[:, 1])),
        "arm_spread": float(angle(upper[:, 0], np.hypot(upper[:, 1], upper[:, 2])).mean()),
        "elbow": float(np.degrees(np.arccos(np.clip(bend, -1, 1))).mean()),
    }


def figures_of(recording: Recording) -> dict[str, float]:
    frames = round(WINDOW / recording.frame_time)
    hips = recording.tracks["Hips"]
    found = []
    for first in range(1, len(hips) - frames, max(frames // 8, 1)):
        x, _, z = hips[first + frames] - hips[first]
        gone = np.linalg.norm(np.diff(hips[first:first + frames + 1, ::2], axis=0), axis=1).sum()
        if np.hypot(x, z) < max(0.8 * gone, 0.25 * WINDOW):
            continue
        to_travel = np.array([[z, 0, x], [0, np.hypot(x, z), 0], [-x, 0, z]]) / np.hypot(x, z)
        joints = {name: track[first:first + frames] @ to_travel for name, track in recording.tracks.items()}
        found.append(figures_in(joints, recording.frame_time))
    if not found:
        sys.exit(f"no stretch of {WINDOW} s is walked steadily")
    return {name: float(np.nanmedian([each[name] for each in found])) for name in found[0]}


if __name__ == "__main__":
    for number, path in enumerate(map(Path, sys.argv[1:])):
        figures = figures_of(read(path))
        if number == 0:
            print(" " * 24, *(f"{name:>10}" for name in figures))
        print(f"{path.stem:24.24}", *(f"{value:10.2f}" for value in figures.values()))
