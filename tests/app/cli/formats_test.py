"""The formats that Assimp has a part in, and sounds. scripts/check-newest runs this with other releases of Assimp."""

import json
import math
import struct
import subprocess
import unittest

from fbx_files import Fbx, Vector
from programs import SceneTest

FORMS = (None, 7400, 7500)  # text, and binary with both widths of offset
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 123456\n"

# The parent of each joint, and its place in centimetres.
JOINTS = {"Hips": ("", (0, 98, 0)), "Spine": ("Hips", (0, 120, 0)), "Neck": ("Spine", (0, 150, 0)), "Head": ("Neck", (0, 160, 0))}
for side, x in (("Left", 1), ("Right", -1)):
    for parent, role, (out, up) in (("Spine", "Arm", (18, 144)), ("Arm", "ForeArm", (46, 144)), ("ForeArm", "Hand", (72, 144)),
                                    ("Hips", "UpLeg", (10, 94)), ("UpLeg", "Leg", (10, 50)), ("Leg", "Foot", (10, 5))):
        JOINTS[side + role] = (parent if parent in JOINTS else side + parent, (x * out, up, 0))


def matrix(scale: Vector, shift: Vector) -> list[float]:
    return [float(x) for x in (scale[0], 0, 0, 0, 0, scale[1], 0, 0, 0, 0, scale[2], 0, *shift, 1)]


def figure(skinned: bool = False) -> tuple[Fbx, dict[str, int]]:
    """As Mixamo has it, each thigh is turned half round by a pre-rotation, so that the leg goes along its Y."""
    fbx = Fbx()
    nodes = {"": 0}
    flips = {"": (1, 1, 1)}
    for name, (parent, place) in JOINTS.items():
        start = JOINTS[parent][1] if parent else (0, 0, 0)
        turn = {"PreRotation": (0, 0, 180)} if name.endswith("UpLeg") else {}
        flips[name] = (-1, -1, 1) if turn else flips[parent]
        offset = [flip * (to - origin) for flip, to, origin in zip(flips[parent], place, start)]
        nodes[name] = fbx.node("mixamorig:" + name, nodes[parent], "LimbNode", RotationActive=1, Lcl_Translation=offset, **turn)
    if skinned:  # in metres, under a node that scales it, as Blender writes it
        places = {name: place for name, (_, place) in JOINTS.items()}
        boxes = [([(x - 5) / 100 for x in place], [(x + 5) / 100 for x in place]) for place in places.values()]
        bones = [(nodes[name], matrix([100 * flip for flip in flips[name]], [-flip * x for flip, x in zip(flips[name], place)]),
                  matrix(flips[name], place)) for name, place in places.items()]
        fbx.skin(fbx.boxes(fbx.node("skin", Lcl_Scaling=(100, 100, 100)), *boxes), bones)
    return fbx, nodes


class FormatTest(SceneTest):
    def inspect(self, name: str, content: bytes | str) -> dict:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return json.loads(self.cueline("inspect", name, "--json").stdout)

    def assertNear(self, found: Vector, expected: Vector, within: float = 0.002) -> None:
        self.assertLess(math.dist(found, expected), within, (found, expected))


