"""World joint positions from a BVH file, under the joint names of the built-in body."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LEG = 0.84  # metres from hip to ankle of the built-in body at its standard height

# The names of the CMU library's own skeleton. Each is the joint at the start of that bone.
ALIASES = {"root": "Hips", "hip": "Hips", "head": "Head", "lowerneck": "Neck"} | {
    prefix + bone: side + joint
    for prefix, side in (("l", "Left"), ("r", "Right"))
    for bone, joint in {"femur": "UpLeg", "tibia": "Leg", "foot": "Foot", "toes": "ToeBase",
                        "humerus": "Arm", "radius": "ForeArm", "wrist": "Hand",
                        # And those of its conversions for Daz.
                        "Thigh": "UpLeg", "Shin": "Leg", "Foot": "Foot",
                        "Shldr": "Arm", "ForeArm": "ForeArm", "Hand": "Hand"}.items()
}


@dataclass
class Recording:
    """Scaled so that the leg is LEG long. A track has one row of x, y, z for each frame."""

    frame_time: float
    tracks: dict[str, Floats]
    parents: dict[str, str]


def turn_about(axis: int, degrees: Floats) -> Floats:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    turn = np.tile(np.eye(3), (len(degrees), 1, 1))
    turn[:, a, a], turn[:, a, b], turn[:, b, a], turn[:, b, b] = cosine, -sine, sine, cosine
    return turn


def read(path: Path) -> Recording:
    hierarchy, motion = path.read_text().split("MOTION")
    lines = motion.strip().splitlines()
    columns = iter(np.loadtxt(lines[2:], ndmin=2).T)
    frames = len(lines) - 2

    tracks = {"": np.zeros((frames, 3))}
    turns = {"": np.tile(np.eye(3), (frames, 1, 1))}
    parents: dict[str, str] = {}
    chain = [""]

    def place(offset: Floats) -> None:
        parent, joint = chain[-2:]
        tracks[joint] = tracks[parent] + np.einsum("fij,fj->fi", turns[parent], offset)

    offset = np.zeros((frames, 3))
    for keyword, *words in filter(None, map(str.split, hierarchy.splitlines())):
        if keyword in ("ROOT", "JOINT", "End"):
            name = chain[-1] + "_end" if keyword == "End" else ALIASES.get(words[0], words[0])
            # A skeleton with no toes ends at the ball of the foot.
            name = name.replace("Foot_end", "ToeBase")
            parents[name] = chain[-1]
            turns[name] = turns[chain[-1]]
            chain.append(name)
        elif keyword == "OFFSET":
            offset = np.tile(np.array(words, dtype=float), (frames, 1))
            place(offset)
        elif keyword == "CHANNELS":
            for channel in words[1:]:
                axis = "XYZ".index(channel[0].upper())
                if channel.lower().endswith("position"):
                    offset[:, axis] = next(columns)
                else:
                    turns[chain[-1]] = turns[chain[-1]] @ turn_about(axis, next(columns))
            place(offset)
        elif keyword == "}":
            chain.pop()

    del tracks[""]
    hip, knee, ankle = (tracks["Left" + joint][0] for joint in ("UpLeg", "Leg", "Foot"))
    scale = LEG / float(np.linalg.norm(hip - knee) + np.linalg.norm(knee - ankle))
    return Recording(float(lines[1].split()[-1]), {name: track * scale for name, track in tracks.items()}, parents)
