"""Makes steady locomotion, with whole strides of both feet, out of recordings that hold more than that or less."""

from __future__ import annotations

import numpy as np

from bvh import Floats, Recording

RATE = 240  # frames a second
LIFTED = 0.2  # metres a second, from which a foot that stood still is on its way


def between(recording: Recording, start: float, end: float) -> Recording:
    old = np.arange(len(recording.tracks["Hips"])) * recording.frame_time
    new = np.arange(start, end, 1 / RATE)
    return Recording(1 / RATE, {name: np.stack([np.interp(new, old, axis) for axis in track.T], axis=1)
                                for name, track in recording.tracks.items()}, recording.parents)


def whole(recording: Recording) -> Recording:
    return between(recording, 0, (len(recording.tracks["Hips"]) - 1) * recording.frame_time)


def repeated(recording: Recording, first: int, last: int) -> Recording:
    """Those frames four times over. What the last pose differs by from the first is spread over them."""
    advance = (recording.tracks["Hips"][last] - recording.tracks["Hips"][first]) * (1, 0, 1)

    def loop(track: Floats) -> Floats:
        once = track[first:last] - np.linspace(0, track[last] - track[first] - advance, last - first, endpoint=False)
        return np.concatenate([once + turn * advance for turn in range(4)])

    return Recording(recording.frame_time, {name: loop(track) for name, track in recording.tracks.items()},
                     recording.parents)


def only_stride(recording: Recording) -> Recording:
    """Of a recording of less than two strides: the two poses most alike, over half of it apart, bound one."""
    fine = whole(recording)
    poses = np.concatenate([track - fine.tracks["Hips"] for track in fine.tracks.values()], axis=1)
    pairs = [(first, last) for first in range(len(poses)) for last in range(first + len(poses) // 2, len(poses))]
    return repeated(fine, *min(pairs, key=lambda pair: float(np.linalg.norm(poses[pair[0]] - poses[pair[1]]))))


def only_step(recording: Recording) -> Recording:
    """Of a recording from rest to rest: a stride is from the first foot's lifting to the second's landing."""
    fine = whole(recording)
    speeds = [np.linalg.norm(np.diff(fine.tracks[side + "Foot"], axis=0), axis=1) * RATE for side in ("Left", "Right")]
    moving = np.flatnonzero(np.max(speeds, axis=0) > LIFTED)
    return repeated(fine, int(moving[0]), int(moving[-1]))