class FbxProps(FormatTest):
    def place_of(self, parent: dict | None = None, **values: Vector | float) -> Vector:
        """Where a node puts its point (1, 2, 3), told by the size of a model that has another at the origin."""
        fbx = Fbx(UnitScaleFactor=100.0)
        fbx.boxes(fbx.node("part"), ((0, 0, 0), (1e-4, 1e-4, 1e-4)))
        owner = fbx.node("part", subtype="Null", **({"Lcl_Translation": (50, 50, 50)} | (parent or {})))
        fbx.boxes(fbx.node("part", owner, **values), ((1, 2, 3), (1.0001, 2.0001, 3.0001)))
        return [x - 50 for x in self.inspect("a.fbx", fbx.to_bytes())["size"]]

    def test_every_part_of_a_transform_counts(self):
        quarter = (0, 0, 90)
        for values, expected in (
                ({"Lcl_Rotation": (90, 0, 90)}, (3, 1, 2)),
                ({"Lcl_Rotation": (90, 0, 90), "RotationOrder": 5, "RotationActive": 1}, (-2, -3, 1)),
                ({"Lcl_Rotation": (90, 0, 0), "PreRotation": quarter, "RotationActive": 1}, (3, 1, 2)),
                ({"Lcl_Rotation": (90, 0, 0), "PostRotation": quarter, "RotationActive": 1}, (2, -3, -1)),
                ({"PreRotation": quarter, "RotationActive": 0}, (1, 2, 3)),
                ({"Lcl_Rotation": quarter, "RotationPivot": (1, 0, 0), "RotationOffset": (0, 0, 4)}, (-1, 0, 7)),
                ({"Lcl_Scaling": (2, 2, 2), "ScalingPivot": (1, 1, 1), "ScalingOffset": (5, 0, 0), "RotationPivot": (0, 7, 0)}, (6, 3, 5)),
                ({"GeometricRotation": quarter, "GeometricScaling": (2, 1, 1), "GeometricTranslation": (0, 0, 1)}, (-2, 2, 4)),
                ({"parent": {"RotationPivot": (1, 0, 0), "Lcl_Rotation": quarter, "GeometricTranslation": (9, 9, 9)}}, (-1, 0, 3)),
                ({"parent": {"Lcl_Scaling": (2, 2, 2)}, "Lcl_Translation": (1, 0, 0), "InheritType": 2}, (3, 2, 3))):
            with self.subTest(values):
                self.assertNear(self.place_of(**values), expected)

    def test_the_unit_and_the_axes_are_the_files(self):
        z_up = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}
        for form in FORMS:
            for settings, size in (({}, (0.04, 0.03, 0.06)), ({"UnitScaleFactor": 100.0}, (4, 3, 6)),
                                   ({"UnitScaleFactor": 2.54} | z_up, (0.102, 0.152, 0.076))):
                fbx = Fbx(**settings)
                fbx.boxes(fbx.node("box"), ((0, 0, 0), (4, 3, 6)))
                self.assertNear(self.inspect("a.fbx", fbx.to_bytes(form))["size"], size)

    def test_what_is_hidden_is_left_out_with_what_hangs_from_it(self):
        for form in FORMS:
            fbx = Fbx()
            hidden = fbx.node("helper", Visibility=0.0)
            for node in (hidden, fbx.node("child", hidden)):
                fbx.boxes(node, ((0, 0, 0), (500, 500, 500)))
            self.assertIn("all of its meshes are hidden", self.inspect("a.fbx", fbx.to_bytes(form))["warnings"][0])
            fbx.boxes(fbx.node("sword", fbx.node("bone", subtype="LimbNode", Visibility=0.0)), ((0, 0, 0), (10, 80, 10)))
            self.assertNear(self.inspect("a.fbx", fbx.to_bytes(form))["size"], (0.1, 0.8, 0.1))


