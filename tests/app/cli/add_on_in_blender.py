"""Run by Blender for export_test.py: installs the add-on, imports a take with it, and tells what the scene then has."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import bpy
import numpy
from blender_side import answer, y_up


def rendered(scene: bpy.types.Scene, file: Path) -> numpy.ndarray:
    scene.render.resolution_percentage = 15
    scene.render.filepath = str(file)
    scene.frame_set(0)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    return numpy.array(bpy.data.images.load(str(file)).pixels).reshape(-1, 4)[:, :3]


def captioned_pixels(scene: bpy.types.Scene, edit: bpy.types.Scene, folder: Path) -> float:
    """The share of the first frame that the caption changes. Under a grey sky, a lost picture would change all of it."""
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.3, 0.3, 0.3)
    change = rendered(scene, folder / "without.png") - rendered(edit, folder / "with.png")
    return float((numpy.abs(change).max(axis=1) > 0.1).mean())


def import_take(job: dict[str, Any]) -> dict[str, Any]:
    bpy.ops.preferences.addon_install(filepath=job["add_on"])
    bpy.ops.preferences.addon_enable(module="cueline_take")
    bpy.ops.object.camera_add()  # which takes the name "Camera"
    try:
        bpy.ops.import_scene.cueline_take(filepath=job["file"])
    except RuntimeError as error:
        return {"error": str(error)}
    scene = bpy.context.scene
    scene.frame_set(job["frame"])
    edit = bpy.data.scenes["Scene with captions"]
    strips = [*scene.sequence_editor.sequences, *edit.sequence_editor.sequences]
    ada = bpy.data.objects["ada"]
    return {
        "fps": scene.render.fps / scene.render.fps_base,
        "range": [scene.frame_start, scene.frame_end],
        "markers": [[each.name, each.frame, each.camera.get("id")] for each in scene.timeline_markers],
        "camera": scene.camera.get("id"),
        "foot": y_up(ada.matrix_world @ ada.pose.bones["ada_LeftFoot"].head),
        "sounds": [[Path(each.sound.filepath).name, each.frame_final_start, each.frame_offset_start] for each in strips if each.type == "SOUND"],
        "captions": [[each.text, each.frame_final_start, each.frame_final_end] for each in strips if each.type == "TEXT"],
        "captioned_pixels": captioned_pixels(scene, edit, Path(job["file"]).parent),
    }


answer(import_take)
