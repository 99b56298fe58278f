"""Run by Blender: renders an exported film with Workbench as it comes, cutting as the cameras' extras say. Tells the seconds of each frame."""

from __future__ import annotations

import time
from typing import Any

import bpy
from blender_side import answer, mend_importers


def render(job: dict[str, Any]) -> list[float]:
    bpy.ops.import_scene.gltf(filepath=job["file"])
    scene = bpy.context.scene
    scene.render.engine = "BLENDER_WORKBENCH"
    scene.render.resolution_x, scene.render.resolution_y = job["size"]
    cuts = sorted(((start, camera) for camera in bpy.data.objects if camera.type == "CAMERA"
                   for start, _ in camera.get("shots") or (camera.parent or {}).get("shots", [])), key=lambda cut: cut[0])
    seconds = []
    for frame in job["frames"]:
        begun = time.perf_counter()
        scene.camera = [camera for start, camera in cuts if start <= frame / scene.render.fps][-1]
        scene.frame_set(frame)
        bpy.ops.render.render()
        seconds.append(time.perf_counter() - begun)
    return seconds


mend_importers()
answer(render)
