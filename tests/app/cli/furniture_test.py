"""The furniture catalogue: a small one that is made here, and Debian's where it is installed."""

import json
import math
import os
import random
import struct
import subprocess
import unittest
import zipfile
from pathlib import Path
from typing import Any
from unittest import mock

from materials_test import RED, png
from programs import SceneTest, actions_of, codes_of

Json = dict[str, Any]
Box = tuple[float, float, float, float, float, float]

LICENCE = "Creative Commons Attribution 3.0 Unported license \u00a9 The Workshop"
CREDIT = ('"Shaker chair" by Zo\u00eb \u0416 (\u00a9 The Workshop), '
          "CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)")
MATERIALS = "newmtl wood\nKd 0.5 0.25 0\nmap_Kd C:/gone.jpg\nnewmtl cloth\nKd 1 1 1\nmap_Kd cloth.png\n"


def obj(groups: dict[str, list[Box]]) -> str:
    """Each box is two opposite corners. The group "cloth" has a texture."""
    lines = ["mtllib model.mtl", "vt 0 0"]
    for name, boxes in groups.items():
        lines += [f"g {name}", "usemtl cloth" if name == "cloth" else "usemtl wood"]
        for box in boxes:
            lines += [f"v {x} {y} {z}" for x in box[0::3] for y in box[1::3] for z in box[2::3]]
            for face in ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)):
                lines.append("f " + " ".join(f"{corner - 8}/1" for corner in face))
            lines.append("f -1/1 -2/1")  # a loose edge
    return "\n".join(lines) + "\n"


def legs(width: float, depth: float, height: float) -> list[Box]:
    return [(x, 0, z, x + 4, height, z + 4) for x in (0, width - 4) for z in (0, depth - 4)]


def on_its_back(boxes: list[Box]) -> list[Box]:
    """With Z up, in other units, and away from the origin."""
    return [(3 * x0 + 7, -3 * z1, 3 * y0, 3 * x1 + 7, -3 * z0, 3 * y1) for x0, y0, z0, x1, y1, z1 in boxes]


SLATS: list[Box] = [(0, 36, z, 50, 39, z + 5) for z in range(5, 50, 8)]
PIECES: dict[str, tuple[str, dict[str, list[Box]]]] = {
    "chair": ("name=Shaker chair|tags=Seat, Dining|width=50|height=90|depth=50|modelRotation=1 0 0 0 0 1 0 -1 0",
              {"frame": on_its_back([*legs(50, 50, 36), (0, 36, 0, 50, 90, 4)]), "cloth": on_its_back(SLATS)}),
    # Its back is at -X, and its arms at both ends of Z.
    "sideways": ("name=Club armchair|width=80|height=85|depth=90",
                 {"frame": [(0, 0, 0, 80, 47, 90), (0, 0, 0, 15, 85, 90), (0, 0, 0, 80, 66, 14), (0, 0, 76, 80, 66, 90)]}),
    "sofa": ("name=Sofa 3 seats|tags=Couch|width=220|height=80|depth=85",
             {"frame": [(0, 0, 0, 220, 41, 85), (0, 0, 0, 220, 80, 20), (0, 0, 0, 15, 62, 85), (205, 0, 0, 220, 62, 85)]}),
    # Its head is at +X, and it has a board at its foot too.
    "bed": ("name=Iron bed|width=210|height=110|depth=100|dropOnTopElevation=58",
            {"frame": [(0, 0, 0, 210, 58, 100), (205, 0, 0, 210, 110, 100), (0, 0, 0, 5, 85, 100)]}),
    # It has a hutch, and no top at its corner by (+X, +Z).
    "desk": ("name=Corner desk|width=160|height=150|depth=140|dropOnTopElevation=72",
             {"frame": [*legs(160, 70, 69), (0, 69, 0, 160, 72, 70), (0, 69, 70, 60, 72, 140), (0, 72, 0, 160, 150, 20)]}),
    "duck": ("name=Rubber duck with hat|width=8|height=9|depth=10", {"frame": [(0, 0, 0, 1, 1, 1)]}),
    "lamp": ("name=Arc lamp|width=40|height=160|depth=100|lightSourceX=20|lightSourceY=10|lightSourceZ=150",
             {"frame": [(18, 0, 0, 22, 160, 4), (0, 152, 0, 40, 160, 100)]}),
    "door": ("name=Door|width=100|height=210|depth=12|doorOrWindow=true",
             {"frame": [(0, 0, 0, 5, 210, 12), (95, 0, 0, 100, 210, 12)], "sweethome3d_hinge_1": [(94, 20, 8, 96, 30, 10)],
              "sweethome3d_opening_on_hinge_1_leaf": [(5, 0, 4, 95, 205, 8)]}),
}


