"""How a model's materials are drawn, and which of its meshes are."""

import base64
import json
import struct
import subprocess
import unittest
import zlib
from typing import Any, Optional

from programs import MEET, SceneTest, codes_of

Json = dict[str, Any]
Pixel = tuple[int, ...]

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
TEXTURED: Json = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
SIDE = 96  # pixels, of a picture that a square of 1 m just fills


def png(rows: list[list[Pixel]]) -> bytes:
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    lines = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(lines)) + chunk(b"IEND"))


def data_uri(content: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(content).decode()


def squares(material: Json, rows: list[list[Pixel]], sampler: Optional[Json] = None, repeats: int = 1,
            colors: tuple[Pixel, Pixel] = (WHITE, WHITE)) -> Json:
    """A square called "front" with that material, before a blue one. `colors` are of its left and right corners."""
    corners = [(0, 1), (0, 0), (1, 1), (1, 0)]
    lists = [[number for x, y in corners for number in (x, y, 0)],
             [repeats * number for x, y in corners for number in (x, 1 - y)],
             [channel / 255 for x, _ in corners for channel in colors[x]]]
    return {"asset": {"version": "2.0"},
            "nodes": [{"name": "front", "mesh": 0}, {"name": "back", "mesh": 1, "translation": [0, 0, -0.02]}],
            "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}}]},
                       {"primitives": [{"mode": 5, "material": 1, "attributes": {"POSITION": 0}}]}],
            "materials": [material, {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}}],
            "textures": [{"source": 0, "sampler": 0}],
            "samplers": [{"magFilter": 9728} if sampler is None else sampler],
            "images": [{"uri": data_uri(png(rows))}],
            "accessors": [{"bufferView": i, "componentType": 5126, "count": 4, "type": f"VEC{len(each) // 4}"}
                          for i, each in enumerate(lists)],
            "bufferViews": [{"buffer": i, "byteLength": 4 * len(each)} for i, each in enumerate(lists)],
            "buffers": [{"byteLength": 4 * len(each), "uri": data_uri(struct.pack(f"<{len(each)}f", *each))} for each in lists]}