class FbxRigs(FormatTest):
    def played(self, fbx: Fbx, form: int | None = None) -> dict:
        (self.folder / "move.fbx").write_bytes(fbx.to_bytes(form))
        return self.plan("play 'move'", actors=[{"id": "ada", "at": [0, 0, 0], "clips": ["move.fbx"]}])

    def test_a_clip_with_pre_rotations_stands_and_lowers_an_arm(self):
        for form in FORMS:
            fbx, nodes = figure()
            fbx.clip("Take 001")  # which Mixamo leaves empty
            fbx.clip("mixamo.com")
            for name in JOINTS:
                fbx.animate(nodes[name], "Lcl Rotation", Z={0: 0, 1: -80, 3: -80} if name == "LeftArm" else {0: 0, 3: 0})
            fbx.animate(nodes["Hips"], "Lcl Translation", X={0: 0, 3: 0})
            plan = self.played(fbx, form)
            self.assertEqual(plan["diagnostics"], [])
            joints = self.frame(plan["steps"][-1]["end"] - 1)["actors"]["ada"]
            self.assertGreater(joints["Head"][1], 1.4)
            self.assertLess(joints["LeftFoot"][1], 0.15)
            self.assertLess(joints["LeftHand"][1], joints["RightHand"][1] - 0.4)

    def test_a_turn_between_two_keys_may_be_a_whole_one(self):
        fbx, nodes = figure()
        fbx.clip("move")
        fbx.animate(nodes["Hips"], "Lcl Rotation", Y={0: 0, 4: 360})
        self.played(fbx)
        self.assertLess(min(each["actors"]["ada"]["LeftHand"][0] for each in self.frames("--fps", 5)), -0.5)

    def test_a_damaged_clip_costs_only_itself(self):
        fbx, nodes = figure()
        for name, keys in (("bad", {2: 0, 1: 0}), ("good", {1: 0, 3: 0})):
            fbx.clip(name)
            fbx.animate(nodes["Hips"], "Lcl Rotation", Y=keys)
        report = self.inspect("a.fbx", fbx.to_bytes())
        self.assertEqual([(clip["name"], clip["duration"]) for clip in report["clips"]], [("good", 2)])
        self.assertIn('clip "bad" is left out', report["warnings"][0])

    def test_a_figure_with_one_bone_a_limb_walks_and_plays_its_own_clip(self):
        fbx = Fbx()
        fbx.clip("stroll")
        root = fbx.node("root", subtype="Null")
        for name, x, y, length, swing in (("torso", 0, 80, 90, 0), ("leg-left", 10, 80, -80, 30), ("leg-right", -10, 80, -80, -30),
                                          ("arm-left", 28, 135, -60, -30), ("arm-right", -28, 135, -60, 30)):
            node = fbx.node(name, root, RotationPivot=(x, y, 0))
            fbx.boxes(node, ((x - 8, min(y, y + length), -8), (x + 8, max(y, y + length), 8)))
            fbx.animate(node, "Lcl Rotation", X={i / 10: swing * math.sin(i * math.pi / 5) for i in range(21)})
        (self.folder / "blocks.fbx").write_bytes(fbx.to_bytes())
        for stroke in ({"points": [[0, 0, 0]], "as": "clip:stroll"}, [[0, 0, 0], [0, 0, 3]]):
            self.cueline("plan", self.scene(stroke, model="blocks.fbx"), "--strict")
            poses = [each["actors"]["ada"] for each in self.frames()]
            self.assertGreater(max(pose["LeftFoot"][2] - pose["RightFoot"][2] for pose in poses), 0.3)
        self.assertGreater(poses[-1]["Hips"][2], 2.8)

    def test_a_skin_is_bound_in_the_space_of_its_node(self):
        for form in FORMS:
            report = self.inspect("a.fbx", figure(skinned=True)[0].to_bytes(form))
            self.assertNear(report["size"], (1.54, 1.65, 0.1))
            self.assertEqual((report["humanoid"], report["height"], report["warnings"]), (True, 1.65, []))
            self.assertEqual(len(report["nodes"]), len(JOINTS) + 1)

    def test_a_clip_that_is_upside_down_is_told_of(self):
        fbx, nodes = figure()
        fbx.clip("move")
        fbx.animate(nodes["Hips"], "Lcl Rotation", X={0: 180, 2: 180})
        warning = 'clip "move" is upside down'
        self.assertIn(warning, self.played(fbx)["diagnostics"][0]["message"])
        self.assertIn(warning, self.cueline("inspect", "move.fbx", "--strict", status=1).stderr)