def write_library(file: Path, pieces: dict[str, tuple[str, dict[str, list[Box]]]]) -> None:
    listing = ["# A comment", f"license={LICENCE}"]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as library:
        for number, (name, (keys, groups)) in enumerate(pieces.items(), 1):
            keys += f"|id=Test#{name}|model=/test/{name}/model.obj|category=Home|creator=Zo\u00eb \\\r\n   \\u0416"
            listing += [key.replace("=", f"#{number} = ", 1) for key in keys.split("|")]
            library.writestr(f"test/{name}/model.obj", obj(groups))
            library.writestr(f"test/{name}/model.mtl", MATERIALS)
            library.writestr(f"test/{name}/cloth.png", png([[RED]]))
        library.writestr("PluginFurnitureCatalog.properties", "\r\n".join(listing).encode("latin-1"))


class FurnitureTest(SceneTest):
    def use_catalogue_in(self, folder: str) -> None:
        patch = mock.patch.dict(os.environ, CUELINE_FURNITURE=folder)
        patch.start()
        self.addCleanup(patch.stop)

    def found(self, *words: str) -> list[Json]:
        pieces: list[Json] = json.loads(self.cueline("furniture", *words, "--json").stdout)["furniture"]
        return pieces

    def prop(self, piece: str, **keys: Any) -> Json:
        return {"id": "it", "kind": self.found(piece)[0]["kind"], "furniture": piece, "at": [4, 0, 0]} | keys

    def ending(self, *said: str, **entries: Any) -> Json:
        """The last frame of a scene that has no fault."""
        plan = self.plan(*said, **entries)
        self.assertEqual(plan["diagnostics"], [])
        frame: Json = self.frame(plan["duration"] - 0.01)
        return frame

    def exported(self, *props: Json) -> Json:
        self.cueline("export", self.staged(props=props, actors=[]), "-o", "set.glb", "--strict")
        data = (self.folder / "set.glb").read_bytes()
        gltf: Json = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        return gltf

    def assert_near(self, found: list[float], wanted: list[float], within: float) -> None:
        self.assertLess(math.dist(found, wanted), within, (found, wanted))


def corners_of(gltf: Json, node: str) -> list[list[float]]:
    mesh = gltf["meshes"][next(each for each in gltf["nodes"] if each["name"] == node)["mesh"]]
    bounds = [gltf["accessors"][each["attributes"]["POSITION"]] for each in mesh["primitives"]]
    return [[pick(each[key][axis] for each in bounds) for axis in range(3)] for pick, key in ((min, "min"), (max, "max"))]


class OwnCatalogue(FurnitureTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "libraries").mkdir()
        write_library(self.folder / "libraries/Test.sh3f", PIECES)
        self.use_catalogue_in(str(self.folder / "libraries"))