class Materials(SceneTest):
    def seen(self, model: Json, across: int, down: int = 1, **prop: Any) -> str:
        """A letter for the middle of each cell of the square: r, g or b, or several for a mixture."""
        self.write("model.gltf", model)
        self.write("scene.cueline", {
            "cueline": 1, "props": [{"id": "p", "kind": "block", "at": [0, 0, 0], "model": "model.gltf"} | prop],
            "cameras": [{"id": "c", "at": [0, 0.5, 5], "look_at": [0, 0.5, 0], "lens": 180, "aspect": 1}]})
        self.cueline("render", "scene.cueline", "-o", "seen.png", "--camera", "c", "--size", f"{SIDE}x{SIDE}", "--strict")
        rgb = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / "seen.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        starts = [3 * (int((y + 0.5) / down * SIDE) * SIDE + int((x + 0.5) / across * SIDE)) for y in range(down) for x in range(across)]
        return " ".join("".join(letter for letter, value in zip("rgb", rgb[i:i + 3]) if value > 70) or "-" for i in starts)

    def test_each_axis_wraps_its_own_way(self) -> None:
        rows = [[RED, GREEN], [BLUE, WHITE]]
        for wrap_s, wrap_t, wanted in ((10497, 33071, "r g r g b rgb b rgb b rgb b rgb b rgb b rgb"),
                                       (33071, 33648, "r g g g b rgb rgb rgb b rgb rgb rgb r g g g")):
            self.assertEqual(self.seen(squares(TEXTURED, rows, {"magFilter": 9728, "wrapS": wrap_s, "wrapT": wrap_t}, 2), 4, 4), wanted)

    def test_pixels_are_squares_only_if_the_sampler_says_so(self) -> None:
        self.assertEqual(self.seen(squares(TEXTURED, [[RED, GREEN]]), 10).split()[4], "r")
        self.assertEqual(self.seen(squares(TEXTURED, [[RED, GREEN]], {}), 10).split()[4], "rg")

    def test_alpha_is_ignored_or_cuts_holes_or_blends(self) -> None:
        rows = [[(255, 0, 0, alpha) for alpha in (0, 110, 255)]]
        for mode, wanted in (({}, "r r r"), ({"alphaMode": "MASK"}, "b b r"),
                             ({"alphaMode": "MASK", "alphaCutoff": 0.2}, "b r r"), ({"alphaMode": "BLEND"}, "b rb r")):
            self.assertEqual(self.seen(squares(TEXTURED | mode, rows), 3), wanted, mode)

    def test_vertices_tint_a_texture_and_fade_it(self) -> None:
        model = squares(TEXTURED | {"alphaMode": "BLEND"}, [[(255, 255, 0, 255)]], colors=(GREEN, (0, 255, 0, 0)))
        self.assertEqual(self.seen(model, 3), "g gb b")

    def test_glass_is_seen_through(self) -> None:
        glass = {"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}
        self.assertEqual(self.seen(squares(glass, [[WHITE]]), 1), "b")

    def test_a_glow_is_added_to_the_colour(self) -> None:
        glowing = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "emissiveFactor": [0, 1, 1], "emissiveTexture": {"index": 0}}
        self.assertEqual(self.seen(squares(glowing, [[RED, GREEN, BLUE]]), 3), "r rg rb")

    def test_a_hidden_mesh_is_not_drawn(self) -> None:
        self.assertEqual(self.seen(squares(TEXTURED, [[RED]]), 1, hide=["front"]), "b")

    def test_an_export_looks_as_its_source_does(self) -> None:
        rows = [[RED, (0, 255, 0, 110)]]
        for extra, colors in (({"alphaMode": "MASK", "alphaCutoff": 0.2}, (WHITE, WHITE)),
                              ({"alphaMode": "BLEND"}, (WHITE, (255, 255, 255, 0))),
                              ({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}}, (BLUE, BLUE))):
            wanted = self.seen(squares(TEXTURED | extra, rows, {"magFilter": 9728, "wrapS": 33648}, 2, colors), 8)
            self.cueline("export", "scene.cueline", "-o", "take.gltf")
            self.assertEqual(self.seen(json.loads((self.folder / "take.gltf").read_text()), 8), wanted, extra)
            self.assertGreater(len(set(wanted.split())), 1)


class Hiding(SceneTest):
    def test_an_actor_goes_without_the_meshes_that_they_hide(self) -> None:
        self.cueline("export", MEET, "-o", "ada.glb", "--actor", "ada")
        self.assertIn("meshes: ada_face and ada_mesh", self.cueline("inspect", "ada.glb").stdout)
        actors = [{"id": "whole", "at": [0, 0, 0], "model": "ada.glb"}, {"id": "faceless", "at": [2, 0, 0], "model": "ada.glb", "hide": ["ada_face"]}]
        self.cueline("export", self.staged(actors=actors), "-o", "both.gltf", "--strict")
        meshes = [node["name"] for node in json.loads((self.folder / "both.gltf").read_text())["nodes"] if "mesh" in node]
        self.assertEqual(sorted(meshes), ["faceless_mesh", "whole_face", "whole_mesh"])

    def diagnostics_of(self, hide: Any, status: int = 0) -> Json:
        self.write("model.gltf", squares(TEXTURED, [[RED]]))
        return self.plan(props=[{"id": "p", "kind": "block", "at": [3, 0, 0], "model": "model.gltf", "hide": hide}], status=status)

    def test_a_name_that_matches_nothing_is_a_warning(self) -> None:
        self.assertEqual(codes_of(self.diagnostics_of("front")), [])
        [warning] = self.diagnostics_of(["frnt"])["diagnostics"]
        self.assertIn('prop "p": hide: its model shows no mesh "frnt"; did you mean "front"?', warning["message"])

    def test_hiding_every_mesh_is_an_error(self) -> None:
        self.assertEqual(codes_of(self.diagnostics_of(["front", "back"], status=1)), ["unusable_file"])

    def test_an_older_scene_may_have_used_the_key_for_something_else(self) -> None:
        self.assertEqual(codes_of(self.diagnostics_of(True)), ["unknown_key"])


if __name__ == "__main__":
    unittest.main()
