"""Cuts a recording of straight locomotion into strides, and measures each as the gait files describe them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bvh import Floats, Recording

SAMPLES = 48  # of each stride or swing
MOVING = 0.4  # a point of the foot that travels at this share of the body's speed is not planted
SHORTEST_FLIGHT = 0.2  # seconds; a limb that moves for less has only slipped
LEFT_FOOT = ["LeftFoot", "LeftToeBase"]
FORWARD, BACKWARD, LEFTWARD = np.array([[0.0, 0, 1], [0, 0, -1], [1, 0, 0]])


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


def swing_arcs(along: Floats, up: Floats) -> dict[str, Floats]:
    """Of a point that has these places from its lifting to its landing."""
    travel, height = stretch(along, 0, len(along) - 1), stretch(up, 0, len(up) - 1)
    return {"swing_travel": (travel - travel[0]) / (travel[-1] - travel[0]),
            "swing_lift": height - np.linspace(height[0], height[-1], SAMPLES)}


def measure(joints: dict[str, Floats], lift: int, seconds: float, way: Floats, stands: int) -> Stride:
    """`joints` hold one stride, which faces +Z and travels along `way`.

    The left foot stands on its first print until frame `stands`, and its swing begins at frame `lift`.
    """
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
    flat, middle = int(stands * 0.3), int(stands * 0.45)
    pitch -= pitch[flat]

    waves = {
        "sway": drift[:, 0], "bob": drift[:, 1], "surge": drift[:, 2],
        "pelvis_yaw": angle(-hips[:, 2], hips[:, 0]), "pelvis_roll": angle(hips[:, 1], hips[:, 0]),
        "chest_yaw": angle(-shoulders[:, 2], shoulders[:, 0]), "chest_roll": angle(-trunk[:, 0], trunk[:, 1]),
        "chest_pitch": angle(trunk[:, 2], trunk[:, 1]),
        "arm_swing": angle(upper[:, 2], -upper[:, 1]),
        "arm_spread": angle(upper[:, 0], np.hypot(upper[:, 1], upper[:, 2])),
        "elbow": np.degrees(np.arccos(np.clip(elbow, -1, 1))),
    }
    length = float((pelvis[-1] - pelvis[0]) @ way)
    return Stride(
        {"speed": length / seconds, "cadence": 2 / seconds, "duty": lift / last,
         "lead": float((ankle[flat] - pelvis[0]) @ way) / length * last / lift,
         "rise": float(np.linalg.norm(joints["LeftUpLeg"][middle] - ankle[middle]) + ankle[middle, 1] - ankle[flat, 1]
                       - drift[middle, 1])},
        {name: stretch(values, 0, last, closed=False) for name, values in waves.items()},
        {"swing_pitch": stretch(pitch, lift, last)} | swing_arcs(ankle[lift:] @ way, ankle[lift:, 1]))


def contacts(recording: Recording, points: list[str], moving: float = MOVING) -> list[tuple[int, int]]:
    """The frames at which a limb lands and lifts. It is down while any of its `points` is planted."""
    tracks = recording.tracks
    speed = float(np.linalg.norm((tracks["Hips"][-1] - tracks["Hips"][0])[::2])) / len(tracks["Hips"])
    speeds = [np.linalg.norm(np.diff(tracks[point], axis=0)[:, ::2], axis=1) for point in points]
    planted = np.min(speeds, axis=0) < moving * speed
    flight = round(SHORTEST_FLIGHT / recording.frame_time)
    lands = [int(frame) for frame in np.flatnonzero(planted[1:] & ~planted[:-1]) + 1
             if not planted[max(frame - flight, 0):frame].any()]
    return [(first, first + int(np.flatnonzero(planted[first:last])[-1]))
            for first, last in zip(lands, [*lands[1:], len(planted)])]


def facing_forward(recording: Recording, first: int, last: int, way: Floats = FORWARD) -> dict[str, Floats]:
    """Those frames, turned so that the hips travel along `way`."""
    def onto_z(x: float, z: float) -> Floats:
        return np.array([[z, 0, x], [0, np.hypot(x, z), 0], [-x, 0, z]]) / np.hypot(x, z)

    turn = onto_z(*(recording.tracks["Hips"][last] - recording.tracks["Hips"][first])[::2]) @ onto_z(*way[::2]).T
    return {name: track[first:last + 1] @ turn for name, track in recording.tracks.items()}


def left_strides(recording: Recording, way: Floats) -> list[Stride]:
    down = contacts(recording, LEFT_FOOT)
    return [measure(facing_forward(recording, first, last, way), lift - first, (last - first) * recording.frame_time,
                    way, lift - first) for (first, lift), (last, _) in zip(down, down[1:])]


def strides(recording: Recording, way: Floats = FORWARD) -> list[Stride]:
    """`way` is that of the travel, as the body faces."""
    smooth = resampled(recording)
    return left_strides(smooth, way) + left_strides(mirrored(smooth), way * (-1, 1, 1))


def left_skips(recording: Recording) -> list[Stride]:
    """A foot steps, hops and then swings, and the swing is the longer of its two flights."""
    down = contacts(recording, LEFT_FOOT)
    found = []
    for (first, hops), (lands, lift), (last, _) in zip(down, down[1:], down[2:]):
        if lands - hops > last - lift:
            continue
        joints = facing_forward(recording, first, last)
        stride = measure(joints, lift - first, (last - first) * recording.frame_time, FORWARD, hops - first)
        step = (last - first) / 2
        stride.numbers |= {"hop_lifts": (hops - first) / step, "hop_lands": (lands - first) / step}
        hop = joints["LeftFoot"][(lands + lift) // 2 - first, 2] - joints["LeftFoot"][(hops - first) // 2, 2]
        stride.numbers["hop_length"] = float(2 * hop / (joints["Hips"][-1, 2] - joints["Hips"][0, 2]))
        found.append(stride)
    return found


def skips(recording: Recording) -> list[Stride]:
    smooth = resampled(recording)
    return left_skips(smooth) + left_skips(mirrored(smooth))
