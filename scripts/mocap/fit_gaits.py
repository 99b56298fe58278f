#!/usr/bin/python3
"""Writes the average stride of each group of recordings, as motionlib/generators/locomotion/gaits.json holds them.

    fit_gaits.py MOCAP_FOLDER > motionlib/generators/locomotion/gaits.json
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

import bvh
from bvh import Floats, Recording
from crawls import crawls
from cuts import between, only_step, only_stride
from strides import BACKWARD, LEFTWARD, SAMPLES, Stride, skips, strides

HARMONICS = 4
GROUPS = {
    "walk": ["cmu/02_01_walk", "cmu/05_01_walk", "cmu/16_15_walk", "cgspeed/mb_12_01_walk", "accad/Male1_B3_Walk"],
    "brisk": ["cmu/16_21_walk"],
    "jog": ["cmu/02_03_run", "cmu/09_01_run", "cmu/16_35_run"],
    "run": ["cmu/127_06_run", "cmu/16_55_run", "accad/Male1_C03_Run"],
    "sneak": ["cmu/17_03_sneak"],
    "sprint": ["cmu_daz/102_05_run_fast"],
    "march": ["cmu_daz/91_19_march"],
    "skip": ["accad/Male1_A13_Skipping"],
    "sidestep": ["accad/Male1_B22_SideStepLeft"],
    "walk_backward": ["accad/Male1_B6_WalkBackwards"],
    "crawl": ["accad/Male1_A11_CrawlForward"],
}
# How to find the strides of a recording that is not a plain way forward. The times leave out starts, turns and stops.
CUTTERS: dict[str, Callable[[Recording], list[Stride]]] = {
    "sprint": lambda recording: strides(only_stride(recording)),
    "march": lambda recording: strides(between(recording, 2.9, 6.8)),
    "skip": skips,
    "sidestep": lambda recording: strides(only_step(recording), LEFTWARD),
    "walk_backward": lambda recording: strides(recording, BACKWARD),
    "crawl": lambda recording: crawls(between(recording, 3.2, 8.4)),
}
# The body is the same on both sides, so half a stride later these are mirrored, and those the same.
ALTERNATING = {"sway", "pelvis_yaw", "pelvis_roll", "chest_yaw", "chest_roll"}
REPEATING = {"bob", "surge", "chest_pitch"}


def fourier(name: str, wave: Floats) -> list[float]:
    """The mean, then the cosine and the sine of each harmonic."""
    terms = np.fft.rfft(wave)[:HARMONICS + 1] / len(wave)
    if name in ALTERNATING:
        terms[0::2] = 0
    if name in REPEATING:
        terms[1::2] = 0
    return [terms[0].real] + [part for term in terms[1:] for part in (2 * term.real, -2 * term.imag)]


def sines(arc: Floats) -> list[float]:
    """The first value, the last, then the sine series of what a straight line between them leaves."""
    along = np.linspace(0, 1, SAMPLES)
    basis = np.sin(np.pi * np.outer(along, np.arange(1, HARMONICS + 2)))
    return [arc[0], arc[-1], *np.linalg.lstsq(basis, arc - np.interp(along, [0, 1], arc[[0, -1]]), rcond=None)[0]]


def mean_stride(group: list[Stride]) -> Stride:
    first = group[0]
    return Stride({name: float(np.mean([each.numbers[name] for each in group])) for name in first.numbers},
                  {name: np.mean([each.waves[name] for each in group], axis=0) for name in first.waves},
                  {name: np.mean([each.arcs[name] for each in group], axis=0) for name in first.arcs})


def rounded(values: float | list[float]) -> str:
    return json.dumps((np.round(values, 4) + 0.0).tolist())


def main() -> None:
    folder = Path(sys.argv[1])
    entries = []
    for gait, files in GROUPS.items():
        # Each recording counts once, however many strides it has.
        cut = CUTTERS.get(gait, strides)
        stride = mean_stride([mean_stride(cut(bvh.read(folder / f"{file}.bvh"))) for file in files])
        members = (stride.numbers | {name: fourier(name, wave) for name, wave in stride.waves.items()}
                   | {name: sines(arc) for name, arc in stride.arcs.items()})
        lines = ",\n".join(f'    "{name}": {rounded(value)}' for name, value in members.items())
        entries.append(f'  "{gait}": {{\n{lines}\n  }}')
    print("// Written by scripts/mocap/fit_gaits.py. docs/motion.md credits the recordings; gait.h gives the units.")
    print("{\n" + ",\n".join(entries) + "\n}")


if __name__ == "__main__":
    main()