class Catalogue(OwnCatalogue):
    def test_it_is_listed_with_kinds_and_searched_by_any_word(self) -> None:
        self.assertEqual({each["id"][5:]: each["kind"] for each in self.found()},
                         {"chair": "chair", "sideways": "armchair", "sofa": "sofa", "bed": "bed", "desk": "desk",
                          "duck": "item", "lamp": "lamp", "door": "door"})
        for words, names in ((["CHAIRS"], ["Shaker chair"]), (["couch"], ["Sofa 3 seats"]), (["din", "shak"], ["Shaker chair"]),
                             (["seat"], ["Sofa 3 seats", "Shaker chair"]), (["dining", "sofa"], [])):
            self.assertEqual([each["name"] for each in self.found(*words)], names)
        self.assertRegex(self.cueline("furniture", "duck").stdout, r"^Rubber duck with hat +item +0.08 +0.09 +0.10 +CC BY 3.0 +Test#duck\n$")

    def test_a_mesh_is_set_upright_at_its_listed_size_with_its_materials(self) -> None:
        gltf = self.exported(self.prop("Test#chair"), self.prop("Test#chair", id="wide", size=[1, 0.9, 0.5], at=[0, 0, 0]))
        low, high = corners_of(gltf, "it")
        self.assert_near(low + high, [-0.25, 0, -0.25, 0.25, 0.9, 0.25], 1e-4)
        self.assertAlmostEqual(corners_of(gltf, "wide")[1][0], 0.5, 4)
        materials = {each["name"]: each["pbrMetallicRoughness"] for each in gltf["materials"]}
        self.assertIn("baseColorTexture", materials["cloth"])
        self.assert_near(materials["wood"]["baseColorFactor"], [0.214, 0.051, 0, 1], 0.01)

    def test_a_colour_goes_on_the_main_material_and_a_mesh_can_be_hidden(self) -> None:
        (material,) = self.exported(self.prop("Test#chair", kind="block", color="#0000ff", hide=["cloth"]))["materials"]
        self.assert_near(material["pbrMetallicRoughness"]["baseColorFactor"], [0, 0, 1, 1], 0.01)

    def test_credits_go_into_exports(self) -> None:
        self.assertEqual(self.exported(self.prop("Test#chair"), self.prop("Test#chair", id="twin", at=[0, 0, 0]))["asset"]["copyright"], CREDIT)
        self.cueline("export", self.staged(props=[self.prop("Test#chair")]), "-o", "timeline.json")
        self.assertEqual(json.loads((self.folder / "timeline.json").read_text())["credits"],
                         [{"title": "Shaker chair", "author": "Zo\u00eb \u0416 (\u00a9 The Workshop)", "licence": "CC BY 3.0",
                           "url": "https://creativecommons.org/licenses/by/3.0/"}])

    def test_a_missing_piece_has_a_stand_in_that_is_still_sat_on(self) -> None:
        chair = self.prop("Test#chair")
        for folder, piece, advice in (("libraries", "Test#chiar", 'did you mean "Test#chair"'), ("nowhere", "Test#chair", "holds no .sh3f")):
            self.use_catalogue_in(str(self.folder / folder))
            plan = self.plan("Ada, sit on the chair", props=[chair | {"furniture": piece}])
            self.assertEqual((codes_of(plan), actions_of(plan)[-1]), (["missing_file"], "sit"))
            self.assertIn(f'a plain chair stands in for the furniture "{piece}"', plan["diagnostics"][0]["message"])
            self.assertIn(advice, plan["diagnostics"][0]["message"])
        self.assertIn("no furniture is installed", self.cueline("furniture", status=2).stderr)

    def test_what_is_damaged_is_named_and_the_rest_is_kept(self) -> None:
        (self.folder / "libraries/cut.sh3f").write_bytes((self.folder / "libraries/Test.sh3f").read_bytes()[:500])
        write_library(self.folder / "libraries/odd.sh3f", {"flat": ("name=Flat|width=wide|height=1|depth=1", {}),
                                                          "empty": ("name=Empty|width=1|height=1|depth=1", {})})
        told = self.cueline("furniture", "--strict", status=1).stderr
        self.assertIn("cut.sh3f: cannot be read as a zip file", told)
        self.assertIn('odd.sh3f/PluginFurnitureCatalog.properties:4:1: width#1 has "wide"', told)
        self.assertEqual(len(self.found()), len(PIECES) + 1)
        (fault,) = self.plan(props=[self.prop("Test#empty")], status=1)["diagnostics"]
        self.assertRegex(fault["message"], r"odd.sh3f/test/empty/model.obj: .*a plain item stands in")

    def test_an_older_scene_keeps_a_key_of_its_own_by_that_name(self) -> None:
        plan = self.plan(props=[{"id": "it", "kind": "chair", "at": [4, 0, 0], "furniture": True}])
        self.assertEqual(codes_of(plan), ["unknown_key"])


