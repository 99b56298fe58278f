#!/usr/bin/python3
"""Draws strips of stick figures from BVH files, one above the other, to set a motion beside a recording.

    compare.py FILE:FROM:TO [FILE:FROM:TO ...] > strips.svg
"""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np

import bvh

FRAMES = 12
PIXELS = 100  # in a metre
WIDTH, HEIGHT = 125, 240  # of a frame


def strip(recording: bvh.Recording, start: float, end: float, top: int) -> list[str]:
    """Seen from the right of the way that the hips face on average, and following them."""
    tracks = recording.tracks
    frames = np.minimum(np.linspace(start, end, FRAMES) / recording.frame_time, len(tracks["Hips"]) - 1).astype(int)
    x, _, z = (tracks["LeftUpLeg"] - tracks["RightUpLeg"])[frames].mean(axis=0)
    forward = np.array([-z, 0, x]) / np.hypot(x, z)
    floor = tracks["LeftToeBase"][frames, 1].min() - 0.027
    ground = top + HEIGHT - 10
    lines = [f'<line x1="0" x2="{FRAMES * WIDTH}" y1="{ground}" y2="{ground}" stroke="#ccc"/>']
    for column, frame in enumerate(frames):
        def pixel(joint: str) -> str:
            ahead = (tracks[joint][frame] - tracks["Hips"][frame]) @ forward
            return f"{(column + 0.5) * WIDTH + PIXELS * ahead:.1f},{ground - PIXELS * (tracks[joint][frame, 1] - floor):.1f}"

        for joint, parent in recording.parents.items():
            if parent:
                color = "#e8734a" if joint.startswith("Right") else "#667"
                lines.append(f'<polyline points="{pixel(parent)} {pixel(joint)}" stroke="{color}" stroke-width="3"/>')
    return lines


def main() -> None:
    rows = [argument.rsplit(":", 2) for argument in sys.argv[1:]]
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{FRAMES * WIDTH}" height="{len(rows) * HEIGHT}">')
    for row, (file, start, end) in enumerate(rows):
        print(f'<text x="4" y="{row * HEIGHT + 14}">{Path(file).stem}</text>')
        print(*strip(bvh.read(Path(file)), float(start), float(end), row * HEIGHT), sep="\n")
    print("</svg>")


if __name__ == "__main__":
    main()
