"""Checks `--rig original`: in Blender, the exported animation is put on the model's untouched file."""

from __future__ import annotations

import json
from math import dist
from pathlib import Path
from typing import Any

from tools import HERE, cueline, in_blender, validator_errors

ENDS = ("LeftHand", "RightHand", "LeftFoot", "RightFoot")
THIGHS = (("LeftUpLeg", "LeftLeg"), ("RightUpLeg", "RightLeg"))
TIMES = 20
TOLERANCE = 0.01  # metres
MOST_DEGREES = 1
CLIPS = 8  # of a model's, spread through its list
BLEND = 0.3  # seconds, after which a clip has come in
COMMON_RATE = 6  # frames a second, at which clips of 24, 30 and 60 all have a key
ORIGINAL = ("--actor", "ada", "--rig", "original")


def scene_with(model: Path, file: Path, **entries: Any) -> Path:
    file.write_text(json.dumps({"cueline": 1, "actors": [{"id": "ada", "name": "Ada", "at": [0, 0, 0], "model": str(model)}]} | entries))
    return file


def errand(model: Path, folder: Path) -> Path:
    return scene_with(model, folder / "errand.cueline",
                      props=[{"id": "table", "kind": "table", "at": [2, 0, 3]}, {"id": "ball", "kind": "ball", "at": [2, 0.75, 2.75]}],
                      directions=[{"id": "d", "text": "Ada, wave, then pick up the ball, then turn left, then jump, then kneel"}])


def clip_jobs(model: Path, clips: list[dict[str, Any]], folder: Path) -> list[dict[str, Any]]:
    long_enough = [clip for clip in clips if clip["duration"] > 2 * BLEND]
    jobs = []
    for number, clip in enumerate(long_enough[::-(-len(long_enough) // CLIPS) or 1]):
        scene = scene_with(model, folder / "clip.cueline", directions=[{"id": "d", "text": f"Ada, play '{clip['name']}' without foot planting"}])
        [step] = [each for each in json.loads(cueline("plan", scene, "--json"))["steps"] if each["action"] == "clip"]
        # The clip ends with its step, which may begin with a run-up.
        start = max(step["end"] - clip["duration"], 0)
        file = folder / f"clip{number}.glb"
        cueline("export", scene, "-o", file, *ORIGINAL, "--animation-only", "--from", str(start))
        times = [i / COMMON_RATE for i in range(int(clip["duration"] * COMMON_RATE) + 1) if BLEND < i / COMMON_RATE < clip["duration"] - 0.01]
        jobs.append({"name": clip["name"], "file": file, "times": times})
    return jobs


def original_rig_errors(model: Path, folder: Path) -> list[str]:
    report = json.loads(cueline("inspect", model, "--json"))
    bones = {role: name for role, name in report["joints"].items() if name}
    scene = errand(model, folder)
    samples = [json.loads(line)["actors"]["ada"] for line in cueline("sample", scene).splitlines()]
    frames = [i * (len(samples) - 1) // (TIMES - 1) for i in range(TIMES)]
    takes = {"with its meshes": [], "animation only": ["--animation-only"], "with root motion": ["--animation-only", "--root-motion"]}
    files = [folder / f"original{number}.glb" for number in range(len(takes))]
    for file, flags in zip(files, takes.values()):
        cueline("export", scene, "-o", file, *ORIGINAL, *flags)
    errors = validator_errors(*files)

    if model.suffix == ".wrl":
        print("  Blender reads no VRML humanoid, so the export with its meshes stands in for the original")
    original = files[0] if model.suffix == ".wrl" else model
    clips = [] if original != model else clip_jobs(model, report["clips"], folder)
    seen = in_blender(HERE / "onto_original.py", {"original": original, "bones": bones, "takes": files, "frames": frames, "clips": clips})

    # The scale is that of the thighs as they rest in the original, and is not fitted to the motion.
    metres = (sum(dist(samples[0][hip], samples[0][knee]) for hip, knee in THIGHS)
              / sum(dist(seen["rest"][hip], seen["rest"][knee]) for hip, knee in THIGHS))
    for name, places in zip(takes, seen["takes"]):
        worst = max(dist(samples[frame][role], [metres * x for x in each[role]])
                    for frame, each in zip(frames, places) for role in ENDS if role in bones)
        print(f"  original rig, {name}: within {1000 * worst:.3f} mm")
        if worst > TOLERANCE:
            errors.append(f"on the original rig, {name}, a hand or a foot is {100 * worst:.1f} cm off")
    for clip, (degrees, bone) in zip(clips, seen["clips"]):
        print(f"  its clip {clip['name']}: within {degrees:.3f} degrees")
        if degrees > MOST_DEGREES:
            errors.append(f"in its clip {clip['name']}, {bone} is {degrees:.1f} degrees off")
    return errors
