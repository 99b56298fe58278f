"""Cuts a recording of a crawl into strides. A knee takes the place of a foot, and the trunk lies level."""

from __future__ import annotations

import numpy as np

from bvh import Floats, Recording
from strides import Stride, angle, contacts, facing_forward, mirrored, resampled, stretch, swing_arcs

DRAGGED = 1.2  # a crawler's limbs slide as they push, so one swings only from this share of the body's speed


def trunk_waves(joints: dict[str, Floats]) -> dict[str, Floats]:
    pelvis = (joints["LeftUpLeg"] + joints["RightUpLeg"]) / 2
    trunk = (joints["LeftArm"] + joints["RightArm"]) / 2 - pelvis
    hips = joints["LeftUpLeg"] - joints["RightUpLeg"]
    shoulders = joints["LeftArm"] - joints["RightArm"]
    return {"sway": pelvis[:, 0] - pelvis[:, 0].mean(), "pelvis_yaw": angle(-hips[:, 2], hips[:, 0]),
            "chest_yaw": angle(-shoulders[:, 2], shoulders[:, 0]),
            "chest_roll": angle(shoulders[:, 1], shoulders[:, 0]),
            "chest_pitch": angle(trunk[:, 2], trunk[:, 1])}


def left_crawls(recording: Recording) -> list[Stride]:
    """Each is from a touchdown of the left knee, and has the swing of the right hand that ends nearest to its end."""
    knee, hand = contacts(recording, ["LeftLeg"], DRAGGED), contacts(recording, ["RightHand"], DRAGGED)
    found = []
    for (first, lift), (last, _) in zip(knee, knee[1:]):
        (hand_first, hand_lift), (hand_last, _) = min(zip(hand, hand[1:]), key=lambda pair: abs(pair[1][0] - last))
        joints = facing_forward(recording, first, last)
        frames = last - first
        length = float(joints["Hips"][-1, 2] - joints["Hips"][0, 2])
        wrist = facing_forward(recording, hand_first, hand_last)["RightHand"][hand_lift - hand_first:]
        found.append(Stride(
            {"speed": length / frames / recording.frame_time, "cadence": 2 / frames / recording.frame_time,
             "duty": (lift - first) / frames, "hand_duty": (hand_lift - hand_first) / (hand_last - hand_first),
             "hand_lead": (last - hand_last) / frames,
             "hand_lift": float(swing_arcs(wrist[:, 2], wrist[:, 1])["swing_lift"].max())},
            {name: stretch(wave, 0, frames, closed=False) for name, wave in trunk_waves(joints).items()},
            swing_arcs(joints["LeftLeg"][lift - first:, 2], joints["LeftLeg"][lift - first:, 1])))
    return found


def crawls(recording: Recording) -> list[Stride]:
    smooth = resampled(recording)
    return left_crawls(smooth) + left_crawls(mirrored(smooth))
