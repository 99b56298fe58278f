"""Exports scenes, and has the glTF validator and Blender check the files. scripts/check-exports runs it."""

from __future__ import annotations

import json
import sys
import tempfile
from math import dist
from pathlib import Path
from typing import Callable

from original_rig import original_rig_errors
from tools import HERE, PROJECT, ToolError, cueline, in_blender, validator_errors

SHARED = PROJECT.parent / "shared"
MODEL_FORMATS = (".glb", ".gltf", ".vrm", ".fbx", ".dae", ".wrl")
JOINTS = ("Hips", "LeftHand", "RightHand", "LeftFoot", "RightFoot")
TIMES = 10
TOLERANCE = 0.01  # metres
FARTHEST_SKIN = 0.9  # metres from the hips to the middle of a skin that follows its bones

Places = dict[str, list[float]]


def as_blender_has_it(file: Path, frames: list[int]) -> list[dict[str, Places]]:
    return in_blender(HERE / "in_blender.py", {"file": file, "frames": frames})


def format_errors(scene: Path, file: Path) -> list[str]:
    cueline("export", scene, "-o", file)
    return validator_errors(file)


def blender_errors(scene: Path, folder: Path) -> list[str]:
    samples: list[dict[str, Places]] = [json.loads(line)["actors"] for line in cueline("sample", scene).splitlines()]
    frames = [i * (len(samples) - 1) // (TIMES - 1) for i in range(TIMES)]
    cueline("export", scene, "-o", folder / "take.glb")
    whole = as_blender_has_it(folder / "take.glb", frames)
    errors: list[str] = []
    for actor in samples[0]:
        cueline("export", scene, "-o", folder / "take.bvh", "--actor", actor)
        alone = as_blender_has_it(folder / "take.bvh", frames)
        for name, seen, prefix in (("GLB", whole, f"{actor}_"), ("BVH", alone, "")):
            worst = max(dist(samples[frame][actor][joint], each["bones"][prefix + joint])
                        for frame, each in zip(frames, seen) for joint in JOINTS)
            print(f"  {actor}, {name}: within {1000 * worst:.3f} mm")
            if worst > TOLERANCE:
                errors.append(f"Blender has {actor} {100 * worst:.1f} cm off in the {name}")
        if any(dist(each["skins"][f"{actor}_mesh"], each["bones"][f"{actor}_Hips"]) > FARTHEST_SKIN for each in whole):
            errors.append(f"in Blender, the skin of {actor} leaves its bones")
    return errors


def camera_errors(scene: Path, folder: Path) -> list[str]:
    """At the start of its shot, each camera is where the scene has it, with its lens, and aimed at its subject."""
    cameras = {each["id"]: each for each in json.loads(scene.read_text())["cameras"]}
    shots = json.loads(cueline("plan", scene, "--json"))["shots"]
    cueline("export", scene, "-o", folder / "take.glb")
    errors: list[str] = []
    for shot, seen in zip(shots, as_blender_has_it(folder / "take.glb", [round(30 * shot["start"]) for shot in shots])):
        camera = cameras[shot["camera"]]
        *place, x, y, z, lens = seen["cameras"][shot["camera"]]
        subject = camera["look_at"]
        subject = seen["bones"][f"{subject}_Neck"] if isinstance(subject, str) else subject
        miss = dist([x, y, z], [(to - at) / dist(subject, place) for at, to in zip(place, subject)])
        print(f"  {shot['camera']}: within {1000 * dist(place, camera['at']):.3f} mm, {lens:.2f} mm lens")
        if dist(place, camera["at"]) > TOLERANCE or abs(lens - camera["lens"]) > 0.1 or miss > 0.2:
            errors.append(f"Blender has the camera {shot['camera']} wrong")
    return errors


def acting_errors(scene: Path, folder: Path) -> list[str]:
    """The first actor speaks in a temper. Whatever fingers and morphs they have move in Blender as they are sampled."""
    content = json.loads(scene.read_text())
    content["actors"][0] |= {"name": "Speaker", "mood": "angry"}
    actor = content["actors"][0]["id"]
    angry = folder / "angry.cueline"
    angry.write_text(json.dumps(content | {"directions": [{"id": "line", "text": "SPEAKER: Look at all the marks on my car!"}]}))
    samples = [json.loads(line) for line in cueline("sample", angry, "--detail").splitlines()]
    frames = [max(range(len(samples)), key=lambda i: samples[i]["faces"][actor][part]) for part in ("mouth", "blink")]
    cueline("export", angry, "-o", folder / "take.glb", "--actor", actor)
    first, *seen = as_blender_has_it(folder / "take.glb", [0, *frames])
    errors: list[str] = []
    for part, each in zip(("mouth", "lids"), seen):
        changes = {name: value[0] - first["shapes"][name][0] for name, value in each["shapes"].items()}
        if changes:
            shape = max(changes, key=changes.__getitem__)
            print(f"  {part}: {shape} rises by {changes[shape]:.2f}")
            if changes[shape] < 0.3:
                errors.append(f"in Blender, no shape key moves the {part} of {actor}")
    if knuckle := samples[frames[0]]["actors"][actor].get("RightHandMiddle3"):
        miss = min(dist(knuckle, bone) for bone in seen[0]["bones"].values())
        print(f"  a knuckle of the fist: within {1000 * miss:.3f} mm")
        if miss > TOLERANCE / 10:
            errors.append(f"in Blender, the fingers of {actor} are {100 * miss:.1f} cm off")
    return errors


def meeting_with(model: Path, folder: Path) -> Path:
    scene = json.loads((PROJECT / "examples/meet.cueline").read_text())
    for actor in scene["actors"]:
        actor["model"] = str(model.resolve())
    file = folder / f"{model.name}.cueline"
    file.write_text(json.dumps(scene))
    return file


def scene_errors(scene: Path, folder: Path) -> list[str]:
    return format_errors(scene, folder / "take.glb") + (camera_errors(scene, folder) if scene.stem == "film" else [])


def meeting_errors(scene: Path, folder: Path) -> list[str]:
    return (format_errors(scene, folder / "take.glb") + format_errors(scene, folder / "take.gltf")
            + blender_errors(scene, folder) + acting_errors(scene, folder))


def model_errors(model: Path, folder: Path) -> list[str]:
    return meeting_errors(meeting_with(model, folder), folder) + original_rig_errors(model.resolve(), folder)


def shared_models() -> list[Path]:
    files = [*SHARED.glob("data/characters/*/*"), *SHARED.glob("cases/files/rigify/*")]
    return sorted(file for file in files if file.suffix in MODEL_FORMATS)


def main() -> int:
    meeting = PROJECT / "examples/meet.cueline"
    checks: list[tuple[Path, Callable[[Path, Path], list[str]]]] = [
        (meeting, meeting_errors),
        *((model, model_errors) for model in [Path(each) for each in sys.argv[1:]] or shared_models()),
        *((scene, scene_errors) for scene in sorted(PROJECT.glob("examples/**/*.cueline")) if scene != meeting)]
    failures = 0
    for file, check in checks:
        print(file.name, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                errors = check(file, Path(folder))
            except ToolError as error:
                errors = [str(error)]
        for message in errors:
            print(f"  FAILED: {message}")
        failures += bool(errors)
    print(f"{len(checks) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
