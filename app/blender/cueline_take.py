"""A Blender add-on: File > Import > Cueline take.

A take is two files of one name, as `cueline export` writes them: the glTF, and the timeline as JSON.
"""

from __future__ import annotations

import json
import warnings
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

bl_info = {
    "name": "Cueline take",
    "description": "Imports a take with its frame range, cuts, sound and captions",
    "author": "The Cueline project",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Cueline take",
    "category": "Import-Export",
}

CAPTION_HEIGHT = 0.045  # of the picture's


class BadTake(Exception):
    """Its message names the file and the cause."""


@dataclass
class Shot:
    name: str
    camera: str
    first_frame: int
    aspect: float
    lenses: list[float]  # for each of its frames, or one for all


@dataclass
class Line:
    caption: str
    start: float  # seconds
    end: float
    sound: Path
    offset: float  # seconds of the sound that are before the take's start
    volume: float


@dataclass
class Timeline:
    fps: float
    frames: int
    shots: list[Shot]
    lines: list[Line]


def files_of(chosen: Path) -> tuple[Path, Path]:
    """The glTF and the timeline, given either."""
    timeline = chosen if chosen.suffix.lower() == ".json" else chosen.with_suffix(".json")
    models = [chosen] if chosen != timeline else [chosen.with_suffix(".glb"), chosen.with_suffix(".gltf")]
    model = next((each for each in models if each.is_file()), models[0])
    for file in (model, timeline):
        if not file.is_file():
            raise BadTake(f"{file} is missing; write it with: cueline export SCENE -o {file.name}")
    return model, timeline


def read_timeline(file: Path) -> Timeline:
    try:
        content = json.loads(file.read_text(encoding="utf-8"))
        timeline = Timeline(
            float(content["fps"]), int(content["frames"]),
            [Shot(str(each["id"]), str(each["camera"]), int(each["first_frame"]), float(each["aspect"]),
                  [float(view["lens"]) for view in each.get("views", [])])
             for each in content["shots"]],
            [Line(f"{each['name']}: {each['text']}", float(each["start"]), float(each["end"]), file.parent / each["sound"],
                  float(each["offset"]), float(each["volume"])) for each in content["lines"]])
    except KeyError as error:
        raise BadTake(f"{file} is no Cueline timeline: it lacks {error}") from error
    except (OSError, TypeError, ValueError) as error:
        raise BadTake(f"{file} is no Cueline timeline: {error}") from error
    if not (timeline.fps > 0 and timeline.frames > 0 and all(shot.aspect > 0 for shot in timeline.shots)):
        raise BadTake(f"{file} is no Cueline timeline: its fps, frames and aspects have to be above 0")
    return timeline


