"""Run by Blender: imports a GLB or a BVH, and tells where its bones, skins and cameras are, and its shape keys, at the frames asked for."""

from __future__ import annotations

from typing import Any

import bpy
import numpy
from blender_side import answer, mend_importers, y_up


def look(job: dict[str, Any]) -> list[dict[str, dict[str, list[float]]]]:
    source, frames = job["file"], job["frames"]
    first = 1 if source.endswith(".bvh") else 0  # the BVH importer starts no earlier
    if source.endswith(".bvh"):
        bpy.ops.import_anim.bvh(filepath=source, global_scale=0.01, frame_start=first)
    else:
        bpy.ops.import_scene.gltf(filepath=source)

    result: list[dict[str, dict[str, list[float]]]] = []
    for frame in frames:
        bpy.context.scene.frame_set(first + int(frame))
        bones = {bone.name: y_up(rig.matrix_world @ bone.head)
                 for rig in bpy.data.objects if rig.type == "ARMATURE" for bone in rig.pose.bones}
        skins: dict[str, list[float]] = {}
        for skin in (each for each in bpy.data.objects if any(m.type == "ARMATURE" for m in each.modifiers)):
            posed = skin.evaluated_get(bpy.context.evaluated_depsgraph_get())
            places = numpy.array([y_up(posed.matrix_world @ vertex.co) for vertex in posed.data.vertices])
            skins[skin.name] = numpy.median(places, axis=0).tolist()
        # A camera is its place, the way that it looks, and its lens on a sensor of 36 mm.
        cameras = {each.name.removesuffix("_Orientation"): [
                       *y_up(each.matrix_world.translation), *y_up(-each.matrix_world.col[2].xyz),
                       18 / (numpy.tan(each.data.angle_y / 2) * 16 / 9)]
                   for each in bpy.data.objects if each.type == "CAMERA"}
        shapes = {f"{each.name}/{key.name}": [key.value] for each in bpy.data.objects
                  if each.type == "MESH" and each.data.shape_keys for key in each.data.shape_keys.key_blocks}
        result.append({"bones": bones, "skins": skins, "cameras": cameras, "shapes": shapes})
    return result


mend_importers()
answer(look)
