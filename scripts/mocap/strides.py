"""Cuts a recording of straight locomotion into strides, and measures each as the gait files describe them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bvh import Floats, Recording

SAMPLES = 48  # of each stride or swing
MOVING = 0.4  # a point of the foot that travels at this share of the body's speed is not planted


@dataclass
class Stride:
    """From one touchdown of the left foot to the next; a right foot's stride is mirrored. Metres and degrees."""

    numbers: dict[str, float]
    waves: dict[str, Floats]  # over the stride
    arcs: dict[str, Floats]  # over the swing, both ends included


def mirrored(recording: Recording) -> Recording:
    def twin(name: str) -> str:
        return name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")

    return Recording(recording.frame_time, {twin(n): t * (-1, 1, 1) for n, t in recording.tracks.items()}, {})


def resampled(recording: Recording, rate: float = 240) -> Recording:
    """At `rate` frames a second, and without marker noise."""
    old = np.arange(len(recording.tracks["Hips"])) * recording.frame_time
    new = np.arange(recording.frame_time, old[-1], 1 / rate)  # the first frame may be an added T-pose
    kernel = np.hanning(11) / np.hanning(11).sum()
    return Recording(1 / rate, {
        name: np.stack([np.convolve(np.interp(new, old, axis), kernel, "valid") for axis in track.T], axis=1)
        for name, track in recording.tracks.items()}, {})


def angle(sine: Floats, cosine: Floats) -> Floats:
    return np.degrees(np.arctan2(sine, cosine))


def stretch(values: Floats, first: int, last: int, closed: bool = True) -> Floats:
    return np.interp(np.linspace(first, last, SAMPLES, endpoint=closed), np.arange(len(values)), values)


def measure(joints: dict[str, Floats], lift: int, seconds: float) -> Stride:
    """`joints` hold one stride, which travels along +Z; the left foot leaves the floor at frame `lift`."""
    last = len(joints["Hips"]) - 1
    pelvis = (joints["LeftUpLeg"] + joints["RightUpLeg"]) / 2
    drift = pelvis - np.linspace(pelvis[0], pelvis[-1], last + 1)
    drift -= drift.mean(axis=0)
    hips = joints["LeftUpLeg"] - joints["RightUpLeg"]
    shoulders = joints["LeftArm"] - joints["RightArm"]
    trunk = (joints["LeftArm"] + joints["RightArm"]) / 2 - pelvis
    upper = joints["LeftForeArm"] - joints["LeftArm"]
    lower = joints["LeftHand"] - joints["LeftForeArm"]
    elbow = np.einsum("fi,fi->f", upper, lower) / np.linalg.norm(upper, axis=1) / np.linalg.norm(lower, axis=1)

    ankle = joints["LeftFoot"]
    foot = joints["LeftToeBase"] - ankle
    pitch = angle(-foot[:, 1], foot[:, 2])
    flat, middle = int(lift * 0.3), int(lift * 0.45)
    pitch -= pitch[flat]
    swing = np.linspace(0, 1, SAMPLES)
    travel = stretch(ankle[:, 2], lift, last)
    height = stretch(ankle[:, 1], lift, last)

    waves = {
        "sway": drift[:, 0], "bob": drift[:, 1], "surge": drift[:, 2],
        "pelvis_yaw": angle(-hips[:, 2], hips[:, 0]), "pelvis_roll": angle(hips[:, 1], hips[:, 0]),
        "chest_yaw": angle(-shoulders[:, 2], shoulders[:, 0]), "chest_roll": angle(-trunk[:, 0], trunk[:, 1]),
        "chest_pitch": angle(trunk[:, 2], trunk[:, 1]),
        "arm_swing": angle(upper[:, 2], -upper[:, 1]),
        "arm_spread": angle(upper[:, 0], np.hypot(upper[:, 1], upper[:, 2])),
        "elbow": np.degrees(np.arccos(np.clip(elbow, -1, 1))),
    }
    length = float(pelvis[-1, 2] - pelvis[0, 2])
    return Stride(
        {"speed": length / seconds, "cadence": 2 / seconds, "duty": lift / last,
         "lead": float(ankle[flat, 2] - pelvis[0, 2]) / length * last / lift,
         "rise": float(np.linalg.norm(joints["LeftUpLeg"][middle] - ankle[middle]) + ankle[middle, 1] - ankle[flat, 1]
                       - drift[middle, 1])},
        {name: stretch(values, 0, last, closed=False) for name, values in waves.items()},
        {"swing_pitch": stretch(pitch, lift, last),
         "swing_travel": (travel - travel[0]) / (travel[-1] - travel[0]),
         "swing_lift": height - (height[0] + swing * (height[-1] - height[0]))})


def left_strides(recording: Recording) -> list[Stride]:
    tracks, frame_time = recording.tracks, recording.frame_time
    speed = float(np.linalg.norm((tracks["Hips"][-1] - tracks["Hips"][0])[::2])) / len(tracks["Hips"])
    points = [tracks["Left" + part] for part in ("Foot", "ToeBase")]
    planted = np.min([np.linalg.norm(np.diff(point, axis=0)[:, ::2], axis=1) for point in points], axis=0) < MOVING * speed
    lands = np.flatnonzero(planted[1:] & ~planted[:-1]) + 1
    lands = lands[[not planted[max(frame - round(0.2 / frame_time), 0):frame].any() for frame in lands]]

    found = []
    for first, last in zip(lands, lands[1:]):
        x, _, z = tracks["Hips"][last] - tracks["Hips"][first]
        to_travel = np.array([[z, 0, x], [0, np.hypot(x, z), 0], [-x, 0, z]]) / np.hypot(x, z)
        joints = {name: track[first:last + 1] @ to_travel for name, track in tracks.items()}
        found.append(measure(joints, int(np.flatnonzero(planted[first:last])[-1]), (last - first) * frame_time))
    return found


def strides(recording: Recording) -> list[Stride]:
    smooth = resampled(recording)
    return left_strides(smooth) + left_strides(mirrored(smooth))
