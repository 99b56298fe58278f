"""Run by Blender: imports a model, and puts the animation of exported takes on it.

It tells where the bones that are asked for rest, where each take has them, and how far each exported clip is from its source.
"""

from __future__ import annotations

import math
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterator

import bpy
from blender_side import answer, mend_importers, y_up
from mathutils import Matrix, Quaternion

FPS = 30  # of the exports

Objects = dict[str, bpy.types.Object]  # by the names that they were imported with
Poser = Callable[[float], None]  # goes to a frame


def import_model(file: Path) -> Objects:
    before = set(bpy.data.objects)
    if file.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(file))
    elif file.suffix == ".dae":
        bpy.ops.wm.collada_import(filepath=str(file))
    else:
        bpy.ops.import_scene.gltf(filepath=str(file), bone_heuristic="BLENDER")  # which leaves the bones' axes as they are
    objects = {each.name: each for each in set(bpy.data.objects) - before}
    for each in objects.values():
        each.modifiers.clear()  # skins cost time, and only bones are measured
    return objects


def rig_of(objects: Objects) -> bpy.types.Object | None:
    return next((each for each in objects.values() if each.pose), None)


def go_to(frame: float) -> None:
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)


class Original:
    def __init__(self, file: Path) -> None:
        self.objects = import_model(file)
        self.rig = rig_of(self.objects)
        self.fps = bpy.context.scene.render.fps  # which a file may set
        self.clips = [each for each in bpy.data.actions if any(curve.data_path.startswith("pose.") for curve in each.fcurves)]
        self.keeps_its_axes = file.suffix != ".dae"  # Blender gives the bones of a Collada file axes of its own
        self.bound_at: Matrix | None = None  # where a take's armature rests, as the first shows, which has no root motion
        bpy.context.scene.render.fps = FPS
        for each in self.objects.values():
            each.name = f"original {each.name}"  # so that those of a take come in under their own names
            each.animation_data_clear()
        self.rests = {each: each.matrix_basis.copy() for each in self.objects.values()}

    def places(self, bones: dict[str, str], at_rest: bool = False) -> dict[str, list[float]]:
        places = {name: each.matrix_world.translation for name, each in self.objects.items()}
        if self.rig:
            places |= {each.name: self.rig.matrix_world @ (each.bone.head_local if at_rest else each.head) for each in self.rig.pose.bones}
        return {role: y_up(places[name]) for role, name in bones.items()}

    def turns(self, pose: Poser, frames: list[float]) -> list[dict[str, Quaternion]]:
        turns = []
        for frame in frames:
            pose(frame)
            turns.append({bone.name: bone.matrix_basis.to_quaternion() for bone in self.rig.pose.bones})
        return turns

    @contextmanager
    def playing(self, file: Path) -> Iterator[Poser]:
        take = import_model(file)
        # A root that the export has had to add stands for the node that a game would put the model under.
        if "root" in take and "root" not in self.objects:
            for each in self.objects.values():
                each.parent = each.parent or take["root"]
        if self.keeps_its_axes:
            yield self.take_actions(take)
        else:
            self.bound_at = self.bound_at or rig_of(take).matrix_world.copy()
            yield partial(self.copy_moves, rig_of(take))
        bpy.data.batch_remove(take.values())
        for each, rest in self.rests.items():
            each.animation_data_clear()
            each.matrix_basis = rest

    def take_actions(self, take: Objects) -> Poser:
        """As they are, by the names of the objects."""
        for name, source in take.items():
            target = self.rig if source.pose else self.objects.get(name)
            if target and source.animation_data:
                for each in [target, *(target.pose.bones if target.pose else ())]:
                    each.rotation_mode = "QUATERNION"
                target.animation_data_create().action = source.animation_data.action
        return go_to

    def copy_moves(self, source: bpy.types.Object, frame: float) -> None:
        """Moves each bone from where it was bound as its namesake is moved, in the world."""
        go_to(frame)
        posed: dict[str, Matrix] = {}
        for bone in self.rig.pose.bones:  # parents come first
            twin = source.pose.bones[bone.name]
            move = source.matrix_world @ twin.matrix @ (self.bound_at @ twin.bone.matrix_local).inverted()
            posed[bone.name] = self.rig.matrix_world.inverted() @ move @ self.rests[self.rig] @ bone.bone.matrix_local
            above = {"parent_matrix": posed[bone.parent.name], "parent_matrix_local": bone.parent.bone.matrix_local} if bone.parent else {}
            bone.matrix_basis = bone.bone.convert_local_to_pose(posed[bone.name], bone.bone.matrix_local, invert=True, **above)
        bpy.context.view_layer.update()


def worst_bone(original: Original, clip: dict[str, Any]) -> tuple[float, str]:
    """Degrees, and the bone's name."""
    # Blender names an action for its clip and its object.
    rig_name = original.rig.name.removeprefix("original ")
    [source] = [each for each in original.clips
                if len(original.clips) == 1 or each.name == f"{clip['name']}_{rig_name}" or each.name.endswith(f"|{clip['name']}")]
    original.rig.animation_data_create().action = source
    theirs = original.turns(go_to, [source.frame_range[0] + time * original.fps for time in clip["times"]])
    original.rig.animation_data_clear()
    with original.playing(Path(clip["file"])) as pose:
        ours = original.turns(pose, [time * FPS for time in clip["times"]])
    return max((math.degrees(2 * math.asin(min(math.hypot(*(a[name].conjugated() @ b[name])[1:]), 1))), name)
               for a, b in zip(ours, theirs) for name in a)


def compare(job: dict[str, Any]) -> dict[str, Any]:
    original = Original(Path(job["original"]))
    result = {"rest": original.places(job["bones"], at_rest=True), "clips": [worst_bone(original, clip) for clip in job["clips"]], "takes": []}
    for file in job["takes"]:
        result["takes"].append([])
        with original.playing(Path(file)) as pose:
            for frame in job["frames"]:
                pose(frame)
                result["takes"][-1].append(original.places(job["bones"]))
    return result


mend_importers()
answer(compare)