def import_motion(scene: bpy.types.Scene, file: Path, timeline: Timeline) -> set[bpy.types.Object]:
    """Puts each key on the frame that it was sampled for, and returns the new objects."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        if not hasattr(numpy, "bool"):  # Blender 3.4's importer uses it, and Debian 12's NumPy has dropped it
            numpy.bool = bool
    objects, actions = set(bpy.data.objects), set(bpy.data.actions)
    whole_fps = max(round(timeline.fps), 1)
    scene.render.fps, scene.render.fps_base = whole_fps, 1
    try:
        bpy.ops.import_scene.gltf(filepath=str(file))
    except RuntimeError as error:
        raise BadTake(f"{file} cannot be imported: {error}") from error
    # The importer knows only whole rates, and not the likes of 23.976.
    if whole_fps != timeline.fps:
        scene.render.fps_base = whole_fps / timeline.fps
        for curve in (curve for action in set(bpy.data.actions) - actions for curve in action.fcurves):
            for key in curve.keyframe_points:
                key.co.x *= timeline.fps / whole_fps
            curve.update()
    scene.frame_start, scene.frame_end = 0, timeline.frames - 1
    return set(bpy.data.objects) - objects


def lasts_as_long(objects: set[bpy.types.Object], timeline: Timeline) -> bool:
    actions = [each.animation_data.action for each in objects if each.animation_data and each.animation_data.action]
    return not actions or abs(max(action.frame_range[1] for action in actions) - (timeline.frames - 1)) < 1.5


def add_zooms(camera: bpy.types.Object, shots: list[Shot]) -> None:
    """The importer gives a camera a sensor of its own, so the lens is keyed as a multiple of the one that it came with."""
    scale = camera.data.lens / camera["lens"]
    for shot in shots:
        for frame, lens in enumerate(shot.lenses, shot.first_frame):
            camera.data.lens = lens * scale
            camera.data.keyframe_insert("lens", frame=frame)


def add_cuts(scene: bpy.types.Scene, shots: list[Shot], objects: set[bpy.types.Object]) -> list[str]:
    """Returns what could not be done."""
    # Blender may rename a camera, so it is known by the id in its node's extras.
    cameras = {each.get("id"): each for each in objects if each.type == "CAMERA"}
    for shot in shots:
        scene.timeline_markers.new(shot.name, frame=shot.first_frame).camera = cameras.get(shot.camera)
    for name in {shot.camera for shot in shots if len(set(shot.lenses)) > 1} & cameras.keys():
        add_zooms(cameras[name], [shot for shot in shots if shot.camera == name])
    if shots and shots[0].camera in cameras:
        scene.camera = cameras[shots[0].camera]
        scene.render.resolution_y = round(scene.render.resolution_x / shots[0].aspect)
    return [f"The glTF has no camera {name}" for name in sorted({shot.camera for shot in shots} - cameras.keys())]


def add_sounds(scene: bpy.types.Scene, timeline: Timeline) -> list[str]:
    """Returns what could not be done."""
    strips = scene.sequence_editor_create().sequences
    channel = 1 + max((strip.channel for strip in strips), default=0)
    troubles = []
    for line, row in zip(timeline.lines, rows_of(timeline)):
        if not line.sound.is_file():
            troubles.append(f"{line.sound} is missing")
            continue
        first, end = frames_of(line, timeline.fps)
        strip = strips.new_sound(line.sound.stem, str(line.sound), channel + row, first - round(line.offset * timeline.fps))
        if strip.frame_final_end > first + 1:
            strip.frame_final_start, strip.frame_final_end = first, min(strip.frame_final_end, end)
        strip.channel = channel + row  # Blender moves a strip that overlaps another before it is trimmed
        strip.volume = line.volume
    return troubles


def add_captions(scene: bpy.types.Scene, timeline: Timeline) -> None:
    """A scene cannot be a strip of its own sequencer, so a second one has the first under the captions."""
    edit = bpy.data.scenes.new(f"{scene.name} with captions")
    edit.frame_start, edit.frame_end = scene.frame_start, scene.frame_end
    for setting in ("fps", "fps_base", "resolution_x", "resolution_y", "resolution_percentage"):
        setattr(edit.render, setting, getattr(scene.render, setting))
    edit.view_settings.view_transform = scene.view_settings.view_transform
    strips = edit.sequence_editor_create().sequences
    strips.new_scene(scene.name, scene, 1, scene.frame_start)
    for line, row in zip(timeline.lines, rows_of(timeline)):
        first, end = frames_of(line, timeline.fps)
        strip = strips.new_effect("Caption", "TEXT", 2 + row, frame_start=first, frame_end=end)
        strip.text = line.caption
        strip.font_size = round(CAPTION_HEIGHT * scene.render.resolution_y)
        strip.location = (0.5, 0.06 + 2.5 * CAPTION_HEIGHT * row)
        strip.align_y = "BOTTOM"
        strip.wrap_width = 0.9
        strip.use_shadow = True
        strip.blend_type = "ALPHA_OVER"


def frames_of(line: Line, fps: float) -> tuple[int, int]:
    """The first, and the one after the last."""
    first = round(line.start * fps)
    return first, max(round(line.end * fps), first + 1)


def rows_of(timeline: Timeline) -> list[int]:
    """For each line, the lowest row that no earlier line is still on."""
    ends: list[int] = []
    rows = []
    for line in timeline.lines:
        first, end = frames_of(line, timeline.fps)
        row = next((row for row, taken_until in enumerate(ends) if taken_until <= first), len(ends))
        ends[row:row + 1] = [end]
        rows.append(row)
    return rows


class ImportTake(bpy.types.Operator, ImportHelper):
    """Import a Cueline take: its glTF, and the timeline of the same name"""

    bl_idname = "import_scene.cueline_take"
    bl_label = "Import Cueline take"
    bl_options = {"REGISTER", "UNDO"}

    filter_glob: StringProperty(default="*.glb;*.gltf;*.json", options={"HIDDEN"})
    with_sound: BoolProperty(name="Sound", description="Add a sound strip for each line", default=True)
    with_captions: BoolProperty(name="Captions", description="Make a second scene, which lays each line's text over this one", default=True)

    def execute(self, context: bpy.types.Context) -> set[str]:
        scene = context.scene
        try:
            model, timeline_file = files_of(Path(self.filepath).absolute())
            timeline = read_timeline(timeline_file)
            objects = import_motion(scene, model, timeline)
        except BadTake as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        troubles = add_cuts(scene, timeline.shots, objects)
        if self.with_sound and timeline.lines:
            troubles += add_sounds(scene, timeline)
        if self.with_captions and timeline.lines:
            add_captions(scene, timeline)
        for trouble in troubles:
            self.report({"WARNING"}, trouble)
        if not lasts_as_long(objects, timeline):
            self.report({"ERROR"}, f"{model.name} and {timeline_file.name} are not of one length, so cuts and sound will be out of "
                                   "step; export both again, with the same --from, --to and --fps")
        scene.frame_set(scene.frame_start)
        return {"FINISHED"}


def add_to_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ImportTake.bl_idname, text="Cueline take (.glb and .json)")


def register() -> None:
    bpy.utils.register_class(ImportTake)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportTake)