class Uses(OwnCatalogue):
    def test_a_seat_is_sat_on_at_its_own_height_and_from_its_own_front(self) -> None:
        plain = self.ending("Ada, sit on the chair", props=[{"id": "it", "kind": "chair", "at": [4, 0, 0]}])["actors"]["ada"]
        for piece, name, height, hips, front in (("Test#chair", "shaker chair", 0.39, (4, 0.07), 2), ("Test#sideways", "club armchair", 0.47, (4.22, 0), 0)):
            ada = self.ending(f"Ada, sit on the {name}", props=[self.prop(piece)])["actors"]["ada"]
            self.assertAlmostEqual(ada["Hips"][1] - plain["Hips"][1], height - 0.45, delta=0.012)
            self.assert_near(ada["Hips"][::2], list(hips), 0.06)
            self.assertGreater(ada["LeftLeg"][front] - ada["Hips"][front], 0.3)

    def test_a_sofa_seats_three_and_no_more(self) -> None:
        names = ["Ada", "Bob", "Cy", "Di"]
        cast = [{"id": name.lower(), "name": name, "at": [2 + i, 0, 3]} for i, name in enumerate(names)]
        said = [f"{name}, sit on the sofa" for name in names]
        actors = self.ending(*said[:3], actors=cast, props=[self.prop("Test#sofa")])["actors"]
        for found, wanted in zip(sorted(actors[name]["Hips"] for name in ("ada", "bob", "cy")), (3.37, 4, 4.63)):
            self.assert_near(found, [wanted, 0.53, 0.245], 0.07)
        (refusal,) = self.plan(*said, actors=cast, props=[self.prop("Test#sofa")], status=1)["diagnostics"]
        self.assertIn("is taken", refusal["message"])

    def test_a_bed_is_lain_on_with_the_head_at_its_head(self) -> None:
        ada = self.ending("Ada, lie on the iron bed", props=[self.prop("Test#bed")])["actors"]["ada"]
        self.assert_near(ada["Hips"], [4, 0.69, 0], 0.08)
        self.assertGreater(ada["Head"][0], 4.5)

    def test_a_small_thing_is_fetched_by_its_name_and_put_where_the_desk_has_a_top(self) -> None:
        props = [self.prop("Test#desk", at=[-2, 0, -2]), self.prop("Test#duck", id="toy", at=[0, 0, 0.6])]
        x, y, z = self.ending("Ada, put the rubber duck on the desk", props=props)["props"]["toy"]["at"]
        self.assertAlmostEqual(y, 0.72, 3)
        self.assertTrue(-2.8 < x < -1.2 and -2.5 < z < -1.3 and (x < -2.2 or z < -2), (x, z))

    def test_a_door_swings_without_its_frame_and_is_walked_through(self) -> None:
        rooms = [{"id": name, "outline": [[x, -3], [x + 6, -3], [x + 6, 3], [x, 3]]} for name, x in (("hall", -2), ("study", 4))]
        door = self.prop("Test#door", facing=90)
        last = self.ending("Ada, go to the study", rooms=rooms, props=[door])
        self.assertGreater(last["actors"]["ada"]["Hips"][0], 4.3)
        self.assertTrue(last["props"]["it"]["state"]["open"])
        low, high = corners_of(self.exported(door), "it")
        self.assertAlmostEqual(high[0] - low[0], 1, 3)


class Pictures(OwnCatalogue):
    def test_credits_go_into_whatever_is_rendered(self) -> None:
        scene = self.staged(props=[self.prop("Test#chair")])
        for name in ("film.mp4", "film.gif"):
            self.cueline("render", scene, "-o", name, "--size", "64x36", "--to", 0.1)
            self.assertIn(CREDIT.encode(), (self.folder / name).read_bytes())
        self.cueline("render", scene, "-o", "board.pdf", "--size", "64x36")
        printed = subprocess.run(["pdftotext", self.folder / "board.pdf", "-"], capture_output=True, text=True, check=True).stdout
        self.assertIn('"Shaker chair" by Zo\u00eb \u0416', printed)
        self.cueline("render", scene, "-o", "frame.png", "--size", "64x36")
        self.assertRegex((self.folder / "frame.png").read_bytes(), rb"[tzi]..tCopyright\0")


@unittest.skipUnless(Path("/usr/share/sweethome3d/furniture/Scopia.sh3f").exists(), "sweethome3d-furniture is not installed")
class Debians(FurnitureTest):
    def setUp(self) -> None:
        super().setUp()
        self.use_catalogue_in("")

    def test_a_sample_has_its_listed_sizes_and_its_credits(self) -> None:
        self.assertEqual(self.cueline("furniture").stderr, "")
        sample = random.Random(1).sample([each for each in self.found() if each["kind"] not in ("door", "window")], 10)
        gltf = self.exported(*({"id": f"p{i}", "kind": each["kind"], "furniture": each["id"], "at": [20 * i, 0, 0]} for i, each in enumerate(sample)))
        for i, piece in enumerate(sample):
            low, high = corners_of(gltf, f"p{i}")
            self.assert_near([b - a for a, b in zip(low, high)], piece["size"], 0.002)
            self.assertIn(piece["author"], gltf["asset"]["copyright"])

    def test_a_sample_of_its_seats_are_sat_on_by_name(self) -> None:
        for piece in random.Random(2).sample([each for each in self.found() if each["kind"] in ("chair", "armchair", "sofa", "bench")], 4):
            with self.subTest(piece["id"]):
                hips = self.ending(f"Ada, sit on the {piece['name']}", props=[self.prop(piece["id"])])["actors"]["ada"]["Hips"]
                self.assertTrue(abs(hips[0] - 4) < piece["size"][0] / 2 and abs(hips[2]) < piece["size"][2] / 2 and 0.3 < hips[1] < 0.95, hips)


if __name__ == "__main__":
    unittest.main()