class OtherFormats(FormatTest):
    CORNERS = ((0, 0, 0), (1, 0, 0), (0, 2, 3))

    def test_an_stl_has_z_up(self):
        vertices = "".join("vertex {} {} {}\n".format(*corner) for corner in self.CORNERS)
        text = f"solid a\nfacet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\nendsolid a\n"
        binary = bytes(80) + struct.pack("<I12fH", 1, 0, 0, 0, *sum(self.CORNERS, ()), 0)
        for content in (text, binary):
            self.assertNear(self.inspect("a.STL", content)["size"], (1, 3, 2))

    def test_a_3ds_has_z_up(self):
        def chunk(number: int, body: bytes) -> bytes:
            return struct.pack("<HI", number, 6 + len(body)) + body

        mesh = chunk(0x4110, struct.pack("<H9f", 3, *sum(self.CORNERS, ()))) + chunk(0x4120, struct.pack("<5H", 1, 0, 1, 2, 0))
        content = chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, b"a\0" + chunk(0x4100, mesh))))
        self.assertNear(self.inspect("a.3ds", content)["size"], (1, 3, 2))

    def test_a_number_of_an_obj_may_start_with_its_point(self):
        self.assertNear(self.inspect("a.obj", "v -.5 0 0\nv .5 0. 0\nv 0 1.5\t.25\nf 1 2 3\n")["size"], (1, 1.5, 0.25))

    def test_a_ply_needs_faces(self):
        header = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        points = "end_header\n" + "".join("{} {} {}\n".format(*corner) for corner in self.CORNERS)
        faces = "element face 1\nproperty list uchar int vertex_indices\n"
        self.assertNear(self.inspect("a.ply", header + faces + points + "3 0 1 2\n")["size"], (1, 2, 3))
        self.write("a.ply", header + points)
        self.assertIn("contains no faces", self.cueline("inspect", "a.ply", status=2).stderr)

    def test_a_model_without_bones_is_called_so(self):
        self.write("statue.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "".join(f"o {name}\nf 1 2 3\n" for name in JOINTS if "Up" in name))
        self.assertIn("it has no bones at all", self.cueline("inspect", "statue.obj").stdout)
        self.assertIn("it has no bones at all", self.cueline("plan", self.scene(model="statue.obj"), status=1).stderr)

    def test_a_model_without_a_size_is_told_of(self):
        fbx = Fbx()
        fbx.boxes(fbx.node("box", Lcl_Scaling=(0, 0, 0)), ((0, 0, 0), (4, 3, 6)))
        self.assertIn("no size", self.inspect("a.fbx", fbx.to_bytes())["warnings"][0])
        plan = self.plan(props=[{"id": "p", "kind": "block", "at": [3, 0, 0], "model": "a.fbx"}])
        self.assertIn("no size", plan["diagnostics"][0]["message"])

    def test_a_git_lfs_pointer_is_called_so(self):
        for name in ("a.fbx", "a.glb", "a.bvh", "a.wrl", "a.cueline", "a.wav", "a.png", "a.mtl"):
            self.write(name, POINTER)
        for command, name in (("inspect", "a.fbx"), ("inspect", "a.glb"), ("inspect", "a.bvh"), ("inspect", "a.wrl"), ("plan", "a.cueline")):
            self.assertIn(f"{name}: is a Git LFS pointer", self.cueline(command, name, status=2).stderr)
        self.assertIn("a.wav: is a Git LFS pointer", self.plan({"text": "ADA: Hi.", "sound": "a.wav"})["diagnostics"][0]["message"])
        model = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nf 1/1 2/1 3/1\n"
        self.write("a.obj", model)
        self.assertIn("a.mtl: is a Git LFS pointer", self.cueline("inspect", "a.obj", status=2).stderr)
        self.write("a.mtl", "newmtl m\nmap_Kd a.png\n")
        self.assertIn("a.png: is a Git LFS pointer", self.inspect("a.obj", model)["warnings"][0])


class Sounds(SceneTest):
    def line(self, name: str) -> dict:
        return self.plan({"text": "ADA: Hi.", "sound": name})

    def test_any_sound_that_ffmpeg_reads_is_the_line(self):
        for name in ("a.m4a", "a.webm", "-a: b.wav"):
            subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=3:r=48000", "-ac", "2", self.folder / name], check=True)
            plan = self.line(name)
            line = self.step(plan, "say")
            self.assertEqual(plan["diagnostics"], [])
            self.assertAlmostEqual(line["end"] - line["start"], 3, delta=0.05)

    def test_what_is_no_sound_is_told_of(self):
        self.write("a.m4a", "no sound")
        self.assertIn("a.m4a: holds no sound that ffmpeg can read", self.line("a.m4a")["diagnostics"][0]["message"])
        self.assertIn("ffmpeg is needed", self.cueline("plan", "scene.cueline", env={"PATH": str(self.folder)}).stderr)


if __name__ == "__main__":
    unittest.main()
